/** Finds a paper's theorems and their proofs, and pairs them. */
import type { PaperText, Sentence } from "./text.ts";

export interface Proof {
  /** `pointer` only says where the proof is. `omitted` does not even say that. */
  kind: "whole" | "sketch" | "pointer" | "omitted";
  head: Sentence;
  sentences: readonly Sentence[];
}

/** A labelled theorem, lemma, proposition, corollary or claim. */
export interface Statement {
  /** "Theorem 3.1". */
  name: string;
  head: Sentence;
  /** From its label to the end of its wording. */
  sentences: readonly Sentence[];
  /** Its label credits another work. */
  borrowed: boolean;
  proofs: Proof[];
}

const KINDS = "Theorem|Lemma|Proposition|Corollary|Claim|THEOREM|LEMMA|PROPOSITION|COROLLARY|CLAIM";
const NUMBER = "(?:[A-Z]{1,3}\\.?)?\\d{1,3}(?:\\.\\d{1,3}){0,2}|[A-Z]\\b";
const HEAD = new RegExp(
  `^[▶►*_ ]{0,3}(${KINDS})(?: (${NUMBER})(?:[.:](?!\\d)|$| ?[([](?![a-z]{1,3}\\))| +(?=[A-Z][a-z]* ))|[.:])`,
);
const OTHER_HEAD = /^(?:Definition|Assumption|Remark|Example|Algorithm|DEFINITION|REMARK|EXAMPLE) [A-Z\d.]+ ?[.:(]/;
const PROOF_HEAD =
  /^(?:(?:Sketch|Outline|Idea) of (?:the )?[Pp]roof|(?:Proof|PROOF)(?: [Ss]ketch| [Oo]utline| [Ii]dea| SKETCH)?)(?: ?[.:([—]|$| (?:of|OF|for) (?:the )?(?:main |Th|Lem|Prop|Cor|Claim|TH|LEM|PROP|COR|thm|lem|prop|cor)| +(?=[A-Z][a-z]* \S))/;
const REFERENCE = new RegExp(
  `\\b(Th(?:eore)?m|Lem(?:ma)?|Prop(?:osition)?|Cor(?:ollary)?|Claim)s?\\.? ?(${NUMBER})(?:(?:,| and) (${NUMBER}))?`,
  "gi",
);
const END_OF_PROOF = /[□■∎◻◀⊓]|\bQ\.?E\.?D\b|\b(?:completes|concludes|finishes) the proof\b/;
const LONGEST_STATEMENT = 12;
const LONGEST_PROOF = 80;
/** Keep the pairing linear. */
const [MAX_WAITING, MAX_PROOFS_OF_ONE] = [300, 20];

export const ELSEWHERE: RegExp =
  /\b(?:appendi(?:x|ces)|app\. |supplement\w*|(?:technical|tech\.?|companion) (?:report|paper)|(?:extended|full|long|online|arxiv) (?:version|paper)|artifact|section [A-Z\d])/i;
export const OMITTED: RegExp =
  /\bproofs?\b.{0,60}\b(?:omitted|left (?:to|as))|\b(?:omit|skip)\w* (?:\w+ ){0,3}proofs?\b|\bwithout (?:a )?proof\b|^(?:proof\W+)?omitted\b/i;

/** The labelled results that a sentence speaks of, by their names. */
export function resultsNamedIn(text: string): string[] {
  const kinds: Record<string, string> = { th: "Theorem", le: "Lemma", pr: "Proposition", co: "Corollary", cl: "Claim" };
  return [...text.matchAll(REFERENCE)].flatMap(([, kind, ...numbers]) =>
    numbers.filter((number) => number && !/^[a-z]$/.test(number))
      .map((number) => `${kinds[kind!.slice(0, 2).toLowerCase()]} ${number}`)
  );
}

export function statementsIn(text: PaperText): { statements: Statement[]; proofs: Proof[] } {
  const byName = new Map<string, Statement>();
  const proofs: Proof[] = [];
  let latest: Statement | undefined;
  for (const sentence of text.sentences) {
    const head = headOf(sentence);
    if (head) {
      // An appendix states a result again before it proves it.
      latest = byName.get(head) ?? statementAt(sentence, head, text);
      byName.set(head, latest);
    } else if (PROOF_HEAD.test(sentence.text)) {
      const proof = proofAt(sentence, text);
      proofs.push(proof);
      for (const owner of ownersOf(sentence, byName, latest)) {
        if (owner.proofs.length < MAX_PROOFS_OF_ONE) owner.proofs.push(proof);
      }
    }
  }
  return { statements: [...byName.values()], proofs };
}

function headOf({ text, start, block }: Sentence): string | undefined {
  const [, kind, number] = HEAD.exec(text) ?? [];
  // Without a number, only a paragraph's first word is a label. Empirical papers number their "claims" too.
  if (!kind || (!number && (start > 0 || /claim/i.test(kind))) || block.kind === "caption") return undefined;
  return `${kind[0]}${kind.slice(1).toLowerCase()}${number ? ` ${number}` : ""}`;
}

function startsAnew(sentence: Sentence): boolean {
  return sentence.block.kind === "heading" || headOf(sentence) !== undefined || PROOF_HEAD.test(sentence.text) ||
    OTHER_HEAD.test(sentence.text);
}

function statementAt(head: Sentence, name: string, text: PaperText): Statement {
  const sentences = [head];
  for (const next of text.sentences.slice(head.index + 1, head.index + LONGEST_STATEMENT)) {
    // A formula breaks a statement into blocks. It ends where a paragraph opens after a finished sentence.
    const isNewParagraph = next.start === 0 && next.block.kind === "paragraph" &&
      /^[A-Z][a-z]* [a-z\d]/.test(next.text) &&
      !/^(?:Then|Moreover|Further|In addition|If|Here)/.test(next.text) &&
      (sentences.length > 1 || head.text.length > 60);
    if (startsAnew(next) || isNewParagraph) break;
    sentences.push(next);
  }
  const label = sentences.slice(0, 2).map(({ text }) => text).join(" ").replace(/^\W*\w+ ?[A-Z]{0,3}[\d.]*[: ]*/, "");
  const note = /^(?:\([^()]{0,120}(?:\([^()]{0,40}\))?\)|\[[^\]]{0,80}\])/.exec(label)?.[0] ?? "";
  return { name, head, sentences, borrowed: /\[\w|\b(?:19|20)\d\d|et al\b/.test(note), proofs: [] };
}

function proofAt(head: Sentence, text: PaperText): Proof {
  const sentences = [head];
  for (const next of text.sentences.slice(head.index + 1, head.index + LONGEST_PROOF)) {
    if (startsAnew(next) || END_OF_PROOF.test(sentences.at(-1)!.text)) break;
    sentences.push(next);
  }
  const opening = sentences.slice(0, 2).map(({ text }) => text).join(" ").slice(0, 200);
  const isPointer = ELSEWHERE.test(opening) &&
    /^\W*proof\W+(?:see|in|cf|deferred|given|provided|refer|please|(?:the|a) (?:\w+ )?proof)\b/i.test(opening);
  const kind = /\b(?:sketch|outline|idea)\b/i.test(opening.slice(0, 40))
    ? "sketch"
    : isPointer
    ? "pointer"
    : OMITTED.test(opening)
    ? "omitted"
    : "whole";
  return { kind, head, sentences };
}

function ownersOf(head: Sentence, byName: ReadonlyMap<string, Statement>, latest: Statement | undefined): Statement[] {
  const title = /^[^.:]{0,24}\b(?:of|for) .{0,60}|^proof ?[[(](?:th|lem|prop|cor)[^\])]{0,40}/i.exec(head.text)?.[0];
  if (!title) return latest ? [latest] : [];
  const named = resultsNamedIn(title).flatMap((name) => byName.get(name) ?? []);
  if (named.length > 0) return named;
  // LaTeX source refers to a result by a key, so the proof goes to the first of that kind that has none.
  const kind = /\b(?:th|lem|prop|cor)/i.exec(title.replace(/^.{0,24}?\b(?:of|for) (?:the )?/i, ""))?.[0] ?? "";
  const waiting = byName.values().take(MAX_WAITING).find(({ name, proofs, borrowed }) =>
    !borrowed && name.toLowerCase().startsWith(kind.toLowerCase()) && !proofs.some(({ kind }) => kind === "whole")
  );
  return waiting ? [waiting] : [];
}
