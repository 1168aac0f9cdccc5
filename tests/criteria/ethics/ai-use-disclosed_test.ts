import { paper, testCriterion } from "../cases.ts";

testCriterion("ai-use-disclosed", {
  "a model and its task": ["pass?", paper("We used GPT-4o to label each photo's caption."), { says: /GPT-4o/ }],
  "help with the writing": ["pass?", paper("We used ChatGPT to polish the grammar.")],
  "no model is named": ["fail?", paper("AI tools were used to polish the manuscript.")],
  "a denial": ["not-applicable?", paper("We did not use generative AI.")],
  "a model as an event": [
    "not-applicable?",
    paper("We compare job offers before and after the release of ChatGPT, and we use a panel."),
  ],
});
