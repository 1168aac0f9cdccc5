import type { Edits, Files } from "./files.ts";

/** How the changed package is handed to the checker. */
export type Wrapping = "wrapper-folder" | "zip" | "tar.gz" | "zip-in-folder";

export interface Mutation {
  id: string;
  description: string;
  /** The criterion that must go from `pass` to `fail`. A harmless change has none. */
  breaks?: string;
  /** Criteria whose own wording lets them follow. */
  entails?: string[];
  wrapping?: Wrapping;
  /** Undefined where the package is such that the edit would not do exactly what it says. */
  edit(files: Files): Edits | undefined;
}
