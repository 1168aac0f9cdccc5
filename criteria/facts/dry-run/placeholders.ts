import { UNKNOWN } from "../paths.ts";
import type { Tree } from "../tree.ts";
import { isMachinePath, isPlaceholderPath } from "./machine-paths.ts";

/** `<dataset>`, `[seed]`, `{name}`, `{a.py|b.py}` and an ellipsis. A list of numbers in brackets is a value. */
const MARKED =
  /<(?![ (<])[^<>]{1,80}>|(?<![\w$\]])\[(?! |[\d.,\s-]+\])[^\][]{1,200}\]|(?<!\$)\{[^{}.,]{1,60}\}|\{[\w.-]{1,40}\|[\w.|-]{1,200}\}|\.\.\.|…/g;
const WORD = /(?<=^|[\s="'])[^\s="']+/g;
const ASKS_FOR_A_VALUE = /path[_/-]to|\byour|\bmy[_-]|xxx/i;
const CAPITALS =
  /(?<=[\s="'/])(?:[A-Z]+_){0,6}(?:PATH|DIR|DIRECTORY|FOLDER|FILE|NAME|ROOT|ID|DATASET|MODEL)(?:_[A-Z]+){0,6}(?![\w=])/g;
const OPTION = /(?<=\s)(--?[a-z][\w-]{0,60})([ =])([^\s"'-]\S{0,200})/gi;

const GENERIC_NAME =
  /[*${}]|\b(?:your|my|foo|xxx?|name|file(?:name)?|script|example)[_-]?\w{0,8}\.\w+$|(?:^|[_/-])(?:[XN]{1,3}|[A-Z]+_[A-Z]+)[_./-]|[a-z][XN]{1,2}\.\w+$/;

/** Whether a file's name in the docs may stand for any of several: `script.py`, `figX.R`, `RUN_NAME/a.sh`. */
export function isPlaceholderName(written: string): boolean {
  return GENERIC_NAME.test(written) || isPlaceholderPath(written);
}

/** `figN.py` or `table_x.R`, where the package has such files with a number in the letter's place. */
export function standsForNumbered(name: string, tree: Tree): boolean {
  const [, start, end] = /^(.{0,80}?)(?:[NXIK#]{1,3}(?![a-z])|(?<=[_-])[nxik](?=[._-]))([^/]{0,80})$/.exec(name) ?? [];
  return end !== undefined &&
    tree.named(`${start}*${end}`).some((entry) => /^\d+$/.test(entry.name.slice(start!.length, -end.length)));
}

/** A documented command with `*` for what the reader is to fill in. */
export function withoutPlaceholders(command: string): string {
  return command
    .replace(/(?<=[\w.])\\(?=\w{2})/g, "/")
    .replace(MARKED, UNKNOWN)
    .replace(
      WORD,
      (word) =>
        (ASKS_FOR_A_VALUE.test(word) && !word.startsWith("-")) || (isMachinePath(word) && !word.includes(":"))
          ? UNKNOWN
          : word,
    )
    .replace(CAPITALS, UNKNOWN)
    .replace(
      OPTION,
      (given, option, joint, value) => standsForAValue(option, value) ? option + joint + UNKNOWN : given,
    );
}

/** As in `--arch ARCH`, `--model model_name`, `--mode train|test` and `--set {a,b}`. */
function standsForAValue(option: string, value: string): boolean {
  const name = option.replace(/^-+/, "").replaceAll("-", "_").toLowerCase();
  if (value === name.toUpperCase() || value.toLowerCase().replace(/_(?:name|path|dir|id|type)$/, "_") === `${name}_`) {
    return true;
  }
  const takesPath = /dir|path|out|data(?!set)|save|log|root|file|folder|model|conf/.test(name);
  return /^\{[^{}]+\}$|^[\w.-]+(?:\|[\w.-]+)+$/.test(value) || (!takesPath && /^[\w-]+(?:\/[\w-]+)+$/.test(value));
}
