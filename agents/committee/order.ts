import type { CheckOptions } from "../../core/model/check-options.ts";
import type { CheckRequest, Stamp } from "../check/request.ts";
import type { Submission } from "./submission.ts";

const TERMS = [
  "profile",
  "only",
  "packs",
  "anonymous",
  "rulesOnly",
  "models",
  "votes",
  "jury",
  "trustJury",
  "embeddings",
] as const;

/** What holds for every check in `batch` and `serve`. */
export const FOR_COMMITTEES = { waiversAreRequests: true } satisfies Partial<CheckRequest>;

/** What the chair chooses for all submissions alike. */
export type Terms = Pick<CheckOptions, typeof TERMS[number]>;

/** Drops all else, so that an order cannot grant itself a permission. */
export function termsAmong(options: Terms): Terms {
  return Object.fromEntries(TERMS.map((name) => [name, options[name]]));
}

/** What each machine decides for itself. */
export type Permissions = Pick<
  CheckOptions,
  "allowPrivate" | "allowRemote" | "allowCloud" | "offline" | "maxDownloadBytes" | "timeoutSeconds" | "store" | "limits"
>;

/** One check to be made, here or on a worker. */
export interface Order extends Pick<Submission, "parts" | "paper" | "fromAuthors"> {
  /** What `contentOf` gave for an earlier check. If it gives the same now, there is no new one. */
  unlessContentIs?: string;
  label: string;
  stamp: Stamp;
  terms: Terms;
  /** The longest that downloading and the rules may take. */
  packageSeconds: number;
  /** The folder for downloads. */
  downloads: string;
}

export interface Checker {
  /** Stores the check in the batch's store, and gives its digest. Null if the content is unchanged. */
  check(order: Order, signal: AbortSignal): Promise<string | null>;
}
