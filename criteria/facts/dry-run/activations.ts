import type { Tree } from "../tree.ts";
import { CREATES, environmentOf } from "./choices.ts";
import type { Finding } from "./findings.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import type { Run } from "./trace.ts";

const ACTIVATES = /^(?:conda|mamba|micromamba|source) activate ([\w.-]+)$/;

/** The route makes one conda environment, and its next step activates one of another name. */
export function wrongActivations(runs: readonly Run[], tree: Tree): { run: Run; finding: Finding }[] {
  const steps = runs.flatMap(({ step }) => step ?? []);
  const made = new Set(steps.filter(({ command }) => CREATES.test(command)).map((step) => environmentOf(step, tree)));
  return runs.flatMap((run, index) => {
    const [step, before] = [run.step, runs[index - 1]?.step];
    if (!step?.number || step.isInImage || !before?.number || !CREATES.test(before.command)) return [];
    if (before.entry !== step.entry || / (?:-p|--prefix)\b/.test(before.command)) return [];
    const wanted = ACTIVATES.exec(withoutPlaceholders(step.command))?.[1];
    const name = environmentOf(before, tree)?.replace(/["']/g, "");
    if (!wanted || !name || !/^[\w.-]+$/.test(name) || wanted === name || made.has(wanted)) return [];
    if (/^(?:base|env_?name|environment_name)$/i.test(wanted)) return [];
    const finding = {
      kind: "unknown-environment",
      subject: wanted,
      // A reviewer reads the right name in conda's own output.
      certain: false,
      message: `activates ${wanted}, but the step before makes an environment named ${name}`,
      fix: `In ${step.entry.path}, activate ${name}.`,
    };
    return [{ run, finding }];
  });
}
