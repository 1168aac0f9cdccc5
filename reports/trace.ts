import type { Attributes, Span, StoredTrace } from "../core/system/trace.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { plural } from "./wording.ts";

/** OpenTelemetry's names for what a model call notes, which is how Langfuse knows a generation. */
const GEN_AI: Record<string, string> = {
  model: "gen_ai.request.model",
  seed: "gen_ai.request.seed",
  prompt_tokens: "gen_ai.usage.input_tokens",
  reply_tokens: "gen_ai.usage.output_tokens",
};
const [KIND_INTERNAL, KIND_CLIENT, STATUS_ERROR] = [1, 3, 2];

export function tracePage({ trace_id, spans }: StoredTrace, screen: Screen): Page {
  const page = new Page(screen).addWhole([styled("bold", `Trace ${trace_id}`), `: ${plural(spans.length, "span")}`])
    .gap();
  const children = Map.groupBy(spans, ({ parent_id }) => parent_id);
  const add = (span: Span, depth: number): void => {
    const noted = Object.entries(span.attributes).map(([name, value]) => `${name}=${value}`).join(" ");
    page.add([
      styled(span.failed ? "red" : undefined, span.name + (span.failed ? " (failed)" : "")),
      styled("dim", `  ${noted}`),
    ], {
      lead: "  ".repeat(depth),
      tag: `${((span.end - span.start) / 1000).toFixed(3)} s`,
      maxLines: 1,
    });
    // An imported bundle's spans may form a loop, so each family is shown once.
    const own = children.get(span.span_id) ?? [];
    children.delete(span.span_id);
    for (const child of own) add(child, depth + 1);
  };
  for (const root of children.get(null) ?? []) add(root, 0);
  return page;
}

/** A request of OTLP's JSON encoding. It has no text from the package: no prompt, reply or search's words. */
export function otlpTrace({ trace_id, spans }: StoredTrace, run: { id: string; version: string }): object {
  return {
    resourceSpans: [{
      resource: { attributes: keyValues({ "service.name": "reprojury", "service.version": run.version }) },
      scopeSpans: [{
        scope: { name: "reprojury", version: run.version },
        spans: spans.map((span) => ({
          traceId: trace_id,
          spanId: span.span_id,
          parentSpanId: span.parent_id ?? undefined,
          name: span.name,
          kind: span.kind === "model" ? KIND_CLIENT : KIND_INTERNAL,
          startTimeUnixNano: nanoseconds(span.start),
          endTimeUnixNano: nanoseconds(span.end),
          attributes: keyValues({ ...exported(span), ...span.parent_id === null && { "reprojury.run_id": run.id } }),
          status: span.failed ? { code: STATUS_ERROR } : {},
        })),
      }],
    }],
  };
}

function exported({ kind, name, attributes: { query: _query, ...attributes } }: Span): Attributes {
  const named = Object.entries(attributes).map((
    [key, value],
  ) => [kind === "model" && GEN_AI[key] || `reprojury.${key}`, value]);
  const call = { "gen_ai.operation.name": name.split(" ")[0], "gen_ai.provider.name": "ollama" };
  return { "reprojury.kind": kind, ...kind === "model" && call, ...Object.fromEntries(named) };
}

function keyValues(attributes: Attributes): object[] {
  return Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "string"
      ? { stringValue: value }
      : typeof value === "boolean"
      ? { boolValue: value }
      : Number.isInteger(value)
      ? { intValue: String(value) }
      : { doubleValue: value },
  }));
}

function nanoseconds(milliseconds: number): string {
  return String(BigInt(Math.round(milliseconds * 1000)) * 1000n);
}
