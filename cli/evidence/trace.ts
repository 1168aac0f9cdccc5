import { InputError } from "../../core/system/errors.ts";
import type { StoredTrace } from "../../core/system/trace.ts";
import project from "../../package.json" with { type: "json" };
import { jsonText } from "../../reports/escape.ts";
import { otlpTrace, tracePage } from "../../reports/trace.ts";
import { sendTrace } from "../output/otlp.ts";
import { print, printError, screenOf } from "../output/print.ts";
import type { StoreOption } from "../options/store.ts";
import { existingStore } from "./existing-store.ts";
import { runNamed } from "./names.ts";

export async function trace(
  name: string,
  options: StoreOption & { format: "text" | "json" | "otlp"; otlp?: URL },
): Promise<void> {
  using store = existingStore(options);
  const bundle = store.load(runNamed(store, name).digest);
  const { id, kind } = bundle.listing;
  const stored = bundle.json("trace.json") as StoredTrace | undefined;
  if (!stored) {
    throw new InputError(`Run ${id}, a ${kind}, has no trace. See \`reprojury evidence show ${id} --entries\`.`);
  }
  const request = otlpTrace(stored, { id, version: project.version });
  if (options.otlp) {
    await sendTrace(options.otlp, request);
    return printError(`Sent trace ${stored.trace_id} to ${options.otlp.origin}\n`);
  }
  print(
    options.format === "text"
      ? String(tracePage(stored, screenOf()))
      : jsonText(options.format === "json" ? stored : request),
  );
}
