/** What a column's heading says that it holds. */

export type Role = "id" | "title" | "source" | "paper" | "withdrawn" | "status" | "ignored";

/** In the order in which they are tried. "Paper" and "Submission" head numbers as well as files. */
const HEADINGS: readonly (readonly [Role, RegExp])[] = [
  [
    "ignored",
    /\b(?:authors?|e ?mails?|contacts?|(?:first|last|given|family) name|affiliation|orcid|person|reviewers?|abstract|keywords|web page|home ?page|comments?|notes?|remarks?)\b/,
  ],
  ["id", /^(?:(?:paper|submission|artifact|artefact|manuscript|package|ms) ?)?(?:#|p?id|no|nr|num|number|nummer|key)$/],
  ["title", /^(?:(?:paper|submission|artifact|artefact|manuscript) )?(?:title|titel|titre|t[ií]tulo)\b/],
  ["withdrawn", /^(?:is )?(?:deleted|withdrawn)$/],
  ["status", /^(?:(?:paper|submission) )?(?:status|state|decision)$/],
  [
    "paper",
    /^(?:(?:url|link|path|doi) (?:to|of) (?:the )?)?(?:(?:accepted|submitted|final|full) )?(?:paper|pdf|submission|manuscript|article|preprint|arxiv|version|camera ready)(?: (?:pdf|url|link|file|path|doi))?$/,
  ],
  [
    "ignored",
    /\b(?:description|instructions|requirements|dependencies|hardware|licen[cs]e|badges?|appendix|video|password)\b/,
  ],
  [
    "source",
    /\b(?:art[ie]fa[ck]ts?|urls?|links?|dois?|repo|repository|repositories|sources?|packages?|archive|paths?|folder|files?|code|data(?:set)?|address|location|zenodo|github|supplement\w*|materials?)\b/,
  ],
];
/** Who a field is for, or from, says nothing of what it holds: "Artifact link for reviewers". */
const AUDIENCE =
  / (?:for|from|(?:visible|available|shown) to|(?:provided|given|supplied) by|shared with) (?:the )?(?:\w+ )?(?:reviewers?|authors?|evaluators?|committee)\b.*|^(?:reviewers?|authors?)(?: s)? (?=(?:\w+ )?(?:art[ie]fact|repository|code|data)\b)/;
const MAX_HEADING_LENGTH = 200;

/** The same for `Paper ID`, `paper_id` and `PaperID`. */
export function plainHeading(heading: string): string {
  return heading.slice(0, MAX_HEADING_LENGTH).replace(/([a-z])([A-Z][a-zA-Z])/g, "$1 $2").toLowerCase()
    .replace("git hub", "github").replace("ar xiv", "arxiv").replace(/[^\p{L}\d#]+/gu, " ").trim();
}

export function columnRoleOf(heading: string): Role | undefined {
  // A form's field may explain itself: "Artifact URL (visible to reviewers)".
  const plain = plainHeading(heading.slice(0, MAX_HEADING_LENGTH).replace(/(?<=.)\([^()]*\)/g, ""));
  const subject = plain.replace(AUDIENCE, "");
  return HEADINGS.find(([, pattern]) => pattern.test(subject))?.[0];
}

/** A spreadsheet's name for a column: A to Z, then AA. */
export function letterOf(index: number): string {
  return (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + index % 26);
}
