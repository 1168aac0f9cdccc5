import type { PaperFacts } from "./paper.ts";
import type { Sentence } from "./text.ts";

/** What kind of study a paper reports, with the sentences that show it. It labels the report and switches packs on. */
export interface PaperStudy {
  trainsModel: readonly Sentence[];
  participants: readonly Sentence[];
  /** Interviews, or the coding of material into themes. */
  qualitative: readonly Sentence[];
  promptsModel: readonly Sentence[];
}

export function profilePaper({ learning, people, languageModels }: Omit<PaperFacts, "study">): PaperStudy {
  return {
    trainsModel: learning.trains,
    participants: people.participants,
    qualitative: people.qualitative,
    promptsModel: languageModels.uses,
  };
}
