/** Requirements as pip reads them: PEP 508, and the options, paths and addresses of a requirements file. */
import { validRange } from "@renovatebot/pep440";
import { normalName } from "../dependencies/declared.ts";
import type { Entry, Place, Tree } from "../tree.ts";

/** One line of a list, without its comment. */
export interface Listed extends Place {
  text: string;
}

export type Requirement =
  | { form: "option"; option: string; value: string }
  | { form: "location"; name?: string; location: string }
  | { form: "named"; name: string; range: string; hasMarker: boolean }
  /** Releases of pip before 24.1 let a `legacy` version pass. */
  | { form: "invalid"; isLegacy: boolean };

const MAX_LINES = 2000;
const MAX_LENGTH = 1000;
const NAMED = /^([a-z\d](?:[\w.-]*[a-z\d])?) ?(?:\[[\w ,.-]*\] ?)?(?![\w.-])(.*)/i;
const LEGACY_RANGE = /^(?:[<>]=?|[=!~]==?) ?[^\s,;)]+(?: ?, ?(?:[<>]=?|[=!~]==?) ?[^\s,;)]+)*$/;
const LOCATION =
  /^(?:[a-z][a-z\d+]*:\/\/|file:|git\+|git@|[./~]|[a-z]:[\\/]|[\w.-]+[/\\]|[^\s=]+\.(?:whl|tar\.gz|zip)$)/i;

export function linesOf(entry: Entry, tree: Tree): Listed[] {
  const listed: Listed[] = [];
  let goesOn = false;
  for (const [index, line] of tree.linesUpTo(MAX_LINES, entry).entries()) {
    const text = line.slice(0, MAX_LENGTH).replace(/(?:^|\s)#.*/, "").trim();
    const part = text.replace(/\\$/, "");
    if (goesOn) listed.at(-1)!.text = `${listed.at(-1)!.text} ${part}`.slice(0, MAX_LENGTH);
    else if (text) listed.push({ entry, line: index + 1, text: part });
    goesOn = part !== text;
  }
  return listed;
}

export function requirementOf(line: string): Requirement {
  const text = line.slice(0, MAX_LENGTH).replace(/\s+/g, " ").trim();
  const [, option, value = ""] = /^(--[\w-]+|-\w?)[ =]?(.*)/.exec(text) ?? [];
  if (option === "-e" || option === "--editable") {
    return { form: "location", location: value, name: /egg=([\w.-]+)/.exec(value)?.[1] };
  }
  if (option) return { form: "option", option, value };
  const [wanted = "", marker] = text.split(" -", 1)[0]!.split(";").map((part) => part.trim());
  if (LOCATION.test(wanted) || wanted.includes("${")) return { form: "location", location: wanted };
  const [, name, rest = ""] = NAMED.exec(wanted) ?? [];
  if (!name) return { form: "invalid", isLegacy: false };
  if (rest.trimStart().startsWith("@")) return { form: "location", name, location: rest.trim().slice(1).trim() };
  const range = rest.trim().replace(/^\((.*)\)$/, "$1").replace(/,$/, "").trim();
  if (range && !validRange(range)) return { form: "invalid", isLegacy: LEGACY_RANGE.test(range) };
  return { form: "named", name: normalName(name), range: range.replaceAll(" ", ""), hasMarker: Boolean(marker) };
}

/** The one version that a range allows. */
export function pinOf(range: string): string | undefined {
  return /^===?([^,*]+)$/.exec(range)?.[1];
}
