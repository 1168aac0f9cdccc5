/** Finds what would tell a double-blind reviewer who the authors are. */
import type { PaperPlace } from "../../core/paper/excerpt.ts";
import { findEmails } from "../../core/sensitive/personal.ts";
import type { Facts } from "./facts.ts";
import type { PaperFacts } from "./paper/paper.ts";
import { LICENCE_NAME } from "./roles.ts";
import { byDepth, type Entry, type Place } from "./tree.ts";
import { escapePattern, wordSet } from "./words.ts";

export type GiveawayKind = "name" | "email address" | "home path" | "account";

/** Its line is cited, and its text is never kept. */
export type Giveaway = (Place | PaperPlace) & { kind: GiveawayKind };

const MOST_FILES = 1500;
const MOST_LINES = 3000;
const LINE_LENGTH = 600;
const PER_FILE_AND_KIND = 3;
const PERSON = "\\p{Lu}[\\p{Ll}-]{1,20}(?: \\p{Lu}\\.){0,2}(?: (?:van|von|de|der|da|di))? \\p{Lu}[\\p{L}-]{1,24}";
const CREDIT = new RegExp(
  "(?:[Cc]opyright|©|\\([Cc]\\))(?: \\([Cc]\\)| ©)?[ \\d,–-]{0,30}(?:by )?" +
    `|(?:\\b|_)(?:[Aa]uthors?|[Mm]aintainers?|[Cc]ontacts?|(?:[Ww]ritten|[Cc]reated|[Dd]eveloped) by)_{0,2}[*"']{0,2}(?: ?[:=]| )[ {["'*]{0,6}`,
  "gu",
);
const NAMED = new RegExp(`^(?:${PERSON}|\\p{Lu}[\\p{Ll}-]{1,20}, \\p{Lu}\\p{Ll}{1,20})`, "u");
const METADATA_NAME =
  /^[\s"-]*(?:family-names|given-names|familyName|givenName|orcid)"?: *"?[\w\p{L}]|\bperson\( ?(?:given ?= ?)?"\p{Lu}|orcid\.org\/\d{4}/u;
const HOME = /(?:\/home|\/Users|\b[A-Z]:[\\/]{1,2}Users)[\\/]{1,2}([\p{L}][\p{L}\d._-]{1,30})/u;
const NOBODY = wordSet(
  `user username users me you your yourname your_name your-name name anonymous anon xxx runner jovyan
  ubuntu root vagrant docker rstudio admin administrator public shared app ec2-user linuxbrew conda travis artifact
  reviewer test default`,
);
const NO_PERSON =
  /anonym|redacted|blind|\b(?:the|all|free|software|foundation|inc|llc|ltd|corp\w*|google|microsoft|facebook|meta|nvidia|team|authors?|owner|holder|name|licen[cs]e|notice|rights|project|contributors|information|guide|and)\b/i;

/** In the authors' own docs, code and settings. Data are no-personal-data's matter. */
export function giveawaysIn({ tree, docs, paper }: Facts): Giveaway[] {
  const own = tree.entries.filter(({ role, name }) =>
    /^(?:doc|code|settings)$/.test(role) || (role === "other" && LICENCE_NAME.test(name))
  );
  const entries = [...new Set([...docs.readmes.map(({ entry }) => entry), ...own.sort(byDepth)])].slice(0, MOST_FILES);
  const byline = paper ? namesOnPaper(paper) : [];
  const known = byline.length > 0 ? new RegExp(byline.map(({ name }) => escapePattern(name)).join("|")) : undefined;
  const ownRepository =
    paper?.links.filter(({ role, url }) =>
      role === "artifact" && /git(?:hub|lab)\.(?:com|io)/.test(url) && !/anon/i.test(url)
    ) ?? [];
  return [
    ...entries.flatMap((entry) => giveawaysOf(entry, tree.lines(entry), known)),
    ...byline.slice(0, 1).map(({ place }): Giveaway => ({ ...place, kind: "name" })),
    ...paper?.text.sentences.filter(({ text, block }) => block.part !== "appendix" && findEmails(text).length > 0)
      .slice(0, 1)
      .map(({ block, start, end }): Giveaway => ({ block, start, end, kind: "email address" })) ?? [],
    ...ownRepository.map(({ mention: { block, start, end } }): Giveaway => ({ block, start, end, kind: "account" })),
  ].map((giveaway) => ({
    ...giveaway,
    private: true,
    note: `has ${giveaway.kind === "name" || giveaway.kind === "home path" ? "a" : "an"} ${giveaway.kind}`,
  }));
}

function giveawaysOf(entry: Entry, lines: readonly string[], known: RegExp | undefined): Giveaway[] {
  const found = lines.slice(0, MOST_LINES).flatMap((line, index) =>
    kindsIn(line.slice(0, LINE_LENGTH), known).map((kind): Giveaway => ({ entry, line: index + 1, kind }))
  );
  return [...Map.groupBy(found, ({ kind }) => kind).values()].flatMap((alike) => alike.slice(0, PER_FILE_AND_KIND));
}

function kindsIn(line: string, known: RegExp | undefined): GiveawayKind[] {
  const isCredited = [...line.matchAll(CREDIT)].some(({ 0: lead, index }) => {
    const name = NAMED.exec(line.slice(index + lead.length))?.[0];
    return name !== undefined && !NO_PERSON.test(name);
  });
  const user = HOME.exec(line)?.[1]?.toLowerCase();
  const kinds = {
    "name": isCredited || (METADATA_NAME.test(line) && !/anonym/i.test(line)) || known?.test(line),
    "email address": findEmails(line).length > 0 && !/anonym/i.test(line),
    "home path": user !== undefined && !NOBODY.has(user),
    "account": /\bgit clone\b.{0,40}git(?:hub|lab)\.com[:/](?!anon)|^\s*(?:repository-code|BugReports):/i.test(line),
  };
  return (Object.keys(kinds) as GiveawayKind[]).filter((kind) => kinds[kind]);
}

/** The names between a paper's title and its abstract. */
function namesOnPaper({ text }: PaperFacts): { name: string; place: PaperPlace }[] {
  const firstOfBody = text.sentences.findIndex(({ block }) => block.part !== "front");
  const front = text.sentences.slice(0, Math.min(Math.max(firstOfBody, 0), 30)).filter(({ block }) =>
    block.kind !== "title"
  );
  if (front.some((sentence) => /anonym/i.test(sentence.text))) return [];
  const isPlace =
    /univers|institut|depart|school|college|lab|research|science|cent(?:er|re)|united|states|conference|journal|new|san/i;
  return front.flatMap(({ text, block, start, end }) =>
    (text.split(/universit|department|institut/i)[0]!.match(new RegExp(PERSON, "gu")) ?? [])
      .filter((name) => !NO_PERSON.test(name) && !isPlace.test(name)).map((name) => ({
        name,
        place: { block, start, end },
      }))
  );
}
