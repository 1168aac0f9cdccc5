/** Measures whether a juror's search finds the files that a label cites: by words, by meaning, and by both. */
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../agents/check/jury/defaults.ts";
import { JurorProcess } from "../../agents/check/jury/juror-process.ts";
import { Librarian } from "../../agents/check/jury/librarian/librarian.ts";
import { startReader } from "../../agents/check/reader/client.ts";
import type { Figure, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { OllamaHost } from "../../core/ollama/host.ts";
import { isReadme } from "../../core/package/names.ts";
import { RESULTS } from "../../core/search/index.ts";
import { mean } from "../../core/statistics/descriptive.ts";
import { clusteredStandardError, studentT95 } from "../../core/statistics/intervals.ts";
import { citesLabelled, groupsOf, rateOf } from "../accuracy/scores.ts";
import type { Corpus, CorpusPackage } from "../loading/corpus.ts";
import { countColumn, rateCells, rateColumn, rateFigure, withInterval } from "../running/figures.ts";
import type { Session } from "../running/session.ts";

const METHODS = { words: "By words", meaning: "By meaning", fused: "By both, fused" };
type Method = keyof typeof METHODS;

interface Search {
  package: string;
  /** The criterion's whole question, or the few words of its name, as jurors are asked to search. */
  query: "question" | "keywords";
  /** No labelled file is a README, which any search tends to find. */
  beyondReadme: boolean;
  found: Record<Method, boolean>;
}

interface Searched {
  searches: Search[];
  embeddingSeconds: number;
  model: { name: string; digest: string } | null;
}

export interface RetrievalStudy {
  embeddings?: string;
  host: OllamaHost;
}

export async function measureRetrieval(corpus: Corpus, study: RetrievalStudy, session: Session): Promise<SuiteResult> {
  await using process = new JurorProcess(study.host, { timeoutSeconds: DEFAULT_TIMEOUT_SECONDS });
  const searched: Searched[] = [];
  for (const [at, pkg] of corpus.packages.entries()) {
    session.progress(`Searching package ${at + 1} of ${corpus.packages.length}`);
    const identity = {
      suite: "retrieval",
      code: session.codeDigest,
      model: study.embeddings ?? null,
      labels: corpus.inputs.digests,
    };
    searched.push(await session.packageStep(pkg, identity, (path) => searchPackage(pkg, path, study, process)));
  }
  const searches = searched.flatMap(({ searches }) => searches);
  if (searches.length === 0) {
    throw new InputError(`No label of ${corpus.name} has evidence. Fill its column evidence with paths.`);
  }
  const { model } = searched[0]!;
  const methods: Method[] = model ? ["words", "meaning", "fused"] : ["words"];
  const seconds = {
    key: "embedding_seconds",
    label: "Embedding a package",
    unit: "seconds",
    better: "lower",
    detail: "mean",
  } as const;
  return {
    key: "retrieval",
    title: `Retrieval on ${corpus.name}: ${searches.length} searches for a labelled file`,
    figures: [
      ...methods.map((method) => rateFigure(method, METHODS[method], rateOf(searches, ({ found }) => found[method]))),
      ...model
        ? [gainOf(searches), { ...seconds, value: mean(searched.map(({ embeddingSeconds }) => embeddingSeconds)) }]
        : [],
    ],
    tables: [kindsTable(searches, methods)],
    charts: [{
      title: "Searches that find a labelled file",
      kind: "bars",
      table: "searches",
      label: "kind",
      series: methods.map(withInterval),
    }],
    notes: [
      `A search succeeds if a labelled file is among its ${RESULTS} excerpts. Intervals are 95%, clustered by package.`,
      ...model ? [] : ["--embeddings MODEL adds the search by meaning."],
      ...corpus.modelLabelled ? ["The labels are model-labelled."] : [],
    ],
    inputs: { ...corpus.inputs, models: model ? [model] : [] },
  };
}

async function searchPackage(
  pkg: CorpusPackage,
  path: string,
  { embeddings }: RetrievalStudy,
  process: JurorProcess,
): Promise<Searched> {
  await using reader = startReader(path);
  // Nothing is reused, so that the time is that of a first check.
  const [memory, vectors] = [{ recall: () => undefined, remember() {} }, { recall: () => new Map(), remember() {} }];
  const librarian = await Librarian.open({
    reader,
    process,
    embeddings: embeddings ?? false,
    allowCloud: false,
    memory,
    vectors,
  });
  await reader.call("passages", { scope: "artifact", most: 0 });
  const startedAt = performance.now();
  await librarian.nearest("README", "artifact");
  const embeddingSeconds = (performance.now() - startedAt) / 1000;
  const searches: Search[] = [];
  for (const { criterion, label, evidence } of pkg.labels.values()) {
    if (label === "skip" || evidence.length === 0) continue;
    const queries = { question: findCriterion(criterion).question, keywords: criterion.replace(/^no-|-/g, " ") };
    for (const query of ["question", "keywords"] as const) {
      const nearest = await librarian.nearest(queries[query], "artifact");
      const finds = async (search: { query: string; nearest?: number[] }): Promise<boolean> =>
        citesLabelled((await reader.call("search", search)).map(({ path }) => path), evidence);
      const found = {
        words: await finds({ query: queries[query] }),
        meaning: await finds({ query: "", nearest }),
        fused: await finds({ query: queries[query], nearest }),
      };
      searches.push({ package: pkg.name, query, beyondReadme: !evidence.some(isReadme), found });
    }
  }
  if (librarian.warnings[0]) throw new InputError(librarian.warnings[0].message);
  return { searches, embeddingSeconds, model: librarian.record.embeddings };
}

function gainOf(searches: Search[]): Figure {
  const gains = groupsOf(searches, "package").map((group) =>
    group.map(({ found }) => Number(found.fused) - Number(found.words))
  );
  const [value, error] = [mean(gains.flat())!, clusteredStandardError(gains)];
  const reach = error === null ? null : error * studentT95(gains.length - 1);
  const interval = reach === null ? null : { low: value - reach, high: value + reach };
  return { key: "gain", label: "Fused, over words alone", unit: "points", better: "higher", value, interval };
}

function kindsTable(searches: Search[], methods: Method[]): Table {
  const kinds: Record<string, (search: Search) => boolean> = {
    "The criterion's question": ({ query }) => query === "question",
    "The words of its name": ({ query }) => query === "keywords",
    "Where no labelled file is a README": ({ beyondReadme }) => beyondReadme,
  };
  return {
    key: "searches",
    title: "By kind of search",
    columns: [
      { key: "kind", label: "Search" },
      countColumn("count", "Searches"),
      ...methods.map((method) => rateColumn(method, METHODS[method])),
    ],
    rows: Object.entries(kinds).map(([kind, fits]) => {
      const some = searches.filter(fits);
      const cells = methods.map((method) => rateCells(method, rateOf(some, ({ found }) => found[method])));
      return Object.assign({ kind, count: some.length }, ...cells);
    }),
  };
}
