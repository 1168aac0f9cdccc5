/** One row of a batch. Paths are absolute. */
export interface Submission {
  /** Unique in its list, and the same from round to round. */
  id: string;
  title?: string;
  /** The package's parts, as paths or addresses. With none, the paper's links are followed. */
  parts: string[];
  /** A path or an address. */
  paper?: string;
  /** Its authors typed the addresses, which therefore may not lead to a private address. */
  fromAuthors: boolean;
  /** Why it cannot be checked, with the next step. It costs only this row. */
  problem?: string;
}

export interface SubmissionList {
  /** In the list's own order. */
  submissions: Submission[];
  /** Whole sentences on how the list was read: which columns were taken, and what was passed over. */
  notices: string[];
}

export interface ListOptions {
  /** The headings of a table's columns, or their letters, where they cannot be guessed. */
  idColumn?: string;
  sourceColumn?: string;
  /** A folder of papers, to be matched to the submissions by id. */
  papers?: string;
  /** Paths in a folder of submissions that are no submission, such as the output folder. */
  ignore?: string[];
}
