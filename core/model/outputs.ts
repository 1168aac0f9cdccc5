/** What `reproduce` finds when it compares a run's outputs with the shipped ones, and with the paper. All text is masked. */

/** The bundle's entry that holds `Pictures[]`. They are too large for the report itself. */
export const PICTURES_ENTRY = "pictures.json";

export const OUTPUT_STATUSES = [
  "identical",
  "equivalent",
  "within-noise",
  "differs",
  "not-regenerated",
  "new",
  "needs-a-look",
] as const;
export type OutputStatus = typeof OUTPUT_STATUSES[number];

export const CLAIM_STATUSES = ["matches", "differs", "not-found"] as const;
export type ClaimStatus = typeof CLAIM_STATUSES[number];

/** One cell, line or label, side by side. */
export interface Difference {
  /** Such as `row forest, column auc` or `line 12`. */
  where: string;
  /** `null` where that side has no such row. */
  shipped: string | null;
  regenerated: string | null;
  /** What the second run gave, if there was one. */
  second_run?: string | null;
  status: "differs" | "needs-a-look" | "within-noise" | "equivalent";
}

/** Two figures for a person to compare. Each is a `data:` address of a PNG or an SVG. */
export interface Pictures {
  /** The output's. */
  path: string;
  /** The page or the notebook's cell. Empty if the file is one picture. */
  where: string;
  shipped: string | null;
  regenerated: string | null;
  /** The regenerated picture with the changed pixels marked, if both have one size. */
  changes?: string;
}

/** A row of `outputs` in `reproduce --format json`. */
export interface ComparedOutput {
  path: string;
  status: OutputStatus;
  /** The regenerated file's path, if its name holds another date, or it is in another folder. */
  regenerated_as?: string;
  /** What differs or was forgiven, in a sentence. Absent where the status says it all. */
  message?: string;
  /** The gravest first, and only the first few. `message` counts them all. */
  differences?: Difference[];
}

/** A row of `claims`: one number in the paper. */
export interface Claim {
  /** The sentence, or the table with the row's and the column's label. */
  text: string;
  /** Only a PDF has pages. */
  page: number | null;
  reported: string;
  found: string | null;
  status: ClaimStatus;
  /** The output or the log that holds `found`, and the place in it. */
  path?: string;
  where?: string;
  /** What a second run gave, where the number moves between runs by as much as it is off. */
  second_run?: string;
  /** The model that proposed the place. The numbers were compared as for any other. */
  proposed_by?: string;
}
