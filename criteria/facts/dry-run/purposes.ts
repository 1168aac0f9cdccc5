import type { Docs } from "../docs/docs.ts";
import type { Mention } from "../docs/mentions.ts";
import type { Passage } from "../docs/passages.ts";
import { depthOf, type Entry } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";

/** Why the docs give a command. Only the `route` leads to the paper's results. */
export type Purpose = "route" | "alternative" | "clean-up" | "deprecated" | "elsewhere" | "aside";

/** What a heading, or the sentence that introduces a command, says of it. The first that fits decides. */
const SIGNS: readonly { purpose: Purpose; heading: RegExp; lead?: RegExp }[] = [
  {
    purpose: "deprecated",
    heading: /\b(?:deprecated|obsolete|legacy|outdated|archived?|old|change ?log|news|updates)\b/,
    lead:
      /\b(?:deprecated|obsolete|no longer|(?:earlier|previous|older) versions? (?:\w+ ){0,3}(?:was|were|used)|(?:do not|don t|never) (?:run|use|execute))\b/,
  },
  {
    purpose: "clean-up",
    heading: /\b(?:clean(?:ing)? ?up|uninstall\w*|tear ?down)\b|^(?:\d+ )*(?:clean(?:ing)?|reset)$/,
    lead: /\bto (?:clean ?up|uninstall|remove|delete|reset)\b/,
  },
  {
    purpose: "aside",
    heading:
      /\b(?:troubleshoot\w*|faq|to ?dos?|roadmap|future work|known (?:issues|problems)|common (?:issues|errors)|for developers|development|contributing|debugging|extending|customi[sz]\w+|your own|custom|reus\w+|adding|building the doc\w*|structure|organi[sz]ation|layout)\b/,
    lead:
      /\b(?:your own|errors?|fail(?:s|ed)?|problems? with|trouble)\b|\bif you (?:see|get|encounter|run into|face)\b/,
  },
  {
    purpose: "alternative",
    heading:
      /\b(?:alternative\w*|optional\w*|not (?:needed|required|necessary)|option (?:[2-9]|[b-e])|windows|mac ?os)\b/,
    lead:
      /^(?:\d+ )?or\b|\b(?:alternative\w*|optional\w*|instead|otherwise|can also|on (?:windows|mac ?os)|if you (?:prefer|would rather|do not|don t))\b/,
  },
];
const WISH = /\b(?:if|should) you(?:['’]d| would)? (?:\w+ )?(?:want|wish|like) to ([^,`]{1,120})/i;
const REVIEWERS_AIM = /\b(?:reproduc|replicat|results?\b|paper|experiments?\b|figures?\b|tables?\b|analys[ie]s)/i;
const TIDIES =
  /^(?:(?:which|to|will) )?(?:cleans? up(?! (?:\w+ ){0,2}data)|(?:delete|remove|clear|wipe)s? (?:\w+ ){0,2}(?:temporary|intermediate|generated|caches?|outputs?|logs)\b)/;
const INSTRUCTIONS =
  /\b(?:artifact|artefact|ae|install\w*|repro\w+|replica\w+|instructions?|usage|run(?:ning)?|experiments?|getting started|quick ?start)\b/;

/** A document or a script this far down is mostly a library's, whichever folder of that name the docs mean. */
export function isDeep(entry: Entry): boolean {
  return depthOf(entry) > 3;
}

function lastSentence(text = ""): string {
  return text.slice(-400).split(/(?<=[.!?]) (?=[A-Z])/).at(-1)!;
}

/** "If you want to…" leaves a step to the reader, unless what is wanted is what a reviewer came for. */
export function isLeftToChoice({ lead, kind }: Passage, sentence: string): boolean {
  const [, wish] = WISH.exec(lastSentence(kind === "code" ? lead?.text : sentence)) ?? [];
  return wish !== undefined && !REVIEWERS_AIM.test(wish);
}

/** Whether the words right after a command say that it only deletes what a run leaves behind. */
export function saysItTidies(after: string): boolean {
  return TIDIES.test(spacedWords(after.slice(0, 100)).trim());
}

export function purposeIn({ section, lead, kind }: Passage, sentence = ""): Purpose {
  const headings = section.split(" / ").map(spacedWords);
  const introduction = kind === "code" ? lastSentence(lead?.text) : sentence;
  const words = spacedWords(introduction.replace(/`[^`]*`|https?:\S+/g, ""));
  // The docs have struck it out, or give it as the second half of "this or that".
  if (introduction.split("~~").length % 2 === 0) return "deprecated";
  const isSecondChoice = kind !== "code" && /`,? or\b[^`.]{0,60}`$/.test(introduction);
  // A long heading is the paper's title, or a claim, and its words mean something else.
  const fits = ({ heading, lead }: typeof SIGNS[number]): boolean =>
    headings.some((text) => text.length < 60 && heading.test(text)) || (lead?.test(words) ?? false);
  return SIGNS.find(fits)?.purpose ?? (isSecondChoice ? "alternative" : "route");
}

/**
 * The documents whose steps a reviewer follows: the README, the guides beside it, and those that these send the reader
 * to. Any other may be that of a library, or of a tool that the authors used once. `isNamed` is false for a README
 * that is only in a folder that they mention.
 */
export function followedDocs(
  { guides, readmes }: Docs,
  mentions: readonly Mention[],
): Map<Entry, { isNamed: boolean }> {
  const documents = guides.map(({ entry }) => entry).filter(({ role }) => role === "doc");
  const first = [
    ...readmes.map(({ entry }) => entry),
    ...documents.filter(({ folder, name }) => folder === "" && INSTRUCTIONS.test(spacedWords(name))),
  ];
  const followed = new Map(first.map((entry) => [entry, { isNamed: true }]));
  const sent = mentions.filter(({ entry, passage, sentence }) =>
    followed.has(entry) && purposeIn(passage, sentence) === "route"
  );
  const files = new Set(sent.flatMap(({ files }) => files.length === 1 ? files : []));
  const folders = new Set(mentions.filter(({ entry }) => followed.has(entry)).map(({ folder }) => folder));
  for (const entry of documents.filter((entry) => !followed.has(entry))) {
    if (files.has(entry)) followed.set(entry, { isNamed: true });
    else if (
      /^read_?me/i.test(entry.name) && (folders.has(entry.folder) || first.length === 0) && !isDeep(entry)
    ) {
      followed.set(entry, { isNamed: false });
    }
  }
  return followed;
}
