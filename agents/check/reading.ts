/** Gets a submission into the reader: at once for a package on this machine, and otherwise once it has been gathered. */
import { basename } from "node:path";
import { locateSource } from "../../core/package/source.ts";
import { withinSeconds } from "../../core/patience.ts";
import type { Trace } from "../../core/trace.ts";
import {
  type Briefing,
  type Catalogue,
  type PackageIndex,
  type Reader,
  startReader,
  type Survey,
} from "../reader/client.ts";
import type { Gathered } from "./gather.ts";
import { locate, type Located } from "./locate.ts";
import type { CheckRequest } from "./request.ts";

/** A crafted document can keep a library busy. The largest package that the limits allow takes a small part of this. */
const PATIENCE_SECONDS = 900;

export interface Read {
  gathered: Gathered;
  reader: Reader;
  briefing: Briefing;
  index: PackageIndex;
  survey: Survey;
}

export interface Reading extends AsyncDisposable {
  source: Located;
  catalogue: Promise<Catalogue>;
  /** Nothing is downloaded before it is called. */
  read(): Promise<Read>;
}

export function startReading(request: CheckRequest, trace: Trace): Reading {
  const source = locate(request.source, request.from);
  let { reader } = request;
  const dispose = async (): Promise<void> => await reader?.[Symbol.asyncDispose]();
  if (source.path !== undefined && !source.isPaper && request.paper === undefined && !request.artifacts?.length) {
    const started = reader ??= startReader(source.path, request.limits);
    const gathered = {
      parts: [{ path: source.path, name: basename(source.path) || source.path }],
      retrievals: [],
      missing: [],
      warnings: [],
      hasPackage: true,
      hasPaper: false,
    };
    // The criteria come from the reader, which has to load them anyway, and before it has seen any of the package.
    const catalogue = started.call("catalogue", null);
    const reading = catalogue.then(() => readWith(started, gathered, request, trace));
    // It is awaited later, unless a bad option ends the check first.
    reading.catch(() => {});
    return { source, catalogue, read: () => reading, [Symbol.asyncDispose]: dispose };
  }
  if (source.path !== undefined) locateSource(source.path, source.isPaper ? "paper's file" : undefined);
  // Not literals, or Deno would read all of these modules before every check.
  const criteria: Promise<typeof import("../../criteria/catalogue.ts")> = import(
    import.meta.resolve("../../criteria/catalogue.ts")
  );
  return {
    source,
    catalogue: criteria.then(({ ALL_CRITERIA, CRITERIA_VERSION }) => ({
      criteria: ALL_CRITERIA,
      version: CRITERIA_VERSION,
    })),
    async read(): Promise<Read> {
      const { gather }: typeof import("./gather.ts") = await import(import.meta.resolve("./gather.ts"));
      const [gathered] = await Promise.all([gather(source, request, trace), dispose()]);
      request.signal?.throwIfAborted();
      return await readWith(reader = startReader(gathered.parts, request.limits), gathered, request, trace);
    },
    [Symbol.asyncDispose]: dispose,
  };
}

async function readWith(
  reader: Reader,
  gathered: Gathered,
  { readme, limits }: CheckRequest,
  trace: Trace,
): Promise<Read> {
  const pins = gathered.retrievals.flatMap((retrieval) => retrieval.status === "retrieved" ? [retrieval.pin] : []);
  const leftOut = pins.flatMap(({ left_out = [] }) => left_out.map(({ path }) => path));
  const briefing = { paper: gathered.paper?.paper, missing: gathered.missing, leftOut, readme };
  const reading = Promise.all([
    trace.span("index the package", {}, async (span) => {
      const index = await reader.call("index", null);
      span.note({ files: index.files.length });
      return index;
    }),
    trace.span("gather facts", {}, () => reader.call("survey", briefing)),
  ]);
  const seconds = limits?.seconds ?? PATIENCE_SECONDS;
  const tooSlow = `The package was not read within ${seconds} s. Raise --limit seconds=N, or check a part of it.`;
  const [index, survey] = await withinSeconds(seconds, tooSlow, reading);
  return { gathered, reader, briefing, index, survey };
}
