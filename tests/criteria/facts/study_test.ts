import assert from "node:assert/strict";
import { assess } from "../../../criteria/assess.ts";
import { ALL_CRITERIA } from "../../../criteria/catalogue.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { table, withReadme } from "../cases.ts";
import { ANSWER, asking, byHand, local } from "../llm-study/packages.ts";

const code = (text) => withReadme("Counts of snails.", { "main.py": text });
const data = (path, header, row) => withReadme("The data.", { [path]: table(header, row) });

const CASES = {
  "llm-study": {
    "a call to a hosted model": code(asking()),
    "a call to a local model": local("llama3"),
    "a plain request to an endpoint": code('requests.post("https://api.openai.com/v1/chat/completions")\n'),
    "an unknown client with a model and a prompt": code(
      'model = "claude-3-opus"\nprompt = load()\nask(model, prompt)\n',
    ),
    "a chat window": byHand(),
    "a column of a model's text": data("essays.csv", "topic,GPT-4", (n) => `${n},${ANSWER} ${ANSWER}`),
    "a score for each model": data("scores.csv", "task,gpt-4o,llama-3-8b", (n) => `${n},1,0`),
    "a log of requests": data("runs.csv", "id,finish_reason", (n) => `${n},stop`),
    "prompt templates": withReadme("Each test came from one of our prompt templates.", { "prompts/a.txt": ANSWER }),
  },
  "qualitative": {
    "interviews": withReadme("We interviewed nine keepers."),
    "a method named in a file tree": withReadme("```\n|-- codes/  results of the thematic analysis\n```"),
    "a tool's project": withReadme("The data.", { "study.qdpx": "project" }),
    "a table of themes and quotes": data("t.csv", "Theme,Quote", (n) => `loss,gone ${n}`),
    "two people who classify": withReadme("Two authors independently classified each report."),
    "a survey's labelled answers": withReadme("Our participants filled in a questionnaire.", {
      "labeled_q4.md": ANSWER,
    }),
    "a survey's column of codes": data("survey.csv", "id,Why,Code 1", (n) => `${n},${ANSWER},leaf`),
    "a mapping study": withReadme("A systematic mapping study.", { "papers.csv": table("id,kind", (n) => `${n},a`) }),
  },
  "no pack": {
    "embeddings": code('client.embeddings.create(model="text-embedding-3-small", input=texts)\n'),
    "an encoder": code('model = AutoModel.from_pretrained("bert-base-uncased")\n'),
    "text messages": code('client.messages.create(to=number, body="Snails!")\n'),
    "help with the writing": withReadme("ChatGPT was used to proofread. We used ChatGPT to polish the grammar."),
    "a survey about a model": data(
      "answers.csv",
      "id,How do you use ChatGPT at work?",
      (n) => `${n},${ANSWER} ${ANSWER}`,
    ),
    "a diary's prompts": withReadme("Diaries.", { "prompts/day1.txt": ANSWER, "prompts/day2.txt": ANSWER }),
    "llamas and Claude": withReadme("Claude Martin counted each llama. We used the Gemini telescope."),
    "few-shot vision": withReadme("Few-shot and zero-shot image classification.", { "few_shot.py": "x = 1\n" }),
    "closed answers coded as numbers": withReadme("Our participants' responses are coded as binary variables."),
    "a survey's numeric codes": data("survey.csv", "id,age_coded", (n) => `${n},2`),
    "a codebook of variables": withReadme("See the codebook.", { "codebook.md": "age: in years" }),
    "qualitative results in a figure": withReadme("Figure 3 has qualitative results."),
    "hard-coded paths": withReadme("Some paths are hard-coded, so edit them manually."),
    "a meta-analysis": withReadme("A systematic review and meta-analysis.", {
      "d.csv": table("id,d", (n) => `${n},1`),
    }),
    "a cited method": withReadme(
      "Snails.\n\n## References\n\nBraun and Clarke. Using thematic analysis in psychology.",
    ),
  },
};

for (const [pack, cases] of Object.entries(CASES)) {
  for (const [name, files] of Object.entries(cases)) {
    Deno.test(`the study profile switches on ${pack} for ${name}`, async () => {
      const { study } = await assess(await memoryPackage(files), { only: [] });
      assert.deepEqual([study.prompts_language_model, study.is_qualitative], [
        pack === "llm-study",
        pack === "qualitative",
      ]);
    });
  }
}

Deno.test("the packs judge long repetitive lines in bounded time", async () => {
  const pieces = ["gpt-4 ", "two authors ", "temperature ", "Author: Aa ", "kappa ", "prompt ", " ", "a", "-", "1"];
  const text = pieces.flatMap((piece) =>
    [...Array(10).fill(2900), 100_000].map((size) => piece.repeat(size / piece.length))
  ).join("\n\n");
  const named = ["codebook.md", "interview-guide.txt", "prompts.txt", "config.yaml", "run.log", "codes.csv"];
  const files = byHand(`We interviewed keepers, for a thematic analysis.\n\n${text}`, {
    "ask.py": asking(),
    ...Object.fromEntries(named.map((name) => [name, text])),
  });
  const only = ALL_CRITERIA.filter(({ pack, scope }) => pack && scope === "artifact").map(({ id }) => id);
  const start = performance.now();
  await assess(await memoryPackage(files), { only });
  assert.ok(performance.now() - start < 20_000);
});
