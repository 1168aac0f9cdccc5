/** A file, or a folder, that was not read whole. */
export interface Unread {
  path: string;
  read: "part" | "none";
  /** Reads on from the path: "is encrypted". */
  reason: string;
}

/** The path `.` stands for files of the package that could not even be named. */
export function nameOfUnread(path: string): string {
  return path === "." ? "the package" : path;
}
