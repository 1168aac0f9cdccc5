/** Honest sentences, and empty ones that look like them. The rules may lean wrongly on the hard ones, but never settle so. */
import assert from "node:assert/strict";
import { findingFor, withReadme } from "./cases.ts";

const FILES = {
  "fit.py": 'import csv\nrows = list(csv.DictReader(open("growth.csv")))\nprint(rows)\n',
  "growth.csv": "day,height\n1,2.5\n2,5.0\n",
};

/** `+` must pass, and `-` must fail. After `?`, the rules may lean the other way. */
const WORDINGS = {
  "hardware-described": `
    + We ran everything on a 2021 MacBook Pro (M1 Max).
    + Nothing special is needed; it ran fine on my five-year-old ThinkPad.
    + You need a card with at least 24 gigs of VRAM.
    + We used the free tier of Google Colab (T4).
    + It will not run with less than 16 GB of RAM.
    + No special hardware is required.
    + A laptop will do.
    + Whatever computer you are reading this on is plenty.
    +? Die Berechnungen liefen auf einem Rechner mit 16 Kernen.
    - The raw archive is 16 GB.
    - We do not recall whether this ran on an A100.
    - We have not tested it on an RTX 3090.
    - Run on some processor, N cores, X GB of memory.
    - The dataset lists the prices of RTX 3090 cards.
    - Smith et al. ran their baseline on a V100.
    - It cannot be run on an ordinary laptop.
    -? We used 12 cores from the lake bed.
    -? Participants used a MacBook to fill in the form.
    -? We thank NVIDIA for the gift of a Titan X, which we used in another project.
    -? This paper was written using a ThinkPad.
    -? The tool predicts whether a job needs 64 GB of memory.
    -? The simulator runs a model of a processor with 4 cores.
    -? For example, you could write "we ran it on 8 CPU cores with 16 GB of RAM" here.
    -? One day we hope to run it on an H100.
    -? Respondents were asked whether they use a desktop computer or any laptop.
    -? Electrode P100 was used to record the response.
    -? The baseline was trained by its authors on eight V100 GPUs.`,
  "run-time": `
    + Training is an overnight job.
    + Expect to wait about half a day.
    + The script finishes almost instantly.
    + On my old laptop, every script takes two minutes.
    + The survey analysis takes 5 minutes.
    + The script is through in a second or two.
    - The script takes a second argument.
    + Wall clock: 01:42:10.
    + It is done in well under a minute.
    + Budget 10-12 GPU-hours per model.
    + It should not take more than five minutes.
    + Running the script on the survey's answers takes 3 minutes.
    +? Die gesamte Auswertung dauert etwa zwei Stunden.
    - The survey takes participants about 15 minutes.
    - Each interview took 45 minutes.
    - Installing Python takes 2 minutes.
    - Requests time out after 30 seconds.
    - The script needs 30 days of data.
    - Writing the code took three weeks.
    - The column gives the duration of the call in seconds.
    - We do not know whether the script takes 2 hours or more.
    -? The script takes a 5 minute clip as input.
    -? The code took us six months.
    -? The script waits 5 seconds.
    -? The script computes how long a bus trip takes, which is 25 minutes on average.
    -? The field experiment ran for six months.
    -? Seedlings take 14 days to sprout, as the script shows.
    -? Reviewing the code takes about two hours.
    -? Setting the Python environment up takes 5 minutes.
    -? Loading the Docker image on a laptop takes 10 minutes.
    -? The old script took 3 hours.
    -? Creating the Python environment takes 5 minutes.
    -? The program that we evaluate lasts 12 weeks.`,
  "smoke-test": `
    + To see whether your install works, run \`python fit.py --rows 10\`; it prints \`slope=2.5\` straight away.
    + In a hurry? \`python fit.py --rows 10\` uses ten rows and prints \`slope=2.5\`.
    + Kick the tires: \`python fit.py --rows 10\` should print \`slope=2.5\`.
    + Set \`fast = True\` for a cut-down run.
    - There is no smoke test. Just run \`python fit.py\`.
    - Smoke test: \`echo ok\` prints ok.
    - A demo would be nice.`,
  "expected-outputs": `
    + You should land within half a point of 80.3 F1.
    + The last line printed is \`slope=2.5\`; ours varied by 0.01 between machines.
    + If all went well, the slope is 2.50 (s.e. 0.03), as reported in the abstract.
    + The output will not match Table 2 exactly.
    - The results will not match Table 2 of the paper.
    - You should get Python 3.11 first.`,
  "results-mapping": `
    + Tab. II comes from \`fit.py\`.
    + Abbildung 2 wird mit \`fit.py\` erzeugt.
    + \`fit.py\` reproduces Figure 1 of Okafor (2024).
    - Table 2 cannot be reproduced with \`fit.py\`; that code is lost.
    - \`fit.py\` reads constants from Table 3 of Smith (2010).`,
  "data-provenance": `
    + The data are from the 2018 wave of the German Socio-Economic Panel.
    + We collected the measurements in 40 greenhouses near Ghent.
    - The data are in \`growth.csv\`.
    - We do not know whether the data were collected by the Met Office.`,
  "data-dictionary": `
    + In the data, day is the number of days since sowing, and height the length of the stem in cm.
    +? The first column counts the days since sowing, and the second has the stem's length in cm.
    - The file has the columns day and height.`,
  "run-instructions": `
    + Open \`fit.py\` in your editor and run it.
    -? Do not run \`python fit.py\`, as it is broken.`,
  "release-version": `
    +? What you have here is 1.2 of the package.
    +? This is the camera-ready state of the code, frozen on the third of May last year.`,
  "container": `
    +? Everything is preinstalled in an appliance that you can boot in VirtualBox.
    - We do not provide a Docker image.`,
  "persistent-identifier": `
    +? It is deposited with our university's archive, as record 678.`,
  "licence": `
    + Feel free to use, copy and adapt anything here, as long as you cite us.
    + The code is released under the MIT licence.
    +? Take it and do with it as you please.
    - This code is not released under the MIT licence.
    - The \`license\` column gives each project's licence, such as MIT or GPL.`,
};

for (const [criterion, lines] of Object.entries(WORDINGS)) {
  Deno.test(`wordings of ${criterion}`, async () => {
    const wrong = [];
    for (const [, sign, isHard, sentence] of lines.matchAll(/^ +([+-])(\??) (.*)/gm)) {
      const { lean, settled } = await findingFor(criterion, withReadme(sentence, FILES));
      if (lean !== (sign === "+" ? "pass" : "fail") && (settled || !isHard)) {
        wrong.push(`${lean} ${settled}: ${sentence}`);
      }
    }
    assert.deepEqual(wrong, []);
  });
}
