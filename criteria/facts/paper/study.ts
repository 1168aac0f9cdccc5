import type { PaperText, Sentence } from "./text.ts";

/** What kind of study a paper reports, with the sentences that show it. It decides which criteria apply. */
export interface PaperStudy {
  trainsModel: readonly Sentence[];
  participants: readonly Sentence[];
  /** Interviews, or the coding of material into themes. */
  qualitative: readonly Sentence[];
  promptsModel: readonly Sentence[];
}

export function profilePaper(text: PaperText): PaperStudy {
  return {
    trainsModel: text.find(/\bwe (?:\w+ )?(?:train|fine-?tune)/i),
    participants: text.find(/\bwe (?:\w+ )?(?:recruited|surveyed|interviewed)\b/i),
    qualitative: text.find(/\b(?:thematic analysis|open coding|semi-structured interviews)\b/i),
    promptsModel: text.find(/\bwe (?:\w+ )?prompt(?:ed)?\b/i),
  };
}
