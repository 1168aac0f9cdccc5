/** What keeps a step from being attempted here, as far as reading tells. */
import type { Input } from "../../../criteria/facts/dry-run/inputs.ts";
import type { Run } from "../../../criteria/facts/dry-run/trace.ts";
import type { Facts } from "../../../criteria/facts/facts.ts";
import { cudaIn } from "../../../criteria/facts/needs/gpus.ts";
import { UNKNOWN } from "../../../criteria/facts/paths.ts";
import { OBSTACLES } from "../diagnosis/obstacles.ts";
import type { Obstacle } from "./types.ts";

const STAND_IN = /<[a-z][^<>]{0,300}(?<! \d?)>|\bpath[_/-]to\b\S*|(?<= )(?:\.\.\.|…)(?= |$)/i;
const STAND_IN_IN_BRACES = /(?<!\$)\{(?:[A-Z][A-Z_-]{1,40}|[\w.-]{1,40}\|[\w.|-]{1,200})\}/;
const ASKS_FOR_GPU = /\b(?:requires?|needs?)\b[^.;]{0,40}\b(?:gpus?|cuda)\b|\bgpus? (?:is |are )?(?:required|needed)/i;
const SOFTENS = /\b(?:no|not|without|optional\w*|if|or)\b|n['’]t\b/i;
const USES_OTHER_MACHINES =
  /(?:^|[\s"'(])(ssh|scp|aws|gcloud|kubectl|terraform|ansible(?:-playbook)?|ray (?:up|exec|submit)) /;
const LICENSED: [name: string, program: RegExp][] = [
  ["Stata", /^x?stata/i],
  ["MATLAB", /^matlab\b/],
  ["SAS", /^sas\b|^\S+\.sas'?$/],
  ["SPSS", /^\S+\.sps'?$/],
];

/** `isAlone`: the words that introduce the step introduce no other. */
export function obstacleTo(run: Run, inputs: readonly Input[], isAlone: boolean, facts: Facts): Obstacle | undefined {
  const { command, introduction = "", entry, line, passage } = run.step!;
  const standIn = (STAND_IN.exec(command) ?? STAND_IN_IN_BRACES.exec(command))?.[0];
  if (standIn) return OBSTACLES.unfilled(standIn);
  const [licensed] = LICENSED.find(([, program]) => program.test(command)) ?? [];
  if (licensed) return OBSTACLES.licence(licensed);
  if (/^(?:wget|curl|git (?:clone|lfs|submodule))\b/.test(command)) {
    return OBSTACLES.network(/\bhttps?:\/\/(?:[^\s/@]+@)?([\w.:-]+)/.exec(command)?.[1]);
  }

  for (const { program, entry, line, reach, unreached } of run.gaps) {
    const used = reach === "always" && !unreached &&
      USES_OTHER_MACHINES.exec(facts.tree.lines(entry)[line - 1] ?? "")?.[1];
    if (used && used.startsWith(program)) return { ...OBSTACLES.otherMachines(used), path: entry.path, line };
  }

  const cuda = cudaIn([
    ...new Set(run.loads.flatMap(({ loaded, reach }) => reach === "always" && facts.code.of(loaded) || [])),
  ]);
  if (cuda) return { ...OBSTACLES.gpu(), path: cuda.entry.path, line: cuda.line ?? null };
  const comment = passage?.kind === "code" ? facts.tree.lines(entry)[line - 1]?.split(" #")[1] : undefined;
  const said = [comment ?? "", ...isAlone ? introduction.slice(-400).split(/[.;] /) : []];
  if (said.some((sentence) => ASKS_FOR_GPU.test(sentence) && !SOFTENS.test(sentence))) return OBSTACLES.gpu();

  const { read, status } =
    inputs.find(({ read, status, maker }) =>
      (status === "restricted" || (status === "linked" && !maker)) && read.reach === "always" && !read.unreached &&
      !read.path.includes(UNKNOWN) && !read.path.includes("://") && /\.\w+$/.test(read.path)
    ) ?? {};
  return read && { ...OBSTACLES.data(read.path, status === "restricted"), path: read.entry.path, line: read.line };
}
