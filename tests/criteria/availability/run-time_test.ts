import { DATA_ONLY, fenced, testCriterion, withReadme } from "../cases.ts";

testCriterion("run-time", {
  "a sentence": ["pass", withReadme("The full run takes about 3 hours."), { at: "README.md:3" }],
  "a few minutes": ["pass", withReadme("The analysis finishes in a few minutes.")],
  "a table column": ["pass", withReadme("| Script | Run time |\n|---|---|\n| main.py | 20 min |"), {
    at: "README.md:5",
  }],
  "a comment on a command": ["pass", withReadme(fenced("python main.py  # takes 2 hours"))],
  "a while": ["fail?", withReadme("This may take a while."), { says: /a while/ }],
  "only the installation": ["fail?", withReadme("Installing takes 5 minutes."), { says: /only the setup/ }],
  "a timeout": ["fail?", withReadme("Each solver call needs a timeout of 30 seconds.")],
  "how long participants took": ["fail?", withReadme("Each interview took 45 minutes.")],
  "a pasted log": ["fail", withReadme(fenced("Elapsed: 12 seconds"))],
  "no code": ["not-applicable", DATA_ONLY],
  "a time to allow": ["pass", withReadme("Allow about 2 hours for `main.py`.")],
  "a time limit": ["fail?", withReadme("Each query runs with a time limit of 2 hours.")],
  "one duration, outside the README": [
    "pass?",
    withReadme("Snails.", { "a.py": "", "fit/README.md": "The full run takes 2 hours.\n" }),
    { doubts: /one step only/ },
  ],
});
