/** Learns who a package's authors are, from the places where it speaks of itself. */
import type { Docs } from "./docs/docs.ts";
import type { Facts } from "./facts.ts";
import { LICENCE_NAME } from "./roles.ts";
import type { Entry, Tree } from "./tree.ts";
import { spacedWords } from "../../core/package/names.ts";

const PERSON =
  "\\p{Lu}[\\p{L}-]{1,20}(?: \\p{Lu}\\.){0,2}(?: (?:van|von|de|der|da|di|Le|De|Van))? \\p{Lu}[\\p{L}-]{1,24}";
const NO_PERSON =
  /anonym|redacted|blind|\b(?:the|all|free|software|foundation|inc|llc|ltd|corp\w*|team|authors?|owner|holder|name|licen[cs]e|notice|rights|project|contributors|information|guide|and|one|two|doe|universit\w+|institut\w+|department|school|college|research|science|cent(?:er|re)|conference|journal|united|corresponding)\b/i;

const CREDIT = new RegExp(
  "(?:[Cc]opyright|©|\\([Cc]\\))(?: \\([Cc]\\)| ©)?[ \\d,–-]{0,30}(?:by )?" +
    `|(?:\\b|_)(?:[Aa]uthors?|[Mm]aintainers?|[Cc]ontacts?)_{0,2}[*"']{0,2}(?: ?[:={]| )[ {["'*]{0,6}(?:name ?= ?")?` +
    // Further into a line, these words credit the maker of a command or a dataset.
    "|^[^\\p{L}]{0,12}(?:[Ww]ritten|[Cc]reated|[Dd]eveloped) by:? ",
  "gu",
);
const FULL_NAME = new RegExp(`(?<!\\p{L})${PERSON}`, "gu");
const LEADING_NAME = new RegExp(`^(?:${PERSON}|\\p{Lu}[\\p{L}-]{1,20}, \\p{Lu}\\p{Ll}{1,20})`, "u");
const BIBTEX_AUTHORS = /^\s*author\s*=\s*\{/i;
const SELF_DESCRIPTION =
  /^(?:citation|authors|contact|contributors|description$|setup\.(?:py|cfg)|pyproject|codemeta|\.zenodo|cargo\.toml|package\.json)/i;
const ON_OTHERS = /acknowledg|related|third|credits|thanks|dataset|data sources?|dependenc|baseline|references/i;
const ON_AUTHORS = /^\W*(?:authors?|contributors|maintainers|contacts?|team|investigators)\W*$/i;
const REPOSITORY =
  /git(?:hub|lab)\.com[:/](?<account>[\w-]{1,40})\/(?<name>[\w.-]{1,100})(?:\/(?:-\/)?(?:blob|tree|raw)\/[\w.-]{1,50}\/(?<path>[^\s)"'#>]{1,200}))?/;
const OF_A_PAPER = /replicat|artifact|artefact|supplement|reproduc/i;

/** The names that follow a credit on a line: a copyright, `author =`, "Written by". */
export function creditedIn(line: string): string[] {
  for (const { 0: lead, index } of line.matchAll(CREDIT)) {
    const rest = line.slice(index + lead.length);
    const first = LEADING_NAME.exec(rest)?.[0];
    if (first === undefined || NO_PERSON.test(first)) continue;
    // BibTeX puts the family name first.
    const listed = BIBTEX_AUTHORS.test(line)
      ? rest.split(" and ").map((name) => name.split(",").reverse().join(" ").trim().replaceAll("}", "")).join(";")
      : rest;
    return [first, ...namesIn(listed)];
  }
  return [];
}

export function namesIn(text: string): string[] {
  return (text.match(FULL_NAME) ?? []).filter((name) => !NO_PERSON.test(name) && name !== name.toUpperCase());
}

function isOnOthers(heading: string): boolean {
  return ON_OTHERS.test(heading) && !/\b(?:cit(?:e|ing|ation)|this|our)\b/i.test(heading);
}

export function isBibtex(line: string): boolean {
  return BIBTEX_AUTHORS.test(line);
}

export function describesPackage({ folder, name }: Entry): boolean {
  return folder === "" && (SELF_DESCRIPTION.test(name) || LICENCE_NAME.test(name));
}

/** Those whom the licence, the metadata and the README credit. A README's later BibTeX entries cite other work. */
export function authorsOf({ tree, docs }: Facts): string[] {
  const inMetadata = tree.entries.filter(describesPackage)
    .flatMap((entry) => tree.lines(entry).slice(0, 100).flatMap((line) => creditedIn(line.slice(0, 600))));
  const inReadmes = docs.readmes.flatMap(({ passages }) => {
    const own = passages.filter(({ heading }) => !isOnOthers(heading));
    const citation = own.find(({ text }) => isBibtex(text));
    return own.flatMap((passage) => {
      const text = passage.text.slice(0, 600);
      if (isBibtex(text)) return passage === citation ? creditedIn(text) : [];
      const isListed = ON_AUTHORS.test(passage.heading) && passage.kind !== "heading";
      return isListed ? namesIn(text.split(/ [(–-]/, 1)[0]!) : creditedIn(text);
    });
  });
  return [...new Set([...inMetadata, ...inReadmes])];
}

/** The accounts that host this package, told by a link to one of its own files, or by what the README says to clone. */
export function accountsOf(tree: Tree, docs: Docs): string[] {
  const title = spacedWords(docs.readmes[0]?.passages[0]?.text.slice(0, 200) ?? "");
  const clones = new Set(
    docs.find(/\bclone\b.{0,60}?git(?:hub|lab)\.com/, { code: true, within: docs.readmes }).map(({ passage }) =>
      passage
    ),
  );
  const own = docs.find(REPOSITORY, { code: true, within: docs.readmes }).filter(({ match, sentence, passage }) => {
    const { name, path } = match.groups as { name: string; path?: string };
    if (isOnOthers(passage.heading)) return false;
    if (path) return tree.has(path) && !/^(?:readme|licen[cs]e|docs?$|src$|data$|requirements)/i.test(path);

    const isTitled = ` ${title} `.includes(` ${spacedWords(name.replace(/\.git$/, ""))} `);
    const isCalledThis = /\b(?:clone|download|fork) (?:this|the|our) repo/i.test(
      `${passage.lead?.text.slice(-200)} ${sentence}`,
    );
    return OF_A_PAPER.test(name) || (clones.has(passage) && (isTitled || isCalledThis)) ||
      /\[(?:\w+ )?this repo/i.test(sentence);
  });
  return [...new Set(own.map(({ match }) => match.groups!.account!))].filter((account) =>
    !/anon/i.test(account) && !OF_A_PAPER.test(account)
  );
}
