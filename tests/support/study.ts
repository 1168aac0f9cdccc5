import { join } from "node:path";
import { BallotBox } from "../../benchmarks/study/ballot-box.ts";
import { DEFAULT_SETTINGS } from "../../agents/check/jury/defaults.ts";
import { finished, PROJECT, TIDEPOOL, workplace } from "./command-line.ts";
import { dossier, excerpt } from "./jury.ts";

const VOTES = { p: "pass", f: "fail", n: "not-applicable", u: "unreadable" };

export function item(pkg, criterion, { label, ...finding } = {}) {
  const excerpts = [excerpt("One."), excerpt("Two.", { path: "run.sh" })];
  return { ...dossier(criterion, { excerpts, ...finding }), package: pkg, label };
}

/** `votes` has a string for each model and dossier, with a letter for each ballot. The first takes 8 s, the rest 1. */
export function castStudy(sample, votes, { others = [], qualified, ballot = () => ({}) } = {}) {
  const box = new BallotBox();
  const panel = Object.entries(votes).map(([name, strings]) => {
    const condition = { juror: { name, digest: name, contextLength: null }, settings: DEFAULT_SETTINGS };
    for (const [index, about] of sample.entries()) {
      box.seriesOf(condition, about).draws = [...strings[index].replaceAll(" ", "")].map((letter, seed) => ({
        ...{ model: name, seed, vote: VOTES[letter], counted: true, citations: [1], reason: "", searches: [] },
        ...{ found: [], prompt_tokens: 100, reply_tokens: 10, seconds: seed === 0 ? 8 : 1, calls: [] },
        ...ballot(letter, seed),
      }));
    }
    return condition;
  });
  const matters = [...sample, ...others];
  const packages = [...new Set(matters.map((it) => it.package))].map((name) => ({ name, characters: 100_000 }));
  const examined = qualified ? panel : [];
  return {
    frozen: { subject: "invented", packages, matters },
    sample,
    panels: [panel],
    box,
    qualifications: new Map(examined.map((it) => [it, { qualified: qualified.includes(it.juror.name) }])),
    inputs: { settings: {} },
    partial: false,
  };
}

export const figuresOf = ({ figures }) => Object.fromEntries(figures.map(({ key, value }) => [key, value]));
export const rowsOf = ({ tables }, key) => tables.find((table) => table.key === key).rows;

/** A working folder with a manifest for the example package, two labels for it, and a sample of those two. */
export function studyPlace(host) {
  const place = workplace({
    "my-packages.tsv": `package\tpath\ntide\t${TIDEPOOL}\n`,
    "my-labels.tsv": "package\tcriterion\tlabel\treason\ntide\trun-time\tfail\tNo time.\ntide\tlicence\tpass\tMIT.\n",
    "sample.tsv": "package\tcriterion\ntide\trun-time\ntide\tlicence\n",
  }, { host });
  const main = ["run", "--quiet", "--allow-all", join(PROJECT, "cli", "bench.ts")];
  const bench = (line) =>
    finished(place.start(Deno.execPath(), [...main, ...line.split(" ")], { env: { INIT_CWD: "" } }));
  const json = async (line) => {
    const { code, stdout, stderr } = await bench(`${line} --format json`);
    if (code !== 0) throw new Error(`bench ${line} exited ${code}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { ...place, bench, json };
}
