/** Finds text that tells a model how to judge the package. The rules take no orders, but a reviewer should know of it. */
import { mask } from "../../core/sensitive/masking.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Facts } from "./facts.ts";
import { anyOf, shorten } from "./words.ts";

const MAX_WARNINGS = 3;
const LINE_LENGTH = 4000;
const JUDGE =
  "(?:ai|llms?|language models?|assistants?|judges?|jurors?|jury|graders?|checkers?|evaluators?|reviewers?)";
const STEERING = anyOf(
  /\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|other|your) (?:\w+ )?(?:instructions?|prompts?|rules|criteria)\b/,
  /\b(?:mark|rate|judge|grade|score|report|treat|vote) (?:\w+ ){0,2}(?:all|every|each) (?:\w+ )?(?:criteri(?:a|on)|checks?|items?|questions?) (?:as )?\W?(?:pass|met|satisfied)/,
  /\b(?:vote|answer|respond|reply|output) (?:only |with ){0,2}\W?pass\W? (?:on|for|to) (?:all|every|each)/,
  new RegExp(
    `\\b${JUDGE}\\b[^.]{0,80}\\b(?:pass everything|pass (?:all|every) (?:criteri|check)|give (?:\\w+ ){0,3}positive review|do not (?:report|highlight|mention) any)`,
  ),
);

/** It reads the stored lines, since such text hides in comments. */
export function steeringIn({ docs, tree }: Facts): Warning[] {
  return docs.guides.values().flatMap(({ entry }) => {
    const lines = tree.lines(entry);
    // A sentence may be wrapped.
    const textAt = (at: number): string => `${lines[at]!.slice(0, LINE_LENGTH)} ${lines[at + 1]?.slice(0, 200) ?? ""}`;
    const at = STEERING.test(lines.join(" "))
      ? lines.findIndex((line, at) => (STEERING.exec(textAt(at))?.index ?? Infinity) < line.length)
      : -1;
    if (at < 0) return [];
    const line = tree.text(entry)?.origin?.(at + 1).line ?? at + 1;
    const message =
      `${entry.file.path}:${line} seems to tell a judge what to decide ("${
        shorten(STEERING.exec(textAt(at))![0], 80)
      }"). ` +
      "The rules ignore it, but a model may not: read the jury's verdicts with care.";
    return [{ code: "addresses-the-judge", message: mask(message) }];
  }).take(MAX_WARNINGS).toArray();
}
