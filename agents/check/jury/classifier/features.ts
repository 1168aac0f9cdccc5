import { type Passage, passageText } from "../../../../core/model/question.ts";

export type Wording = Pick<Passage, "heading" | "context" | "text">;

/** A text with fewer words, such as a command or a row of numbers, means little without what stands above it. */
const MIN_WORDS_ALONE = 8;
const [MAX_TEXT, MAX_CONTEXT] = [300, 100];

/** What is embedded of a passage. A whole sentence goes alone, as its heading would drown it. */
export function embeddingText({ heading, context, text }: Wording): string {
  const own = plain(text).slice(0, MAX_TEXT).toWellFormed();
  const words = own.split(" ").filter((word) => /^[("]?\p{L}+[.,;:)"]?$/u.test(word));
  if (words.length >= MIN_WORDS_ALONE) return own;
  return passageText({
    heading: plain(heading),
    context: plain(context).slice(-MAX_CONTEXT).toWellFormed(),
    text: own,
  });
}

/** Markup and the paths of addresses cost time, and say nothing. */
function plain(text: string): string {
  return text.replace(/https?:\/\/(?:www\.)?([\w.-]*)[^\s)>"\]]*/g, "https://$1")
    .replace(/<\/?(?:a|b|i|p|br|img|td|tr|th|li|div|span|code|em|strong)\b[^<>]{0,300}>|\*\*|\\(?=\W|_)/g, "")
    .replace(/\s+/g, " ").trim();
}
