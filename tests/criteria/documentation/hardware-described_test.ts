import { DATA_ONLY, testCriterion, withReadme } from "../cases.ts";

testCriterion("hardware-described", {
  "a GPU model": ["pass", withReadme("We trained on one A100."), { at: "README.md:3" }],
  "cores and memory": ["pass", withReadme("It needs 8 cores and 32 GB of RAM.")],
  "a cloud instance": ["pass", withReadme("Use a c5.4xlarge instance.")],
  "an ordinary computer": ["pass", withReadme("It runs on a standard laptop.")],
  "a GPU of no model": ["fail?", withReadme("You need a GPU with CUDA 12 and 50 GB of disk."), { says: /GPU/ }],
  "scheduler directives": ["fail?", withReadme("Submit it.", { "job.sh": "#SBATCH --gres=gpu:V100\npython a.py\n" })],
  "a promise": ["fail", withReadme("TODO: say whether an A100 is needed.")],
  "an HTML comment": ["fail", withReadme("<!-- ran on an A100 -->")],
  "no code": ["not-applicable", DATA_ONLY],
  "memory in a title": ["fail", { "README.md": "# Dynamic memory in 2 T-cell lines\n", "main.py": "print(1)\n" }, {
    says: /^does not describe the machine/,
  }],
});
