import { fenced, testCriterion, withReadme } from "../cases.ts";
import { asking, hosted } from "../llm-study/packages.ts";

const train = "loss.backward()\n";

testCriterion("hyperparameter-values", {
  "defaults": ["pass", {
    "a.py": `p.add_argument("--lr", default=0.1)\np.add_argument("--epochs", default=5)\n${train}`,
  }, { at: "a.py:1" }],
  "a documented command": [
    "pass?",
    withReadme(fenced("python a.py --lr 0.1"), { "a.py": `p.add_argument("--lr", required=True)\n${train}` }),
  ],
  "required and never given": [
    "fail?",
    withReadme(fenced("python a.py --lr LR"), { "a.py": `p.add_argument("--lr", required=True)\n${train}` }),
    { says: /lr/ },
  ],
  "an ordinary regression": ["not-applicable", { "a.R": "summary(lm(y ~ x))" }],
  "another option that ends alike": [
    "fail?",
    withReadme(fenced("python a.py --base-lr 0.1"), { "a.py": `p.add_argument("--lr", required=True)\n${train}` }),
  ],
  "a configuration": ["pass?", {
    "a.py": `p.add_argument("--lr", required=True)\n${train}`,
    "config.yaml": "name: a\nlr: 0.1\n",
  }, { at: "config.yaml:2" }],
  "left to the paper": ["fail?", withReadme("See the paper for the hyperparameters.", { "a.py": train }), {
    at: "README.md:3",
  }],
  "a language model's, left to the paper": ["not-applicable?", hosted("See the paper for the hyperparameters."), {
    says: /llm-sampling-settings/,
  }],
  "a language model's temperature that is never given": ["pass?", {
    "a.py": `${asking()}p.add_argument("--temperature", required=True)\n`,
  }],
  "a network's temperature that is never given": ["fail?", {
    "a.py": `p.add_argument("--temperature", required=True)\n${train}`,
  }],
  "each unset option is a problem": ["fail?", {
    "a.py": `p.add_argument("--lr", required=True)\np.add_argument("--epochs", required=True)\n${train}`,
  }, { problems: ["unset-setting a.py:1", "unset-setting a.py:2"], doubts: /in words/ }],
});
