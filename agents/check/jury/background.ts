/** Fits a dossier's background into the room that a prompt has for it. */
import type { Background, Piece } from "../../../core/model/jury.ts";
import { inertLine, quoted } from "./untrusted.ts";

/** The rules that all criteria share, of which a judge can make use only with this much to see. */
const PREFACE =
  `More of the submission follows. It has no numbers to cite. The scan only matches words and names, so where \
this shows what is asked, go by it and by the criterion's own terms. The workflow is the authors' own code that the docs \
offer, with all that it calls. Judge a link by its form and by what is said of it.`;

/** Each part gets its share of the characters, and what a short one leaves over goes to the others. */
export function backgroundText(parts: readonly Background[], characters: number): string[] {
  const shareOf = ({ share = 1 }: Background): number => share;
  const need = (part: Background): number => lengthOf(part.pieces) / shareOf(part);
  const chosen = new Map<Background, Set<Piece>>();
  let shares = parts.reduce((sum, part) => sum + shareOf(part), 0);
  for (const part of parts.toSorted((a, b) => need(a) - need(b))) {
    const pieces = heaviest(part.pieces, characters * shareOf(part) / shares);
    chosen.set(part, new Set(pieces));
    characters -= lengthOf(pieces);
    shares -= shareOf(part);
  }
  const texts = parts.flatMap((part) => {
    const shown = part.pieces.filter((piece) => chosen.get(part)!.has(piece));
    if (shown.length === 0) return [];
    const left = part.pieces.length - shown.length + (part.omitted ?? 0);
    const lines = shown.flatMap(({ source, text }, at) =>
      source && source !== shown[at - 1]?.source ? [`From ${inertLine(source)}:`, quoted(text)] : [quoted(text)]
    );
    return [[`${part.title}${left > 0 ? ` (${left} more parts are left out)` : ""}:`, ...lines].join("\n")];
  });
  return texts.length > 0 ? [PREFACE, ...texts] : [];
}

function heaviest(pieces: readonly Piece[], room: number): Piece[] {
  return pieces.toSorted((a, b) => b.weight - a.weight).filter(({ text }) =>
    text.length <= room && (room -= text.length) >= 0
  );
}

function lengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { text }) => sum + text.length, 0);
}
