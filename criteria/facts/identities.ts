/** Finds what would tell a double-blind reviewer who the authors are. */
import type { Unread } from "../../core/package/unread.ts";
import type { PaperPlace } from "../../core/paper/excerpt.ts";
import { findEmails } from "../../core/sensitive/personal.ts";
import { accountsOf, authorsOf, creditedIn, describesPackage, isBibtex, namesIn } from "./authors.ts";
import type { Facts } from "./facts.ts";
import { unreadAmong } from "./gaps.ts";
import type { PaperFacts } from "./paper/paper.ts";
import { LICENCE_NAME } from "./roles.ts";
import { byDepth, type Entry, type Place } from "./tree.ts";
import { wordSet } from "../../core/package/names.ts";
import { escapePattern } from "./words.ts";

export type GiveawayKind = "name" | "email address" | "home path" | "account";

/** Its line is cited, and its text is never kept. */
export type Giveaway = (Place | PaperPlace) & { kind: GiveawayKind };

/** A longer line is searched in pieces that overlap, so that a word far away does not excuse a name. */
const PIECE = 600;
const OVERLAP = 100;
/** Of the known names and accounts, which are sought on every line. Each credit is found whatever their number. */
const MAX_AUTHORS = 500;
const METADATA_NAME =
  /^[\s"-]*(?:family-names|given-names|familyName|givenName|orcid)"?: *"?(?!TODO|[Aa]nonym)[\w\p{L}]|\bperson\( ?(?:given ?= ?)?"\p{Lu}|orcid\.org\/\d{4}/u;
/** Whoever holds the copyright of the whole, be it a university or a firm. */
const HOLDER = /^\W{0,6}copyright (?:\(c\) |© )?\d{4}[\d ,–-]{0,20}\p{L}/iu;
const NO_HOLDER =
  /anonym|free software|creative commons|apache software|authors?\b|contributors|holder|owner|your name/i;
const HOME = /(?:\/home|\/Users|\b[A-Z]:[\\/]{1,2}Users)[\\/]{1,2}([\p{L}][\p{L}\d._-]{1,30})/u;
const NOBODY = wordSet(
  `user username users me you your yourname your_name your-name yourusername your_username name anonymous anon xxx
  runner jovyan ubuntu root vagrant docker rstudio admin administrator public shared app ec2-user linuxbrew conda travis
  artifact reviewer test default`,
);
/** A file that opens so came from another project. */
const BORROWED =
  /\blicensed (?:to|under)\b|\b(?:adapted|copied|taken|derived|borrowed|modified) from\b|general public license|permission is hereby granted|redistribution and use|SPDX-/i;
const ON_OTHERS =
  /\b(?:request(?:ing)? (?:access|permissions?)|apply for access|thanks? to|courtesy of|provided by|(?:available|obtained) from|confidential)\b|anonym/i;

/** What is known to belong to the authors. */
interface Known {
  names?: RegExp;
  /** Family names, which addresses are made of. */
  families?: RegExp;
  accounts?: RegExp;
}

/** In the authors' own docs, code, settings and logs. Data are no-personal-data's matter. */
export function giveawaysIn(facts: Facts): { giveaways: Giveaway[]; unread: Unread[] } {
  const { tree, docs, paper } = facts;
  const isRead = new Set(docs.all.map(({ entry }) => entry));
  // Papers in subfolders are as a rule the ones that were studied or cited.
  const own = tree.entries.filter((entry) =>
    /^(?:code|settings)$/.test(entry.role) || isRead.has(entry) || entry.file.setAside === "log" ||
    (entry.role === "doc" && entry.file.form === "text") ||
    (entry.role === "other" && (LICENCE_NAME.test(entry.name) || entry.ending === "tex")) ||
    (entry.folder === "" && /^(?:doc|paper)$/.test(entry.role))
  );
  const entries = [...new Set([...docs.readmes.map(({ entry }) => entry), ...own.sort(byDepth)])];
  const byline = paper ? namesOnPaper(paper) : [];
  const names = [...byline.map(({ name }) => name), ...authorsOf(facts)].slice(0, MAX_AUTHORS);
  const known: Known = {
    names: patternOf(names, ""),
    families: patternOf(
      names.map((name) => name.split(/,| (?=\S+$)/).at(name.includes(",") ? 0 : -1)!).filter(({ length }) =>
        length > 3
      ),
      "i",
    ),
    accounts: patternOf(
      accountsOf(tree, docs).slice(0, MAX_AUTHORS).flatMap((
        name,
      ) => [`.com/${name}`, `.com:${name}`, `${name}.github.io`]),
      "i",
    ),
  };
  const giveaways = [
    ...entries.flatMap((entry) => giveawaysOf(entry, tree.lines(entry), known)),
    ...paper ? giveawaysOnPaper(paper, byline) : [],
  ]
    .map((giveaway) => ({
      ...giveaway,
      private: true,
      note: `has ${giveaway.kind === "name" || giveaway.kind === "home path" ? "a" : "an"} ${giveaway.kind}`,
    }));
  return { giveaways, unread: unreadAmong(tree, entries) };
}

function patternOf(texts: readonly string[], flags: string): RegExp | undefined {
  return texts.length > 0 ? new RegExp(texts.map(escapePattern).join("|"), flags) : undefined;
}

function giveawaysOf(entry: Entry, lines: readonly string[], known: Known): Giveaway[] {
  const isBorrowed = entry.role === "aside" ||
    (entry.role === "code" && lines.slice(0, 30).some((line) => BORROWED.test(line)));
  return lines.flatMap((line, index) => {
    const kinds = new Set<GiveawayKind>();
    for (let at = 0; at === 0 || at + OVERLAP < line.length; at += PIECE - OVERLAP) {
      for (const kind of kindsIn(line.slice(at, at + PIECE), entry, known, isBorrowed)) kinds.add(kind);
    }
    return [...kinds].map((kind): Giveaway => ({ entry, line: index + 1, kind }));
  });
}

/** In a borrowed file, a log or a line about others, only what is known to be the authors' counts. */
function kindsIn(line: string, entry: Entry, known: Known, isBorrowed: boolean): GiveawayKind[] {
  const isOwn = !isBorrowed && !ON_OTHERS.test(line);
  const isCredit = (): boolean =>
    isBibtex(line) && entry.role !== "code"
      ? creditedIn(line).some((name) => known.names?.test(name))
      : creditedIn(line).length > 0 || METADATA_NAME.test(line) ||
        (describesPackage(entry) && HOLDER.test(line) && !NO_HOLDER.test(line));
  const user = HOME.exec(line)?.[1]?.toLowerCase();
  const kinds = {
    "name": known.names?.test(line) || (isOwn && isCredit()),
    "email address": findEmails(line).some(({ start, end }) => isOwn || known.families?.test(line.slice(start, end))),
    "home path": user !== undefined && !NOBODY.has(user),
    "account": known.accounts?.test(line) ||
      (describesPackage(entry) && /^\s*(?:repository-code|BugReports):(?!.*anon)/i.test(line)),
  };
  return (Object.keys(kinds) as GiveawayKind[]).filter((kind) => kinds[kind]);
}

function giveawaysOnPaper({ text, links }: PaperFacts, byline: readonly { place: PaperPlace }[]): Giveaway[] {
  const addresses = text.sentences.filter(({ text, block }) =>
    block.part !== "appendix" && findEmails(text).length > 0
  );
  const repositories = links.filter(({ role, url }) =>
    role === "artifact" && /git(?:hub|lab)\.(?:com|io)/.test(url) && !/anon/i.test(url)
  );
  return [
    ...byline.slice(0, 1).map(({ place }): Giveaway => ({ ...place, kind: "name" })),
    ...addresses.map(({ block, start, end }): Giveaway => ({ block, start, end, kind: "email address" })),
    ...repositories.map(({ mention: { block, start, end } }): Giveaway => ({ block, start, end, kind: "account" })),
  ];
}

/** The names between a paper's title and its abstract. */
function namesOnPaper({ text }: PaperFacts): { name: string; place: PaperPlace }[] {
  const firstOfBody = text.sentences.findIndex(({ block }) => block.part !== "front");
  const front = text.sentences.slice(0, Math.min(Math.max(firstOfBody, 0), 30)).filter(({ block }) =>
    block.kind !== "title"
  );
  if (front.some((sentence) => /anonym/i.test(sentence.text))) return [];
  return front.flatMap(({ text, block, start, end }) =>
    namesIn(text.split(/universit|department|institut/i)[0]!).filter((name) => !/\b(?:labs?|new|san)\b/i.test(name))
      .map((name) => ({ name, place: { block, start, end } }))
  );
}
