/** What stops conda on an environment file or a list of specs. */
import { load as parseYaml } from "js-yaml";
import { normalName } from "../dependencies/declared.ts";
import { tableAt } from "../dependencies/manifests.ts";
import type { Entry } from "../tree.ts";
import { counted, shorten } from "../words.ts";
import { pythonIn } from "./installs.ts";
import { MEANT_ON_CONDA, SYSTEM_ON_CONDA } from "./known-names.ts";
import { type Obstacle, unreadable } from "./obstacle.ts";
import { forOneSystem, type PipContext, pipObstacles } from "./pip.ts";
import { linesOf, type Listed, requirementOf } from "./requirements.ts";

/** A build that is compiled for one system has a hash in its name, and `pyh` starts that of a pure one. */
const COMPILED_BUILD = /^[\w.:-]+={1,2}[^=]+=(?!pyh)\w{0,40}h[\da-f]{7}/;
const MAX_SPECS = 2000;

export function* environmentFileObstacles(entry: Entry, context: PipContext): Generator<Obstacle> {
  const content = context.tree.content(entry);
  let dependencies: unknown[];
  try {
    dependencies = Object.values(tableAt(parseYaml(content, { json: true }), "dependencies")).slice(0, MAX_SPECS);
  } catch (error) {
    // conda's own parser lets some wrong indents pass.
    return yield { ...unreadable({ entry }, "YAML", error), certain: false };
  }
  const lines = new Map(
    linesOf(entry, context.tree).toReversed().map(({ text, line }) => [text.replace(/^-\s*["']?|["']$/g, ""), line]),
  );
  const placed = (items: unknown[]): Listed[] =>
    items.filter((item) => typeof item === "string").map((text) => ({ entry, line: lines.get(text), text }));
  const specs = placed(dependencies);
  const forPip = dependencies.find((item) => Array.isArray(tableAt(item).pip));
  const python = specs.flatMap((spec) => pythonIn(spec.text) ? [{ ...spec, version: pythonIn(spec.text)! }] : [])[0];
  const fromConda = new Set(specs.map(({ text }) => normalName(nameOf(text)).replace(/^pytorch$/, "torch")));
  yield* specObstacles(specs, context);
  yield* pipObstacles(placed(Object.values(tableAt(forPip, "pip")).slice(0, MAX_SPECS)), {
    ...context,
    python,
    mayHave: (name) => fromConda.has(name) || fromConda.has("anaconda") || context.mayHave(name),
  });
}

export function* specObstacles(specs: readonly Listed[], { docs }: PipContext): Generator<Obstacle> {
  const forPip = specs.filter(({ text }) => /=pypi_0$|^-e |git\+|^[\w.-]+ ?@ ?\w+:/.test(text));
  if (forPip[0]) {
    yield {
      kind: "wrong-installer",
      subject: "conda",
      place: forPip[0],
      message: `gives conda ${counted(forPip.length, "line")} that only pip can install, such as ${
        shorten(forPip[0].text)
      }`,
      fix: "Export the environment with `conda env export --no-builds`, which puts such lines under `pip:`.",
      certain: true,
    };
  }
  const versions = new Map<string, string>();
  for (const spec of specs.filter((spec) => !spec.text.endsWith("=pypi_0"))) {
    const name = nameOf(spec.text);
    const meant = MEANT_ON_CONDA.get(name);
    if (meant) {
      yield {
        kind: "uninstallable-name",
        subject: name,
        place: spec,
        message: `asks conda for ${name}, which its usual channels call ${meant}`,
        fix: `Ask for ${meant} in place of ${name}.`,
        certain: false,
      };
    }
    const version = /^[\w.:-]+={1,2}(\d[\d.]*)(?:=|$)/.exec(spec.text)?.[1];
    const earlier = version && versions.getOrInsert(name, version);
    if (!earlier || `${version}.`.startsWith(`${earlier}.`) || `${earlier}.`.startsWith(`${version}.`)) continue;
    yield {
      kind: "conflicting-pins",
      subject: name,
      place: spec,
      message: `asks for ${name} ${version} beside ${name} ${earlier}, and no version is both`,
      fix: `Keep only the version of ${name} that gave the paper's results.`,
      // conda may take the later line alone.
      certain: false,
    };
  }
  const compiled = specs.filter(({ text }) => COMPILED_BUILD.test(text));
  const telling = specs.find(({ text }) => SYSTEM_ON_CONDA.has(nameOf(text)));
  const system = telling && SYSTEM_ON_CONDA.get(nameOf(telling.text));
  if (compiled.length === 0 && (!telling || system === "macOS" || !/=/.test(telling.text))) return;
  yield {
    ...system ? forOneSystem(system, docs) : { kind: "one-system-export", certain: true, mayPass: true },
    ...compiled.length === 0 && { mayPass: true },
    subject: "builds",
    place: compiled[0] ?? telling!,
    message: `${
      compiled[0] ? `pins ${counted(compiled.length, "build")}` : `pins ${nameOf(telling!.text)} and other parts`
    } of one system, so conda can solve it on ${system ? `${system} alone` : "no other"}`,
    fix: "Export it with `conda env export --from-history` and pin the versions, or say which system it is for.",
  };
}

/** As `conda list --export` writes it: `name=version=build`. */
export function isCondaList(lines: readonly Listed[]): boolean {
  const specs = lines.filter(({ text }) => /^[\w.-]+=[^=]+=\w+$|^@EXPLICIT|\.(?:conda|tar\.bz2)(?:#\w+)?$/.test(text));
  return specs.length > lines.length / 2 && lines.some(({ text }) => requirementOf(text).form === "invalid");
}

function nameOf(spec: string): string {
  return /^(?:[\w/.-]+::)?([\w.-]*)/.exec(spec)![1]!.toLowerCase();
}
