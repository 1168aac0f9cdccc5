import assert from "node:assert/strict";
import { noNeeds } from "../../../core/model/needs.ts";
import { Examination } from "../../../criteria/assess.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { withReadme } from "../cases.ts";

const examine = async (files) => await Examination.of({ pkg: await memoryPackage(files) });
const python = (code, text = "Counts of snails.") => withReadme(text, { "main.py": code });
const beside = (path, content, text = "Counts of snails.") => withReadme(text, { [path]: content });
const ASKS = 'client.chat.completions.create(model="m", messages=[])\n';

/** For each kind, a README's text or a package, and the cells that it gives. */
const CASES = {
  hardware: [
    ["We trained on 2 NVIDIA A100 GPUs.", "2 A100 GPUs"],
    ["Training ran on 8xV100 GPUs.", "8 V100 GPUs"],
    ["Tested on an RTX3090 (24GB).", "RTX 3090 GPU (24 GB)"],
    ["We ran it on four NVIDIA GeForce GTX 1080 Ti cards.", "4 GTX 1080 Ti GPUs"],
    ["Training needs 8+ GPUs. We tested with A100 GPUs.", "8 GPUs", "A100 GPU"],
    ["You need a GPU with at least 24 GB of memory.", "GPU", "24 GB of GPU memory"],
    ["A GPU is recommended, as it is faster.", "GPU (optional)"],
    ["It needs 16 cores, 64 GB of RAM and 2 TB of free disk space.", "64 GB of memory", "16 cores", "2 TB of disk"],
    ["It needs 8 GB of RAM. The full run needs 1 TB of RAM.", "1 TB of memory"],
    ["Submit the jobs to a Slurm cluster.", "a cluster"],
    ["The experiments require a Xilinx FPGA and Intel SGX.", "FPGA", "Intel SGX"],
    ["We ran it on a c5.9xlarge instance.", "AWS c5.9xlarge"],
    ["It runs on any ordinary laptop.", "an ordinary computer"],
    [python("model = Net().cuda()\n"), "GPU (from the code)"],
    [python("import cupy\n"), "GPU (from the code)"],
    [python("if __name__ == '__main__':\n    model = Net().to('cuda')\n"), "GPU (from the code)"],
    [python('x = torch.zeros(3, device="cuda")\n'), "GPU (from the code)"],
    [python('device = "cuda:0"\nmodel.to(device)\n'), "GPU (from the code)"],
    [python("if gpu:\n    a = 1\n    b = 2\n    c = 3\n    d = 4\n    model.to('cuda')\n")],
    [beside("add.cu", "__global__ void add() {}\nint main() {}\n", "Run `nvcc add.cu`."), "GPU (from the code)"],
    [
      beside("job.sh", "#!/bin/sh\n#SBATCH --gres=gpu:a100:4\n#SBATCH --mem=200G\necho 1\n", "It needs 64 GB of RAM."),
      "64 GB of memory",
      "a cluster",
      "4 GPUs",
    ],
    ["No GPU is required."],
    ["A GPU is not needed to run it."],
    ["We measure the P100 wave after each tone."],
    ["We drilled 12 cores in the lake."],
    ["We run k-means and plot each cluster."],
    ["This paper surveys FPGA compilers."],
    [python('device = "cuda" if torch.cuda.is_available() else "cpu"\nmodel.cuda()\n')],
    [python("if options.gpu:\n    model.cuda()\n")],
    [python("try:\n    import cupy\nexcept ImportError:\n    pass\n")],
    [python("model.cuda()\n", "No GPU is needed to make the figures.")],
  ],
  run_time: [
    ["The figures take 5 minutes. The full run takes about 9 hours.", "about 9 hours", "5 minutes"],
    ["The analysis takes less than 3 minutes.", "under 3 minutes"],
    ["Training takes a few days.", "a few days"],
    ["Each interview took 45 minutes."],
    ["Data collection took 6 months."],
    ["Getting access to the records takes 3 months."],
    ["Installing takes 10 minutes."],
    ["## Run time\n\n- [ ] 1-3 days\n- [x] 1-2 hours", "1-2 hours"],
  ],
  paid_software: [
    [beside("main.do", "use tides\nregress height moon\n"), "Stata"],
    [beside("main.m", "x = load('tides.mat');\n"), "MATLAB"],
    [beside("main.m", "x = 1;\n", "It runs in MATLAB or GNU Octave."), "MATLAB (or Octave)"],
    [python("import gurobipy as gp\n"), "Gurobi"],
    [beside("coding.nvp", "project"), "NVivo"],
    ["## Requirements\n\n- Python 3.11\n- ArcGIS Pro 3.1", "ArcGIS"],
    ["Solving the model requires a licence for CPLEX.", "CPLEX"],
    [python(`from openai import OpenAI\n${ASKS}`), "OpenAI API"],
    [
      python(`import openai\nclient = openai.OpenAI(base_url="https://openrouter.ai/api/v1")\n${ASKS}`),
      "OpenRouter API",
    ],
    ["Set ANTHROPIC_API_KEY first.", "Anthropic API"],
    [python(`import openai\nclient = openai.OpenAI(base_url="http://localhost:8000/v1")\n${ASKS}`)],
    [beside("View.m", "#import <UIKit/UIKit.h>\n@implementation View\n@end\n")],
    [beside("main.R", "library(matlab)\n")],
    ["This is a port of Smith's MATLAB toolbox."],
    ["You need the table in Stata format."],
    ["## Requirements\n\nMATLAB is not required."],
    ["The analysis requires GAMs with smooth terms."],
  ],
  restricted_data: [
    [
      "The tax data are confidential. Researchers can apply for access at the office.",
      "confidential",
      "on application",
    ],
    ["The data are not included because they are proprietary.", "proprietary"],
    ["To get the data, sign a data use agreement.", "under an agreement"],
    ["The dataset requires free registration.", "needs registration"],
    ["The price data can be purchased from the exchange.", "by purchase or subscription"],
    ["The transcripts are available on request.", "on request"],
    ["The recordings cannot be shared.", "not shared"],
    ["To protect their privacy, the responses are not included.", "withheld for privacy"],
    ["The raw data are not included, as they are large."],
    ["For privacy, the data do not include names."],
    ["The package holds no confidential data."],
    ["None of the data are proprietary."],
    ["The data can be downloaded without the need to register."],
    ["- [ ] Some data cannot be made publicly available.\n- [x] All data are publicly available."],
    ["We compare proprietary models on this dataset."],
    ["The data were anonymized for confidentiality reasons."],
    ["People were told that their responses would be kept confidential."],
    ["The data are restricted to adults."],
  ],
};

for (const [kind, cases] of Object.entries(CASES)) {
  for (const [given, ...cells] of cases) {
    const files = typeof given === "string" ? withReadme(given) : given;
    const name = typeof given === "string" ? given : Object.values(given).join(" ").replace("# Tide study", "");
    Deno.test(`${kind}: ${name.replace(/\s+/g, " ").trim()}`, async () => {
      assert.deepEqual((await examine(files)).needs[kind].map(({ text }) => text), cells);
    });
  }
}

Deno.test("a need cites its line, without context or anything that is masked", async () => {
  const { needs } = await examine(withReadme("The data are confidential; write to ana.silva@tidelab.org."));
  const [{ evidence }] = needs.restricted_data;
  assert.deepEqual([evidence.path, evidence.start_line, "context" in evidence], ["README.md", 3, false]);
  assert.doesNotMatch(JSON.stringify(needs), /silva/);
});

Deno.test("a kind has at most four needs", async () => {
  const text = [1, 2, 3, 4, 5, 6].map((hours) => `Experiment ${hours} takes ${hours} hours.`).join("\n\n");
  const { needs } = await examine(withReadme(text));
  assert.deepEqual(needs.run_time.map(({ text }) => text), ["6 hours", "5 hours", "4 hours", "3 hours"]);
});

Deno.test("nothing is needed without a package", async () => {
  assert.deepEqual((await Examination.of({})).needs, noNeeds());
});

Deno.test("docs that repeat a word endlessly take little time", async () => {
  for (const word of ["GPU ", "1", "1 GB ", "Stata ", "confidential data ", "not ", "access ", "disk "]) {
    const examination = await examine(withReadme(`${word.repeat(2900 / word.length)}\n\n`.repeat(100)));
    const start = performance.now();
    assert(examination.needs);
    assert(performance.now() - start < 3000, word);
  }
});
