/** Measures the classifier on the fold that never trains, after training it anew if asked. */
import { classifierFor, embeddingText, PROBE } from "../../agents/check/jury/classifier/classifier.ts";
import { DEFAULT_EMBEDDINGS, DEFAULT_TIMEOUT_SECONDS } from "../../agents/check/jury/defaults.ts";
import { JurorProcess } from "../../agents/check/jury/juror-process.ts";
import { Embedder } from "../../agents/check/jury/librarian/embedder.ts";
import type { SuiteResult } from "../../core/model/bench/result.ts";
import type { OllamaHost } from "../../core/ollama/host.ts";
import { InputError } from "../../core/system/errors.ts";
import { type Rate, rateOf } from "../accuracy/scores.ts";
import type { Places } from "../loading/lay-out.ts";
import { countColumn, rateCells, rateColumn, rateFigure, textColumns } from "../running/figures.ts";
import type { Session } from "../running/session.ts";
import { type Example, foldOf, readSentences } from "./examples.ts";
import { examplesIn, readSources } from "./passages.ts";
import { type Embedded, train } from "./train.ts";

export interface ClassifierStudy extends Places {
  host: OllamaHost;
  /** Replace the weights that ship. */
  train?: boolean;
}

type Scored = Example & { package: string; vote: boolean };

const WEIGHTS = new URL("../../agents/check/jury/classifier/weights.json", import.meta.url);
const BATCH = 256;
const TARGET = 0.85;
const MEASURES = { written: "Written sentences right", recall: "Real yeses found", precision: "Real yes votes right" };

export async function measureClassifier(study: ClassifierStudy, session: Session): Promise<SuiteResult> {
  await using process = new JurorProcess(study.host, { timeoutSeconds: DEFAULT_TIMEOUT_SECONDS });
  const embedder = await Embedder.openDefault(process, session.store.vectors());
  if (!embedder?.model.name.startsWith(DEFAULT_EMBEDDINGS.name)) {
    throw new InputError(
      `The classifier needs its model. Run \`reprojury models import ${DEFAULT_EMBEDDINGS.source}\`.`,
    );
  }
  const written = readSentences();
  const sources = await readSources(study, session);
  const { examples: real, lost } = examplesIn(sources, [...new Set(written.map(({ question }) => question))]);
  const examples = await embedded(
    [...written, ...real].filter((it) => study.train || foldOf(it) === 0),
    embedder,
    session,
  );
  const [probe] = await embedder.embed([PROBE]);
  session.progress(study.train ? "Training" : "Voting");
  const weights = study.train ? train(examples.filter((it) => foldOf(it) !== 0), probe!) : undefined;
  if (weights) Deno.writeTextFileSync(WEIGHTS, `${JSON.stringify(weights)}\n`);
  const classifier = classifierFor(probe!, weights);
  if (!classifier) throw new InputError(`The weights were not trained over ${embedder.model.name}. Add --train.`);

  const scored = examples.filter((it) => foldOf(it) === 0).map((it): Scored => ({
    ...it,
    package: it.source ?? it.passage.text,
    vote: classifier.vote(it.question, it.passage, it.vector)?.yes ?? false,
  }));
  const [measures, totals] = [Object.entries(MEASURES), ratesOf(scored)];
  return {
    key: "classifier",
    title: "The classifier, on sentences and packages that it did not train on",
    figures: measures.map(([key, label]) =>
      rateFigure(key, label, totals[key]!, key === "written" ? TARGET : undefined)
    ),
    tables: [{
      key: "questions",
      title: "By question",
      columns: [
        ...textColumns({ question: "Question" }),
        countColumn("sentences", "Sentences"),
        countColumn("yeses", "Real yeses"),
        ...measures.map(([key, label]) => rateColumn(key, label)),
      ],
      rows: [...Map.groupBy(scored, ({ question }) => question)].map(([question, own]) => {
        const rates = ratesOf(own);
        const cells = measures.map(([key]) => rateCells(key, rates[key]!));
        return Object.assign({ question, sentences: rates.written!.total, yeses: rates.recall!.total }, ...cells);
      }),
    }],
    charts: [],
    notes: [
      "All labels are model-labelled. Real passages were labelled where words or an earlier classifier suggested a yes.",
      "A yes vote on a passage without a label is left out, unless its package fails the question's criterion.",
      ...lost > 0 ? [`${lost} labelled passages were not found, as their text is now split otherwise.`] : [],
    ],
    inputs: { digests: { weights: `sha256:${classifier.digest}` }, models: [embedder.model], seeds: [], settings: {} },
  };
}

async function embedded(examples: Example[], embedder: Embedder, session: Session): Promise<Embedded[]> {
  const passages = [...new Set(examples.map(({ passage }) => passage))];
  const vectors: Float32Array[] = [];
  while (vectors.length < passages.length) {
    session.progress(`Embedding passage ${vectors.length + 1} of ${passages.length}`);
    vectors.push(...await embedder.embed(passages.slice(vectors.length, vectors.length + BATCH).map(embeddingText)));
  }
  const vectorOf = new Map(passages.map((passage, at) => [passage, vectors[at]!]));
  return examples.map((example) => ({ ...example, vector: vectorOf.get(example.passage)! }));
}

function ratesOf(scored: Scored[]): Record<string, Rate> {
  const real = scored.filter(({ basis }) => basis === "labelled" || basis === "implied");
  const isRight = ({ yes, vote }: Scored): boolean => yes === vote;
  return {
    written: rateOf(scored.filter(({ basis }) => basis === "written"), isRight),
    recall: rateOf(real.filter(({ yes }) => yes), isRight),
    precision: rateOf(real.filter(({ vote }) => vote), isRight),
  };
}
