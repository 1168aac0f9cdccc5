import { DATA_ONLY, table, testCriterion } from "../cases.ts";
import { ANSWER, byHand, hosted } from "./packages.ts";

const records = (record) => Array.from({ length: 12 }, (_, id) => JSON.stringify({ id, ...record })).join("\n");
const DEPOSIT = "https://doi.org/10.5281/zenodo.1234567";

testCriterion("llm-raw-outputs", {
  "responses beside their inputs": [
    "pass?",
    hosted("", { "results/names.csv": table("leaf,response", (n) => `${n},${ANSWER}`) }),
    { at: "results/names.csv:1" },
  ],
  "the service's own records": [
    "pass",
    hosted("", { "results/batch.jsonl": records({ content: ANSWER, finish_reason: "stop" }) }),
  ],
  "a file for each response": [
    "pass?",
    hosted("", Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`gpt-4o/leaf${n}.txt`, `${ANSWER}. ${ANSWER}`]))),
  ],
  "a link to the responses": ["pass?", hosted(`The model's responses are at ${DEPOSIT}.`)],
  "a link to something else": ["fail?", hosted(`The pictures of leaves are at ${DEPOSIT}.`)],
  "a shared chat": ["pass?", byHand("See https://chatgpt.com/share/0000-1111.")],
  "parsed labels": ["fail?", hosted("", { "results/names.csv": table("leaf,prediction", (n) => `${n},maple`) })],
  "only the requests": ["fail?", hosted("", { "results/batch_input.jsonl": records({ content: ANSWER }) })],
  "responses with no input": [
    "fail?",
    hosted("", { "results/names.csv": table("model,response", () => `gpt-4o,${ANSWER}`) }),
    { says: /Add to results\/names.csv the prompt/ },
  ],
  "code alone": ["fail", hosted(), { says: /Searched/ }],
  "withheld, with a reason": [
    "not-applicable?",
    hosted("The responses cannot be shared because they repeat copyrighted text."),
  ],
  "no model": ["not-applicable?", DATA_ONLY],
});
