/** Errors of the infrastructure: runs that say nothing of whether the agent can do the task. */
import { stripVTControlCharacters } from "node:util";
import type { FailureClass, Status } from "./result.ts";

/** EX_TEMPFAIL in sysexits.h. */
export const EXIT_INFRASTRUCTURE_ERROR = 75;

const statusCode = (codes: string): string =>
  `\\b(?:HTTP(?:Error)?|status|code|error)\\b[^\\d\\n]{1,16}(?:${codes})\\b(?![.:]\\d)`;
const RATE_LIMIT = new RegExp(
  `RateLimit|\\brate[ _-]limit|Too Many Requests|ResourceExhausted|${statusCode("429")}`,
  "i",
);
const SERVER_DOWN = new RegExp(
  "APIConnectionError|ConnectError|ConnectionError|InternalServerError|OverloadedError|RemoteDisconnected|" +
    "Server disconnected|Connection (?:refused|reset|closed)|ECONNRE(?:SET|FUSED)|Empty reply from server|" +
    `Failed to connect|Service Unavailable|Bad Gateway|name resolution|fetch failed|${statusCode("50[0234]|529")}`,
  "i",
);
/** A key that has expired, a bill that is unpaid, or a model that is not installed. */
const REFUSED = new RegExp(
  `AuthenticationError|Unauthorized|Payment Required|model_not_found|\\bmodel \\S{1,100} not found|${
    statusCode("40[12]")
  }`,
  "i",
);
const SERVER_FAILURES = [["rate_limit", RATE_LIMIT], ["server_refused", REFUSED], [
  "server_unavailable",
  SERVER_DOWN,
]] as const;
/** A program's own slip may quote any number or name. */
const OWN_MISTAKE = /^(?:Key|Index|Name|Attribute|Assertion|Syntax|Import|ModuleNotFound|Reference)Error\b/;

export function isError(status: Status): boolean {
  return status === "infrastructure_error" || status === "launch_error";
}

/** Whether a server is what an agent died of. An error that it logged and outlived does not count. */
export function serverFailureIn(
  errorOutput: string,
): { kind: FailureClass; line: string } | undefined {
  const lines = stripVTControlCharacters(errorOutput).slice(-8000).split(/[\r\n]+/).filter((line) => line.trim());
  // Python ends on its error, which httpx follows with a link. Deno and Node follow theirs with a stack.
  const hasTrailer = /^(?:\s+at |Node\.js v|For more information check|Execution halted)/.test(lines.at(-1) ?? "");
  const line = (hasTrailer ? lines.findLast((line) => /^[\w.]*(?:error|exception)\b/i.test(line)) : lines.at(-1)) ?? "";
  if (OWN_MISTAKE.test(line)) return undefined;
  const kind = SERVER_FAILURES.find(([, words]) => words.test(line))?.[0];
  return kind && { kind, line: line.trim() };
}
