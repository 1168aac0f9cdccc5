/** Judges each of Python's manifests by the tool that it is given to. It is loaded only for a package that has one. */
import { UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { environmentFileObstacles, isCondaList, specObstacles } from "./conda.ts";
import type { Install } from "./installs.ts";
import type { Obstacle } from "./obstacle.ts";
import { type PipContext, pipObstacles } from "./pip.ts";
import { projectObstacles } from "./python-project.ts";
import { linesOf, requirementOf } from "./requirements.ts";

export function manifestObstacles(entry: Entry, context: PipContext): Iterable<Obstacle> {
  const { install, tree } = context;
  if (/^(?:py|cfg|toml)$/.test(entry.ending)) return projectObstacles(entry, context);
  const lines = linesOf(entry, tree);
  const isEnvironmentFile = lines.some(({ text }) => /^(?:dependencies|channels) ?:/.test(text));
  const isForConda = isEnvironmentFile || isCondaList(lines);
  if (install?.tool === "pip" && isForConda) {
    const command = isEnvironmentFile
      ? `conda env create -f ${entry.name}`
      : `conda create -n NAME --file ${entry.name}`;
    return [{
      kind: "wrong-installer",
      subject: entry.name,
      place: lines.find(({ text }) => requirementOf(text).form === "invalid") ?? { entry },
      message: `is written for conda, and pip cannot read it, though ${install.setup.entry.path} gives it to pip`,
      fix: `Say to install it with \`${command}\`, or write it anew with \`pip list --format=freeze\`.`,
      certain: true,
    }];
  }
  if (isEnvironmentFile) return environmentFileObstacles(entry, context);
  return isForConda || install?.tool === "conda" ? specObstacles(lines, context) : pipObstacles(lines, context);
}

/** For the packages that a command names itself. */
export function commandObstacles({ tool, setup, operands, run }: Install, context: PipContext): Obstacle[] {
  // Words around a command in the docs, and placeholders, are often taken into it.
  const named = operands.filter((text) => !text.includes(UNKNOWN) && /^[\w.-]+(?:[=<>~!]=?\d[\w.+]*)?$/.test(text))
    .filter((text) => /^[a-z]/i.test(text) && /[a-z\d]$/i.test(text))
    .map((text) => ({ entry: setup.entry, line: setup.line, text }));
  const isInProse = setup.entry.role === "doc" && run.step?.passage?.kind !== "code";
  return [...(tool === "pip" ? pipObstacles : specObstacles)(named, context)]
    .map((obstacle) => ({ ...obstacle, certain: obstacle.certain && !isInProse }));
}
