/** What a judge reads besides a finding's excerpts. It is built only for a model that judges whole criteria. */
import type { Criterion } from "../../core/model/criterion.ts";
import type { Finding } from "../../core/model/finding.ts";
import type { Background, Piece } from "../../core/model/jury.ts";
import type { Paper } from "../../core/paper/types.ts";
import { mask } from "../../core/sensitive/masking.ts";
import type { Conclusion } from "../detector.ts";
import type { Passage } from "../facts/docs/passages.ts";
import type { Facts } from "../facts/facts.ts";
import { cached } from "../facts/lookups.ts";
import { phrases } from "../facts/text/word-lists.ts";
import type { Entry, Place, Tree } from "../facts/tree.ts";
import { shorten } from "../facts/words.ts";
import { QUESTIONS } from "../questions/questions.ts";
import { focusOf } from "./focus.ts";
import { type Interest, VIEWS } from "./views.ts";

const PIECE_LENGTH = 700;
const MAX_PIECES = 300;
const MAX_LINES = 10_000;

/** Every criterion shows the same files, and masking them is most of the work. */
const maskedLines = cached(
  (tree: Tree) => cached((entry: Entry) => mask(tree.lines(entry).slice(0, MAX_LINES).join("\n")).split("\n")),
  new WeakMap(),
);

/** `places` are all that the detector found, of which the finding's excerpts are the first. */
export function backgroundOf(
  criterion: Criterion,
  finding: Finding,
  places: Conclusion["places"],
  { facts, paper }: { facts?: Facts; paper?: Paper },
): Background[] {
  const focus = focusOf(criterion);
  const asked = finding.questions?.map(({ question }) => QUESTIONS.get(question)!.cues) ?? [];
  const cues = new RegExp(phrases(focus.cues, ...asked).source, "gi");
  const score = (text: string): number => new Set(text.toLowerCase().match(cues)).size;
  const inPackage = places.filter((place): place is Place => "entry" in place);
  const parts = [listsBehind(finding, inPackage)];
  if (criterion.scope === "paper" && paper) parts.push(...ofPaper(paper, places, score));
  else if (facts) {
    const interest: Interest = {
      score,
      cited: new Set(inPackage.filter((place) => !place.private).map(({ entry }) => entry)),
      lines: maskedLines(facts.tree),
    };
    parts.push(ofDocs(facts, inPackage, interest), ...focus.views.map((view) => VIEWS[view](facts, interest)));
    // Whatever the criterion, a judge is told what a cited file holds.
    for (const view of (["scripts", "tables", "manifests"] as const).filter((view) => !focus.views.includes(view))) {
      const { pieces, ...part } = VIEWS[view](facts, interest);
      const paths = [...interest.cited].map(({ path }) => path);
      parts.push({ ...part, pieces: pieces.filter(({ text }) => paths.some((path) => text.startsWith(path))) });
    }
  }
  return parts.filter(({ pieces }) => pieces.length > 0).map(({ pieces, ...part }) => {
    const kept = new Set(pieces.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_PIECES));
    const masked = pieces.filter((piece) => kept.has(piece)).map((piece) => ({ ...piece, text: mask(piece.text) }));
    return { ...part, pieces: masked, omitted: (part.omitted ?? 0) + pieces.length - kept.size };
  });
}

function listsBehind({ problems = [], excerpts }: Finding, places: readonly Place[]): Background {
  const found = problems.length > 0
    ? problems.map(({ path, line, message, minor }) => ({ path, line, note: message + (minor ? " (minor)" : "") }))
    : places.slice(excerpts.length).map(({ entry, line, note }) => ({ path: entry.path, line, note }));
  return {
    title: problems.length > 0 ? "Each problem that the scan suspects" : "Further places that the scan counted",
    pieces: found.map(({ path, line, note = "" }, at) => ({
      text: `${path ?? ""}${line ? `:${line}` : ""} ${shorten(note, 240)}`.trim(),
      weight: -at,
    })),
  };
}

/** The README whole where it fits, and otherwise the stretches of the docs that are cited or have the most cues. */
function ofDocs({ docs }: Facts, places: readonly Place[], { score, cited, lines }: Interest): Background {
  const withheld = new Set(places.filter((place) => place.private).map(({ entry }) => entry));
  const shown = docs.all.filter((doc) =>
    (docs.guides.includes(doc) || cited.has(doc.entry)) && !withheld.has(doc.entry)
  );
  const pieces = shown.flatMap(({ entry, passages }) => {
    const citedLines = places.flatMap((place) => place.entry === entry ? [place.line ?? passages[0]?.line ?? 1] : []);
    return stretchesOf(passages).map((stretch, at): Piece => {
      const text = stretch.map(({ line, endLine }) => shorten(joined(lines(entry), line, endLine), 1500)).join("\n");
      const [first, last] = [stretch[0]!, stretch.at(-1)!];
      const isCited = citedLines.some((line) => line >= first.line && line <= last.endLine);
      const relevance = Math.min(score(text), 4) + Math.min(score(first.section), 2);
      return {
        source: entry.path,
        text,
        weight: relevance + (isCited ? 5 : 0) + (entry === docs.readme ? at === 0 ? 9 : 3 : at === 0 ? 1 : 0),
      };
    });
  });
  return bearing("The docs", pieces);
}

function bearing(title: string, all: readonly Piece[]): Background {
  const pieces = all.filter(({ weight }) => weight > 0);
  return { title, share: 4, pieces, omitted: all.length - pieces.length };
}

function joined(lines: readonly string[], first: number, last: number): string {
  return lines.slice(first - 1, last).join(" ").replace(
    /!\[[^\]]{0,80}\]\([^)]{0,400}\)/g,
    (image) => /doi|zenodo|licen/i.test(image) ? image : "",
  ).replace(/\s+/g, " ").trim();
}

/** A stretch starts at a heading, or where the one before it is full. */
function stretchesOf(passages: readonly Passage[]): Passage[][] {
  const stretches: Passage[][] = [];
  let length = Infinity;
  for (const [at, passage] of passages.entries()) {
    if (passage.line === passages[at - 1]?.line) continue;
    const follows = passages[at - 1]?.kind === "heading";
    if (!follows && (passage.kind === "heading" || length > PIECE_LENGTH)) {
      stretches.push([]);
      length = 0;
    }
    stretches.at(-1)!.push(passage);
    length += passage.text.length;
  }
  return stretches;
}

function ofPaper({ blocks }: Paper, places: Conclusion["places"], score: Interest["score"]): Background[] {
  const cited = new Set(places.flatMap((place) => "block" in place && !place.private ? [place.block] : []));
  const own = blocks.filter(({ part }) => part === "abstract" || part === "body" || part === "appendix");
  const headings = own.filter(({ kind }) => kind === "heading").map(({ text }) => shorten(text, 80));
  const pieces = own.filter(({ kind }) => kind !== "heading" && kind !== "display").map((block): Piece => ({
    source: shorten(block.section.split(" / ").at(-1)!, 80),
    text: shorten(block.text, 1500),
    weight: Math.min(score(block.text), 5) + Math.min(score(block.section), 2) +
      (cited.has(block) || block.part === "abstract" ? 6 : 0),
  }));
  return [
    { title: "The paper's headings", pieces: [{ text: shorten(headings.join(" | "), 2000), weight: 0 }] },
    bearing("The paper's paragraphs", pieces),
  ];
}
