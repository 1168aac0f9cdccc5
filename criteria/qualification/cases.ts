import type { Scope } from "../../core/model/criterion.ts";
import type { Excerpt } from "../../core/model/finding.ts";
import { compareText, sha256Hex } from "../../core/system/hash.ts";
import type { Dossier } from "../../core/model/jury.ts";
import type { Choice } from "../../core/model/verdict.ts";
import { CRITERIA } from "../catalogue.ts";
import { CODE_CASES } from "./code.ts";
import { DATA_CASES } from "./data.ts";
import { DOCUMENTATION_CASES } from "./documentation.ts";
import type { Draft } from "./draft.ts";
import { PAPER_CASES } from "./paper.ts";
import { RESULTS_CASES } from "./results.ts";

export interface QualificationCase {
  id: string;
  dossier: Dossier;
  answer: Choice;
}

/** Judging a paper's sentences is another skill than judging a package's files, so each has its own examination. */
export const QUALIFICATION_CASES: Record<Scope, readonly QualificationCase[]> = {
  artifact: ordered([...DATA_CASES, ...DOCUMENTATION_CASES, ...RESULTS_CASES, ...CODE_CASES]),
  paper: ordered(PAPER_CASES),
};

/**
 * In the order of asking. The cases with a wrong lean come first, since a model that mends too few of them cannot
 * qualify and is spared the rest. Within each part a hash mixes the criteria and the answers.
 */
function ordered(drafts: Draft[]): QualificationCase[] {
  return drafts.map(caseOf).sort((a, b) =>
    leanIsRight(a) - leanIsRight(b) || compareText(sha256Hex(a.id), sha256Hex(b.id))
  );
}

function leanIsRight({ dossier, answer }: QualificationCase): number {
  return Number(dossier.finding.lean === answer);
}

function caseOf({ criterion: id, name, lean, reason, excerpts, answer }: Draft): QualificationCase {
  const criterion = CRITERIA.find((criterion) => criterion.id === id);
  if (!criterion) throw new Error(`The qualification case ${name} is about ${id}, which is no criterion`);
  const finding = {
    criterion: id,
    lean,
    settled: false,
    headline: reason,
    reason,
    suggestion: null,
    excerpts: excerpts.map(excerptOf),
    blocks: false,
  };
  return { id: `${id}/${name}`, dossier: { criterion, finding }, answer };
}

function excerptOf([path, ...lines]: Draft["excerpts"][number]): Excerpt {
  const context = lines.join("\n");
  const place = lines.length > 0 ? { start_line: 1, end_line: lines.length, quote: lines[0], context } : {};
  return { path, sha256: sha256Hex(context), ...place };
}
