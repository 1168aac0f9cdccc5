/**
 * Where a vote on a passage may overrule the rules. On the tuning packages it spoiled more verdicts than it corrected
 * elsewhere, and for a reason that no better juror would mend: one passage is not the whole answer there.
 */

/** Their criteria need most files or columns explained, and a lone sentence that words missed seldom does that. */
const NO_STANDS = ["field-meaning", "file-contents", "purpose"];

/** On other questions, a package whose cited sentence is weak usually meets the criterion by a script or a file. */
const YES_MAY_FALL = ["run-time", "hardware", "result-source"];

export function mayOverrule(question: string, byWords: boolean): boolean {
  return byWords ? YES_MAY_FALL.includes(question) : !NO_STANDS.includes(question);
}

/** The rules' yes is seldom wrong, so the classifier votes against it only below this probability. */
export const THRESHOLD_AGAINST_YES = 0.1;
