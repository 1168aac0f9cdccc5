import { messageOf } from "../system/errors.ts";

/** A fault of the installation, which must never be blamed on the file that was being read. */
export class LoadError extends Error {
  override name = "LoadError";
}

/** Wraps a dynamic import, so that its failure can be told from a parser's. */
export function loaded<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((error: unknown) => {
    const message = `A library could not be loaded (${messageOf(error)}). Run "deno install" in reprojury's folder.`;
    throw new LoadError(message, { cause: error });
  });
}
