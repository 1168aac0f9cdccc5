import { paper, testCriterion, withReadme } from "../cases.ts";

const train = { "train.py": "loss.backward()" };

testCriterion("trained-models", {
  "shipped weights": ["pass", { ...train, "models/best.pt": new Uint8Array([0, 1, 2]) }, { at: "models/best.pt" }],
  "linked weights": ["pass?", withReadme("Our trained models are at https://zenodo.org/records/555.", train)],
  "training code only": ["fail", withReadme("A network.", train), { at: "train.py:1" }],
  "only the base model": ["fail?", withReadme("Get the pretrained BERT model at https://huggingface.co/bert.", train)],
  "a saved predictor": ["fail?", { "a.py": "import joblib\nm = RandomForestClassifier()\njoblib.dump(m, out)" }],
  "quick training": ["not-applicable?", withReadme("Training takes 10 minutes.", train)],
  "others' models": ["not-applicable?", { "a.py": "import torch\nmodel.eval()" }],
  "a replication that trains nothing": [
    "not-applicable",
    paper("We did not train any model. We used the released checkpoints.", train),
  ],
  "a paper that fine-tunes what it took": [
    "fail",
    paper("We used the released checkpoints. We fine-tuned them.", train),
  ],
  "a paper that is silent on training": ["fail?", paper("We counted snails.", train)],
});
