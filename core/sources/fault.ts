import { sizeText } from "../system/words.ts";
import type { RetrievalCause } from "./types.ts";

export const BY_HAND = "Download the package by hand, then run `reprojury check FOLDER --paper FILE`.";
export const TRY_LATER = "Run the command again later, or download the package by hand and check its folder.";
export const CHECK_ADDRESS = "Check the address, or download the package by hand and check its folder.";

/** Ends a retrieval. `message` and `next` are those of `NotRetrieved`. */
export class RetrievalFault extends Error {
  override name = "RetrievalFault";
  readonly kind: RetrievalCause;
  readonly next: string;

  constructor(kind: RetrievalCause, message: string, next: string) {
    super(message);
    this.kind = kind;
    this.next = next;
  }
}

export function isFault(error: unknown, ...kinds: RetrievalCause[]): error is RetrievalFault {
  return error instanceof RetrievalFault && kinds.includes(error.kind);
}

/** A service's code takes an answer to have the documented form, and these are what it throws where one has not. */
export function isGarbled(error: unknown): boolean {
  return error instanceof SyntaxError || error instanceof TypeError;
}

export function garbledAnswer(): RetrievalFault {
  return new RetrievalFault("unreachable", "the service did not answer in the form that its API documents.", BY_HAND);
}

/** `what` reads on to "the limit": "data.zip is over". */
export function tooLarge(what: string, maxBytes: number): RetrievalFault {
  return new RetrievalFault("too-large", `${what} the limit of ${sizeText(maxBytes)}.`, "Raise --max-download SIZE.");
}
