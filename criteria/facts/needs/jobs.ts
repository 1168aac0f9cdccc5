import type { Facts } from "../facts.ts";
import type { Sign } from "./sign.ts";

const DIRECTIVE = /^#(?:SBATCH|PBS|BSUB)\b/;
/** How a job script asks for each thing, and how to say it. The first group is the amount. */
const REQUESTS: readonly (readonly [RegExp, (amount: number) => string])[] = [
  [
    /(?:--gres[= ]gpu(?::[a-z][\w.-]{0,20})?:|--gpus(?:-per-node)?[= ]|ngpus=)(\d{1,3})/i,
    (n) => n > 1 ? `${n} GPUs` : "GPU",
  ],
  [/\bmem[= ](\d{1,4})g/i, (n) => `${n} GB of memory`],
  [/(?:--cpus-per-task[= ]|ncpus=|ppn=)(\d{1,3})/, (n) => n > 1 ? `${n} cores` : ""],
];

/** What the workflow's job scripts ask a cluster for: the most of each thing. */
export function jobRequests({ workflow }: Facts): Sign[] {
  const directives = workflow.sources.filter(({ language }) => language === "shell").flatMap(({ entry, lines }) =>
    lines.slice(0, 60).flatMap((text, at) => DIRECTIVE.test(text) ? [{ text, place: { entry, line: at + 1 } }] : [])
  );
  const requests = REQUESTS.flatMap(([pattern, say]) =>
    directives.map(({ text, place }) => ({ amount: Number(pattern.exec(text)?.[1] ?? 0), place }))
      .filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount).slice(0, 1)
      .map(({ amount, place }) => ({ text: say(amount), place }))
  );
  return [...directives.slice(0, 1).map(({ place }) => ({ text: "a cluster", place })), ...requests]
    .filter(({ text }) => text !== "");
}
