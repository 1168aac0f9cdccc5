import { DATA_ONLY, testCriterion, withReadme } from "../cases.ts";
import { asking, byHand, hosted } from "./packages.ts";

const BOTH = asking(", temperature=0, max_tokens=200");
const options = (temperature, limit) =>
  asking(", temperature=args.temperature, max_tokens=args.max_tokens") +
  `parser.add_argument("--temperature", type=float${temperature})\n` +
  `parser.add_argument("--max-tokens", type=int${limit})\n`;

testCriterion("llm-sampling-settings", {
  "both in the call": ["pass", hosted("", { "ask.py": BOTH }), { at: "ask.py:4" }],
  "options with defaults": ["pass?", hosted("", { "ask.py": options(", default=0.2", ", default=64") })],
  "options without values": ["fail", hosted("", { "ask.py": options("", "") }), { says: /Searched/ }],
  "both in configuration": [
    "pass?",
    hosted("", { "ask.py": asking(", **settings"), "config.yaml": "temperature: 0.7\nmax_tokens: 256\n" }),
  ],
  "both in the docs": ["pass?", byHand("The temperature was set to 0, with at most 500 tokens.")],
  "defaults, declared": ["pass?", hosted("We used the API's default settings.")],
  "another tool's defaults": ["fail?", hosted("Plots use the default settings.")],
  "no output limit": ["fail", hosted("", { "ask.py": asking(", temperature=0") }), {
    says: /Set the output limit in ask.py/,
  }],
  "a second model without settings": ["fail?", hosted("", { "ask.py": BOTH, "judge.py": asking() }), {
    at: "judge.py:4",
  }],
  "settings in a comment": ["fail", hosted("", { "ask.py": `${asking()}# temperature=0, max_tokens=9\n` })],
  "a model that only scores": [
    "not-applicable?",
    withReadme("Perplexity of plant names.", {
      "score.py": 'model = AutoModelForCausalLM.from_pretrained("gpt2")\nprompt = "The plant is"\n',
    }),
  ],
  "no model": ["not-applicable?", DATA_ONLY],
  "each call is a problem": ["fail", { "a.py": asking(), "b.py": asking() }, {
    problems: ["unset-generation-setting a.py:4", "unset-generation-setting b.py:4"],
  }],
});
