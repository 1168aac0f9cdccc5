import type { Criterion } from "../../core/criterion.ts";

export const trainedModels: Criterion = {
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
};
