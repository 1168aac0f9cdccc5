import { fenced, testCriterion, withReadme } from "../cases.ts";

const train = "loss.backward()\n";

testCriterion("hyperparameter-values", {
  "defaults": ["pass", {
    "a.py": `p.add_argument("--lr", default=0.1)\np.add_argument("--epochs", default=5)\n${train}`,
  }, { at: "a.py:1", settled: true }],
  "a documented command": [
    "pass",
    withReadme(fenced("python a.py --lr 0.1"), { "a.py": `p.add_argument("--lr", required=True)\n${train}` }),
  ],
  "required and never given": [
    "fail",
    withReadme(fenced("python a.py --lr LR"), { "a.py": `p.add_argument("--lr", required=True)\n${train}` }),
    { says: /lr/ },
  ],
  "an ordinary regression": ["not-applicable", { "a.R": "summary(lm(y ~ x))" }],
});
