import { InputError } from "../../core/system/errors.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { openExistingStore, openStore, type Store } from "../../core/store/store.ts";
import { storeFile, type StoreOption } from "../options/store.ts";

export const EXIT_VERIFICATION_FAILED = 1;

/** Reading must not create a store: a mistyped path would then pass for one that is empty and intact. */
export function existingStore(options: StoreOption): Store {
  const path = storeFile(options);
  if (infoOf(path)) return openExistingStore(path);
  throw new InputError(`There is no store at ${path}. Run \`reprojury check\` first, or name one with --store.`);
}

/** For listings, to which a store that is not there yet is an empty one. */
export function storeOrEmpty(options: StoreOption): Store {
  const path = storeFile(options);
  return infoOf(path) ? openExistingStore(path) : openStore(IN_MEMORY);
}
