/** Sends a trace to an OpenTelemetry collector. Only a flag starts it: no variable in the environment does. */
import { InvalidArgumentError, Option } from "commander";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { printNote } from "./print.ts";

const ANSWER_WITHIN_MS = 10_000;
/** OTLP allows these to be sent again, and no others. */
const RETRYABLE = [429, 502, 503, 504];
const MAX_ATTEMPTS = 4;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 30_000;

/** The JSON of an answer: `partialSuccess` with status 200, or else `message`. */
interface Answer {
  partialSuccess?: { rejectedSpans?: string | number; errorMessage?: string };
  message?: string;
}

export function otlpOption(): Option {
  return new Option("--otlp <url>", "send the trace, which has no text of the package, to an OpenTelemetry collector")
    .argParser(endpointOf);
}

function endpointOf(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InvalidArgumentError("Give an address such as http://localhost:4318.");
  }
  if (url.username || url.password) {
    throw new InvalidArgumentError("Put the password in OTEL_EXPORTER_OTLP_HEADERS, and not in the address.");
  }
  url.pathname = url.pathname.replace(/(?:\/v1\/traces)?\/?$/, "/v1/traces");
  return url;
}

/** Throws `InputError` unless the collector takes all of it. */
export async function sendTrace(endpoint: URL, request: object): Promise<void> {
  const refusal = (cause: string): InputError =>
    new InputError(
      `The trace was not sent to ${endpoint.origin}: ${cause}. Send it again with \`reprojury evidence trace --otlp URL\`.`,
    );
  const headers = headersFrom(
    Deno.env.get("OTEL_EXPORTER_OTLP_TRACES_HEADERS") ?? Deno.env.get("OTEL_EXPORTER_OTLP_HEADERS") ?? "",
  );
  if (!headers) throw refusal("OTEL_EXPORTER_OTLP_HEADERS is not a list of NAME=VALUE, separated by commas");
  const body = JSON.stringify(request);
  for (let attempt = 1;; attempt++) {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    let waitMs = FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random());
    // A redirect would carry the headers' keys elsewhere.
    const response = await fetch(endpoint, { method: "POST", headers, body, redirect: "manual", signal })
      .catch((error) => {
        if (signal.aborted) throw refusal("it did not answer in time");
        if (attempt === MAX_ATTEMPTS) throw refusal(`it could not be reached (${messageOf(error)})`);
      });
    if (response) {
      const answer: Answer = await response.json().catch(() => null) ?? {};
      if (response.ok) return requireWhole(endpoint, answer);
      const { status, headers } = response;
      const { waitAskedBy } = await import("../../agents/check/retriever/refusal.ts");
      const asked = RETRYABLE.includes(status) ? waitAskedBy({ url: endpoint, status, headers }) : undefined;
      waitMs = Math.max(waitMs, 1000 * (asked ?? 0));
      if (!RETRYABLE.includes(status) || attempt === MAX_ATTEMPTS || waitMs > MAX_WAIT_MS) {
        const keys = status === 401 || status === 403 ? ", so check the keys in OTEL_EXPORTER_OTLP_HEADERS" : "";
        throw refusal(
          `it answered ${status}${quoted(answer.message)}${asked ? `, and asks to wait ${asked} s` : keys}`,
        );
      }
    }
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}

/** What a collector took in part must not be sent again. With no span rejected, its message is only a warning. */
function requireWhole({ origin }: URL, { partialSuccess }: Answer): void {
  const rejected = Number(partialSuccess?.rejectedSpans ?? 0);
  const reason = quoted(partialSuccess?.errorMessage);
  if (rejected > 0) throw new InputError(`${origin} rejected ${rejected} of the trace's spans${reason}. See its log.`);
  if (reason) printNote(`warning: ${origin} took the trace, with a remark${reason}`);
}

function quoted(message: unknown): string {
  return message ? ` (${JSON.stringify(String(message).slice(0, 200))})` : "";
}

function headersFrom(list: string): Headers | undefined {
  try {
    const pairs = list.split(",").filter((pair) => pair.trim()).map((pair) =>
      pair.split(/=(.*)/s, 2).map((part) => decodeURIComponent(part.trim()))
    );
    return new Headers([...pairs, ["content-type", "application/json"]]);
  } catch {
    return undefined;
  }
}
