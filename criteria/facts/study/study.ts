import { callsLike, type Code, placeInCode } from "../code/code.ts";
import type { Data } from "../data/data.ts";
import type { Docs } from "../docs/docs.ts";
import type { Place, Tree } from "../tree.ts";
import { anyOf, uniqueBy } from "../words.ts";
import type { Access } from "../code/accesses.ts";
import type { Workflow } from "../dry-run/workflow.ts";
import { type CodingSign, signsOfCoding } from "./coding.ts";
import { signsOfInterviews } from "./interviews.ts";
import { type ModelCall, modelCallsIn } from "./model-calls.ts";
import { tracesOfModel } from "./model-use.ts";
import { signsOfParticipants } from "./participants.ts";

/** What kind of study this is, with the places that show it. It decides which criteria apply. */
export interface Study {
  hasCode: boolean;
  /** Its code analyses or experiments, and is not only a tool. */
  hasAnalysis: boolean;
  /** Its code is a mechanised proof, which is checked and gives no results. */
  isProof: boolean;
  readsData: readonly Access[];
  trainsNetwork: readonly Place[];
  fitsPredictor: readonly Place[];
  participants: readonly Place[];
  /** Code that prompts a language model. */
  callsModel: readonly ModelCall[];
  /** Those calls, or else what a model was sent or wrote. It switches the pack `llm-study` on. */
  promptsModel: readonly Place[];
  /** The authors' own interviews or focus groups. */
  interviews: readonly Place[];
  /** The sorting of material into codes or themes, by people. */
  coding: readonly CodingSign[];
  /** Interviews or coding. It switches the pack `qualitative` on. */
  qualitative: readonly Place[];
}

export interface StudyInputs {
  tree: Tree;
  docs: Docs;
  code: Code;
  workflow: Workflow;
  accesses: readonly Access[];
  data: Data;
}

const TRAINS_NETWORK = anyOf(
  /\.backward$|\btrainer\.(?:train|fit)$|\.apply_gradients$|Optimizer(?:\(.*\))?\.minimize$|\.fit_generator$|^optax\.|^Flux\.train!$|^trainNetwork$/,
  /(?:^|\.)(?:Seq2Seq|SFT)?Trainer$|\bMLP(?:Classifier|Regressor)$|^keras_model_sequential$|^(?:torch\.)?optim\.(?:Adam\w*|SGD|RMSprop)$/,
  /keras\.(?:models\.)?(?:Sequential|Model)$|train\.\w+Optimizer$|stable_baselines\w*\.[A-Z]|\boptimizers\.(?:adam|sgd)$|\.(?:finetune|train_model)$/,
);
const FITS_PREDICTOR =
  /(?:Classifier|Regressor|\bSV[CR]|\bLinearSV[CR]|NB|Word2Vec|Doc2Vec|LdaModel)$|^(?:randomForest|ranger|xgboost|xgb\.train|(?:lgb|lightgbm|xgboost)\.train|caret::train|svm|rpart|fitcsvm|TreeBagger)$/;
const REPORTS_RESULTS =
  /\b(?:experiments?|analys[ie]s|results?|figures?|tables?|replicat\w+|reproduc\w+|evaluat\w+|benchmarks?|simulations?|paper|study|artifact)\b/i;

export function profileStudy(inputs: StudyInputs): Study {
  const { docs, code, workflow, accesses } = inputs;
  const hasCode = code.sources.length > 0;
  const writes = accesses.some(({ kind }) => kind === "write");
  const keras = code.sources.filter(({ imports }) => imports.some(({ module }) => /keras/.test(module)));
  // The names of learners mean other things in other languages, as a "subobject classifier" does in Agda.
  const scripts = code.sources.filter(({ language }) => /^(?:Python|R|Julia|MATLAB)$/.test(language));
  const callsModel = modelCallsIn(code);
  const interviews = signsOfInterviews(inputs);
  const participants = signsOfParticipants(inputs);
  const coding = signsOfCoding(inputs, { interviewed: interviews.length > 0, tookPart: participants.length > 0 });
  return {
    hasCode,
    hasAnalysis: hasCode &&
      (writes || docs.guides.length === 0 || docs.find(REPORTS_RESULTS).length > 0 ||
        code.sources.some(({ entry }) => entry.ending === "ipynb")),
    isProof: /^(?:Coq|Agda|Lean|Isabelle)$/.test(code.languages[0] ?? ""),
    readsData: accesses.filter(({ kind, entry }) => kind === "read" && workflow.has(entry)),
    trainsNetwork: [
      ...callsLike(scripts, TRAINS_NETWORK),
      ...keras.flatMap((source) =>
        source.calls.filter(({ method }) => method === "fit").slice(0, 1).map((call) => placeInCode(source, call))
      ),
    ],
    fitsPredictor: callsLike(scripts, FITS_PREDICTOR),
    participants,
    callsModel,
    promptsModel: callsModel.length > 0 ? uniqueBy(callsModel, ({ entry }) => entry) : tracesOfModel(inputs),
    interviews,
    coding,
    qualitative: [...interviews, ...coding],
  };
}
