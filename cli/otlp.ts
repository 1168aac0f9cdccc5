/** Sends a trace to an OpenTelemetry collector. Only a flag starts it: no variable in the environment does. */
import { InvalidArgumentError, Option } from "commander";
import { InputError, messageOf } from "../core/errors.ts";

const PATIENCE_MS = 10_000;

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

/** Throws `InputError` unless the collector takes it. */
export async function sendTrace(endpoint: URL, request: object): Promise<void> {
  const refusal = (cause: string): InputError =>
    new InputError(
      `The trace was not sent to ${endpoint.origin}: ${cause}. Send it again with \`reprojury evidence trace --otlp URL\`.`,
    );
  const headers = headersFrom(
    Deno.env.get("OTEL_EXPORTER_OTLP_TRACES_HEADERS") ?? Deno.env.get("OTEL_EXPORTER_OTLP_HEADERS") ?? "",
  );
  if (!headers) throw refusal("OTEL_EXPORTER_OTLP_HEADERS is not a list of NAME=VALUE, separated by commas");
  const response = await fetch(endpoint, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    // A redirect would carry the headers' keys elsewhere.
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((error) => {
    throw refusal(
      error instanceof DOMException ? "it did not answer in time" : `it could not be reached (${messageOf(error)})`,
    );
  });
  await response.body?.cancel();
  const keys = response.status === 401 || response.status === 403
    ? ", so check the keys in OTEL_EXPORTER_OTLP_HEADERS"
    : "";
  if (!response.ok) throw refusal(`it answered ${response.status}${keys}`);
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
