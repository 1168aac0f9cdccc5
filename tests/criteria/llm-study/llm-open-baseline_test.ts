import { paper, testCriterion } from "../cases.ts";

testCriterion("llm-open-baseline", {
  "an open model": ["pass?", paper("We prompted GPT-4o and Llama 3 with each caption."), { says: /Llama 3/ }],
  "a reason against one": [
    "pass?",
    paper("We prompted GPT-4o with each video. We left out open models because none takes video."),
  ],
  "open models as future work": [
    "fail?",
    paper("We prompted GPT-4o with each caption. In future work, we will evaluate Llama 3."),
  ],
  "no language model": ["not-applicable", paper("We counted snails at low tide.")],
  "people who use a product": [
    "not-applicable?",
    paper(`We used ChatGPT in a class. ${"We recruited 12 participants. ".repeat(4)}`),
    { says: /only to observe people/ },
  ],
  "a model without a name": ["fail?", paper("We prompted an LLM with each caption."), {
    says: /uses a language model/,
  }],
});
