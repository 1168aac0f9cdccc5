import { InputError } from "../../core/errors.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { statOf } from "../output.ts";
import { type StoreOption, storePath } from "../store-option.ts";

export const EXIT_VERIFICATION_FAILED = 1;

/** Reading must not create a store: a mistyped path would then pass for one that is empty and intact. */
export function existingStore(options: StoreOption): Store {
  const path = storePath(options);
  if (statOf(path)) return openStore(path);
  throw new InputError(`There is no store at ${path}. Run \`reprojury check\` first, or name one with --store.`);
}
