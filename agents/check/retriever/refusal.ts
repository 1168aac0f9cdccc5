import { BY_HAND, CHECK_ADDRESS, RetrievalFault, TRY_LATER } from "../../../core/sources/fault.ts";
import type { Tokens } from "../../../core/sources/tokens.ts";

export interface Status {
  url: URL;
  status: number;
  headers: Headers;
}

/** A 403 may be one too. `Retry-After` alone shows that only at GitHub: Zenodo sends it with every answer. */
export function isRateLimit({ url, status, headers }: Status): boolean {
  const toldToWait = /(?:^|\.)github\.com$/.test(url.hostname) && headers.has("retry-after");
  return status === 429 || (status === 403 && (headers.get("x-ratelimit-remaining") === "0" || toldToWait));
}

/** Whether the same request may do better in a while. 425 is Anonymous GitHub's "not ready". */
export function isTransient(answer: Status): boolean {
  return isRateLimit(answer) || [408, 425, 500, 502, 503, 504].includes(answer.status);
}

/** A test for browsers, in place of what was asked for. It may come with a 202. */
export function isChallenge({ headers }: Status): boolean {
  return headers.has("x-amzn-waf-action") || headers.get("cf-mitigated") === "challenge";
}

/** The seconds that the server asks us to wait, by its own clock if it gives a time. */
export function waitAskedBy(answer: Status): number | undefined {
  const { headers } = answer;
  // Beside requests that are left, `Retry-After` only tells when the count starts again.
  if (!isRateLimit(answer) && headers.has("x-ratelimit-remaining")) return undefined;
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  const after = headers.get("retry-after")?.trim();
  const window = /;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
  const reset = Number(headers.get("x-ratelimit-reset") ?? headers.get("ratelimit-reset") ?? window ?? NaN);
  let seconds = reset > 1e9 ? reset - now / 1000 : reset;
  if (after) seconds = /^[\d.]+$/.test(after) ? Number(after) : (Date.parse(after) - now) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, Math.ceil(seconds)) : undefined;
}

/** Why an answer that is no success ends the retrieval. */
export function refusalOf(answer: Status, tokens: Tokens): RetrievalFault {
  const { url, status } = answer;
  const answered = `${url.host} answered ${status}`;
  const advice = tokens.advice(url);
  if (isRateLimit(answer)) {
    const seconds = waitAskedBy(answer);
    const wait = seconds
      ? `, and asks for a wait of ${seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`}`
      : "";
    const next = advice && !tokens.offeredTo(url)
      ? `${advice} for a higher limit, or run the command again later.`
      : TRY_LATER;
    return new RetrievalFault("rate-limited", `${answered} (too many requests)${wait}.`, next);
  }
  if (isChallenge(answer)) return new RetrievalFault("restricted", `${url.host} lets only browsers in.`, BY_HAND);
  if (status === 407) {
    return new RetrievalFault("unreachable", "the proxy asks for a login.", "Put it in HTTPS_PROXY and HTTP_PROXY.");
  }
  if (status === 401 || status === 403 || status === 451) {
    // Forges answer alike for both, so as not to give private repositories away.
    const why = status === 401 && url.pathname.endsWith("/info/refs")
      ? "the repository is private, or does not exist"
      : "access is restricted";
    const next = advice ? `${advice}, or download the package by hand and check its folder.` : BY_HAND;
    return new RetrievalFault("restricted", `${answered}: ${why}.`, next);
  }
  if (status === 404) return new RetrievalFault("not-found", `${answered}.`, CHECK_ADDRESS);
  if (status === 410) {
    return new RetrievalFault("not-found", `${answered}: it was removed or has expired.`, CHECK_ADDRESS);
  }
  if (status === 425) return new RetrievalFault("unreachable", `${url.host} is still preparing the files.`, TRY_LATER);
  if (isTransient(answer) || status >= 500) return new RetrievalFault("unreachable", `${answered}.`, TRY_LATER);
  return new RetrievalFault("unsupported", `${answered}.`, BY_HAND);
}
