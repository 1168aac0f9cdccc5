import type { Passage } from "../../../../core/model/question.ts";

export type Wording = Pick<Passage, "heading" | "context" | "text">;

/** What is embedded of a passage. */
export function embeddingText({ text }: Wording): string {
  return text;
}
