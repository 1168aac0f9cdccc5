/** A file, or a folder, that was not read whole. */
export interface Unread {
  path: string;
  read: "part" | "none";
  /** Reads on from the path: "is encrypted". */
  reason: string;
}
