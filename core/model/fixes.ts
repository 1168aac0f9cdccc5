/** What `check --fixes` writes. None of it is stored. */
export interface Fixes {
  /** A unified diff, with one character for each byte, so that it fits files in any 8-bit encoding. */
  patch: string;
  /** One line for each change in it. */
  changes: string[];
  /** What could be derived, but not put into a patch. */
  byHand: string[];
  /** Text by file name. All that the package does not tell is marked TODO. */
  drafts: Record<string, string>;
}

/** What is to be fixed. */
export interface Owed {
  /** The ids of the criteria that fail. */
  failed: readonly string[];
  /** The ids of their problems that are waived. */
  waived: readonly string[];
}
