import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { UNWEIGHED_REASON } from "../doubts.ts";
import { callsLike } from "../facts/code/code.ts";
import { surroundings } from "../facts/docs/docs.ts";
import { durationsIn } from "../facts/docs/durations.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { listOf } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

export const trainedModels: ArtifactCriterion = {
  id: "trained-models",
  topic: "Experimental Rigor",
  subtopic: "Model & Randomness Control",
  scope: "artifact",
  question: "Are the models the authors trained available without retraining?",
  additional_information: "Released weights let a reviewer check results without paying for training.",
  input_needed: "Training and saving calls, shipped weight files, and links to checkpoints.",
  detection_strategy:
    "Decide from the code whether a network is trained or a predictor saved, then look for weights, a link or a " +
    "reason.",
  success_failure_conditions: {
    applies:
      "Not applicable unless the package trains a neural network or saves a machine-learning predictor; also not " +
      "applicable for ordinary regressions, reruns of others' models, or training documented as under an hour.",
    pass:
      "Weights or serialised models are shipped, directly linked or downloaded by a script; or docs give a specific " +
      "reason for withholding them.",
    fail: "Training code only; links only to the base model; large-file pointers with no download route.",
  },
  sources: ["pwc", "pineau", "llm-se"],
  rests_on: ["docs", "code", "files"],
  detect,
  advise: ({ docs }) =>
    `Deposit the trained weights (Zenodo and Hugging Face take large files) and link them in ${docs.readmeName}, or say there why they are withheld or that training takes under an hour.`,
};

const OWN_MODELS =
  /\b(?:(?:pre-?)?trained|fine-?tuned|our|released|best|final) (?:\w+ ){0,2}(?:models?|networks?|weights|checkpoints?)\b|\b(?:checkpoints?|model (?:weights|zoo|files))\b/i;
const BASE_MODEL =
  /\b(?:glove|word2vec|fasttext|embeddings?|backbone|imagenet.pre|base model|(?:ro)?berta?|elmo|resnet|clip|llama)\b/i;
const FILE_HOST =
  /drive\.google|dropbox|zenodo|figshare|huggingface\.co|osf\.io|onedrive|1drv|box\.com|baidu|\/releases|amazonaws|googleapis|cdn|mega\.nz|\.(?:pth?|pkl|ckpt|h5|zip|tar|gz|bin)\b/i;

function detect({ study, tree, docs, links, code, data, paper }: Facts): Conclusion {
  const fitting = new Set(study.fitsPredictor.map(({ entry }) => entry));
  const saves = callsLike(
    code.sources.filter(({ entry }) => fitting.has(entry)),
    /^(?:joblib|pickle)\.dump$|\.save_model$|^saveRDS$/,
  );
  const training = [...study.trainsNetwork, ...saves];
  if (training.length === 0) {
    const usesNetworks = code.sources.some(({ imports }) =>
      imports.some(({ module }) => /^(?:torch|tensorflow|keras|jax|transformers)\b/.test(module))
    );
    return notApplicable("The code neither trains a neural network nor saves a predictor.", {
      doubts: [
        usesNetworks && "the code uses a library for neural networks",
        study.fitsPredictor.length > 0 && "the code fits a predictor, and may save it",
      ],
      places: study.fitsPredictor.slice(0, 2),
    });
  }
  const serialised = data.files.filter(({ ending, path }) =>
    /^(?:pkl|pickle|h5|hdf5|rds|npz|jld2)$/.test(ending) &&
    /\b(?:models?|weights|checkpoints?|classifier|pretrained)\b/.test(spacedWords(path))
  );
  const weights = [
    ...tree.withRole("weights"),
    ...serialised,
    ...tree.named("*model*.bin"),
    ...tree.named("*.data-00000-of-*"),
  ].filter(({ file }) => file.form !== "lfs-pointer" && file.size > 0);
  const listed = docs.find(OWN_MODELS, { code: true }).filter(({ passage }) => /^\W*[│├└|]/.test(passage.text)).slice(
    0,
    100,
  );
  const linked = links.filter((link) =>
    FILE_HOST.test(link.target) &&
    (OWN_MODELS.test(surroundings(link)) ||
      /\bmodels?\b.{0,80}\b(?:released|found|available|download)/i.test(link.sentence) ||
      listed.some(({ passage }) => passage.entry === link.entry && passage.section === link.passage.section) ||
      /pretrained|checkpoint/i.test(link.target)) &&
    !BASE_MODEL.test(link.sentence.replace(/(?<!\S)\S*(?:our|fine-?tuned).*/i, ""))
  );
  const fetched = code.sources.flatMap(({ entry, strings, commands }) =>
    [...strings, ...commands].filter(({ text }) =>
      /https?:\S{0,500}(?:pretrained|checkpoint|weights|models?\b)/.test(text) && FILE_HOST.test(text) &&
      !BASE_MODEL.test(text) && /download/i.test(entry.name)
    ).map(({ line }) => ({ entry, line }))
  );
  const mentioned = docs.find(OWN_MODELS);
  const withheld = mentioned.filter(({ sentence }) =>
    /\b(?:cannot|can't|unable to|not) (?:be )?(?:releas|shar|distribut|provid|includ)\w+/i.test(sentence) &&
    /\b(?:because|due to|since|licen\w+|privacy)\b/i.test(sentence)
  );
  const [first]: Place[] = [...weights.map((entry) => ({ entry })), ...linked, ...fetched, ...withheld];
  if (first) {
    return pass({
      doubts: [
        weights.length === 0 &&
        (linked.length + fetched.length > 0 ? "the linked models may not be the authors' own" : UNWEIGHED_REASON),
        weights.length > 0 && (study.trainsNetwork.length === 0 || weights.every(({ path }) =>
          /example/i.test(path)
        )) &&
        "the file may not be the model that the code trains",
      ],
      headline: weights.length > 0
        ? "is a trained model"
        : linked.length + fetched.length > 0
        ? "links trained models; check that they are the authors' own"
        : "says why the models are withheld",
      reason: weights.length > 0
        ? `Trained models are shipped: ${listOf(weights.map(({ path }) => path), 3)}.`
        : `${first.entry.path} ${
          linked.length + fetched.length > 0 ? "links trained models" : "gives a reason for withholding the models"
        }.`,
      places: [first, ...linked.slice(0, 2), training[0]!],
    });
  }
  const times = durationsIn(docs).filter((duration) =>
    duration.about === "run" && /train|full|whole|entire|all\b/i.test(surroundings(duration))
  );
  if (times.length > 0 && times.every(({ minutes }) => minutes < 60)) {
    return notApplicable("Training is documented as taking under an hour.", {
      doubts: ["the duration may not be of the training"],
      places: times,
    });
  }
  // A replication may ship the training code of the model that it only runs.
  const untrained = paper?.learning.trains.length === 0 ? paper.learning : undefined;
  if (untrained && untrained.trainsNothing.length + untrained.reuses.length > 0) {
    return notApplicable(
      "The package has training code, but the paper says that the study only runs existing models.",
      {
        doubts: [
          !(untrained.trainsNothing.some(({ firstPerson }) => firstPerson) && untrained.reuses.length > 0) &&
          "the paper may not mean that it trains nothing",
        ],
        places: [...untrained.trainsNothing.slice(0, 2), ...untrained.reuses.slice(0, 2), training[0]!],
      },
    );
  }
  return fail({
    doubts: [
      untrained && "the paper does not speak of training",
      study.trainsNetwork.length === 0 && "the predictor may be quick to fit again",
      mentioned.length > 0
        ? "the docs speak of trained models"
        : mayBeSaid(docs, "weights, fitted, our network, the network, our model*"),
      tree.withRole("weights").length > 0 && "a file of weights is empty, or only points to large-file storage",
    ],
    byAbsence: true,
    headline: "trains a model, but no weights are shipped or linked",
    reason: `${
      training[0]!.entry.path
    } trains a model. Searched for weight files, and ${docs.scope} for a link to them or a reason to withhold them, and found none.`,
    places: [...training.slice(0, 2), ...mentioned.slice(0, 3)],
  });
}
