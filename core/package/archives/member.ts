import type { Bytes, Chunks } from "../bytes.ts";

/** One entry of an archive, with its name as written there. Read a file's content before asking for the next. */
export type Member =
  | {
    kind: "file";
    name: string;
    size?: number;
    content(): Uint8Array | Chunks;
    /** Only for a file on the disk. */
    open?(): Bytes & Disposable;
  }
  | { kind: "folder" | "special"; name: string }
  | { kind: "symlink" | "hard-link"; name: string; target: string };
