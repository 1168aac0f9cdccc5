import { DATA_ONLY, table, testCriterion } from "../cases.ts";
import { byHand, hosted, local } from "./packages.ts";

testCriterion("llm-version-and-date", {
  "an identifier and a month": ["pass?", hosted("We queried the model in March 2025."), { at: "ask.py:4" }],
  "dated results": [
    "pass?",
    hosted("", { "results/runs.csv": table("id,model,timestamp", (n) => `${n},gpt-4o,2025-03-04 10:00`) }),
  ],
  "a dated log": ["pass?", hosted("", { "run.log": "2025-03-04 10:00 asking gpt-4o\n" })],
  "the date in a model's name": ["fail", hosted("We ran gpt-4o-2024-08-06."), {
    says: /in which month you ran gpt-4o-2024-08-06/,
  }],
  "the date in a model's name, in a log": ["fail?", hosted("", { "run.log": "asking gpt-4o-2024-08-06\n" })],
  "a release date": ["fail?", hosted("We used the model that was released in May 2024.")],
  "the date of a survey": ["fail?", hosted("The survey on the model's names was conducted in May 2024.")],
  "a product's name": ["fail", byHand("We ran it in March 2025."), { says: /found only ChatGPT/ }],
  "a local checkpoint needs no date": ["pass", local("llama3.1:8b-instruct-q4_0")],
  "a local family": ["fail?", local("llama3"), { says: /names llama3, but not its exact version/ }],
  "a model that the docs only mention": [
    "pass",
    { ...local("qwen2.5:7b"), "README.md": "# Leaves\n\nEarlier work used ChatGPT.\n" },
  ],
  "no model": ["not-applicable?", DATA_ONLY],
});
