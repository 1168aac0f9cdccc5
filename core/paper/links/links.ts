import { mask } from "../../sensitive/masking.ts";
import { markAt } from "../marks.ts";
import { sentenceSpans } from "../sentences.ts";
import type { Paper, PaperLink } from "../types.ts";
import { addressKey } from "./addresses.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { identityOf, OWN, ownershipOf } from "./ownership.ts";

export interface WeighedLink extends PaperLink {
  weight: number;
  /** The one that says most for it. */
  mention: Mention;
}

const CONTEXT_LENGTH = 300;
/** Room around the context, so that a secret which reaches into it is still seen whole. */
const MASKED_LENGTH = 1000;

/** Each address once: the authors' own first, the likeliest package at the top, and then the rest in the paper's order. */
export function weighLinks(paper: Paper): WeighedLink[] {
  const identity = identityOf(paper);
  const links = [...Map.groupBy(mentionsIn(paper.blocks), ({ url }) => addressKey(url)).values()].map((mentions) => {
    const [best] = mentions.map((mention) => ({ mention, weight: ownershipOf(mention, identity) }))
      .sort((a, b) => b.weight - a.weight);
    const { mention, weight } = best!;
    return {
      url: mention.url,
      role: weight >= OWN ? "artifact" as const : "other" as const,
      page: markAt(mention.block.marks, mention.start)?.page ?? null,
      context: contextOf(mention),
      weight: weight + (mentions.length > 1 ? 0.5 : 0),
      mention,
    };
  });
  const own = links.filter(({ role }) => role === "artifact").sort((a, b) => b.weight - a.weight);
  // A link to a file in a repository that is linked as a whole says nothing new.
  const keys = new Set(own.map(({ url }) => addressKey(url)));
  const isInside = ({ url }: WeighedLink): boolean =>
    addressKey(url).matchAll(/\//g).some(({ input, index }) => keys.has(input.slice(0, index)));
  return [
    ...own.filter((link) => !isInside(link)),
    ...own.filter(isInside),
    ...links.filter(({ role }) => role === "other"),
  ];
}

export function linksOf(paper: Paper): PaperLink[] {
  return weighLinks(paper).map(({ url, role, page, context }) => ({ url, role, page, context }));
}

function contextOf({ block, start, end, callers: [caller] }: Mention): string {
  const text = mask(block.text.slice(Math.max(0, start - MASKED_LENGTH), start));
  const from = block.kind === "reference" ? 0 : sentenceSpans(text.slice(0, -6)).at(-1)?.start;
  const own = text.slice(from).slice(-CONTEXT_LENGTH);
  const after = /^[^.]{0,80}\.?/.exec(mask(block.text.slice(end, end + MASKED_LENGTH)))![0];
  const calling = caller ? `${mask(caller.sentence).trim().slice(0, CONTEXT_LENGTH)} … ` : "";
  return (calling + own + mask(block.text.slice(start, end)) + after).trim();
}
