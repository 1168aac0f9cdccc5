import { DATA_ONLY, fenced, table, testCriterion } from "../cases.ts";
import { asking, byHand, hosted } from "./packages.ts";

const PROMPT = "You are a botanist. Given the following leaf, name the plant.";
const IMPORTING = asking("", { prompt: "NAMING", head: "; from prompts import NAMING" });

testCriterion("llm-prompts", {
  "a prompt beside the call": ["pass", hosted(), { at: "ask.py:3" }],
  "a file of prompts": ["pass?", byHand("", { "prompts/naming.txt": PROMPT }), { at: "prompts/naming.txt:1" }],
  "a prompt in the README": ["pass?", byHand(`\n\n## Prompt\n\n${fenced(PROMPT)}`)],
  "a prompt in each logged row": [
    "pass?",
    byHand("", { "data/runs.csv": table("id,prompt", (n) => `${n},"${PROMPT}"`) }),
  ],
  "a module of prompts": ["pass?", hosted("", { "ask.py": IMPORTING, "prompts.py": `NAMING = "${PROMPT}"\n` }), {
    at: "prompts.py:1",
  }],
  "a module of prompts that is not shipped": ["fail?", hosted("", { "ask.py": IMPORTING }), {
    at: "ask.py:1",
    says: /Add the prompts that ask.py loads/,
  }],
  "a paraphrase": ["fail?", byHand("Our prompt asked for the name of the plant."), { says: /Searched/ }],
  "a message to the user": [
    "fail?",
    hosted("", { "ask.py": asking("", { prompt: "sys.argv[1]" }) + 'print("Answer the following with yes or no")\n' }),
  ],
  "no model": ["not-applicable?", DATA_ONLY],
});
