import type { Choice } from "../../core/model/verdict.ts";

/**
 * A known-answer case about an invented package or paper. The cases and their answers are model-labelled. No detector may be
 * tuned on them, and no prompt may quote them.
 */
export interface Draft {
  criterion: string;
  name: string;
  /** What a rule that matches words and names would conclude, and its reason. A juror sees the reason. */
  lean: Choice;
  reason: string;
  /** A path and its lines. A path alone is a file whose content is not shown. */
  excerpts: [path: string, ...lines: string[]][];
  answer: Choice;
  /** Why that is the answer. Never shown to a juror. */
  because: string;
}
