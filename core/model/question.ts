/** Models read, and rules count: a juror answers one narrow question about one short passage, and detectors combine the answers. */

/** Whose prose a passage is from: a package's documentation, or its paper. */
export type Prose = "docs" | "paper";

export interface Question {
  id: string;
  /** The same yes-or-no question about "the passage", worded independently. */
  wordings: readonly string[];
  /** Sentences that answer yes. Passages near to them in meaning are candidates. */
  examples: readonly string[];
  /** Words and phrases that make a passage a candidate, separated by commas. `*` stands for any ending. */
  cues: string;
}

/** A sentence, a table's row or a command, as a juror reads it. Its text is masked, and none of it may be trusted. */
export interface Passage {
  /** Unique within a check, and the same whenever the same files are read. */
  id: string;
  path: string;
  line: number;
  /** The nearest heading above it, or "". */
  heading: string;
  /** What it needs to be understood, such as its table's header or the sentence that introduces a command. Often "". */
  context: string;
  text: string;
}

export interface Candidate extends Passage {
  /** What the rules answer, by its words alone. */
  byWords: boolean;
}

/** A question on which an open finding rests. */
export interface OpenQuestion {
  question: string;
  /** Where to look for further candidates, by meaning. */
  prose: Prose;
  /** Found by words, the likeliest first. There may be none. */
  candidates: Candidate[];
}

/** What the jury decided on one question about one passage. A passage without an answer keeps the rules' reading. */
export interface Answer {
  question: string;
  /** The passage's id. */
  passage: string;
  yes: boolean;
  /** The jurors were clear enough to overrule the rules' reading. An unsure answer only confirms it. */
  sure: boolean;
}

/** The one form in which a passage is shown to a model or embedded. */
export function passageText({ heading, context, text }: Pick<Passage, "heading" | "context" | "text">): string {
  return [heading && `# ${heading}`, context, text].filter(Boolean).join("\n");
}
