import { anyOf } from "../words.ts";
import { ELSEWHERE, OMITTED, type Proof, resultsNamedIn, type Statement, statementsIn } from "./statements.ts";
import type { PaperText, Sentence } from "./text.ts";

/** A labelled result of the authors' own, with what stands for its proof. */
export interface Result extends Statement {
  /** `main`: whole in the main text. `deferred`: in an appendix, a supplement, a report or a proof assistant. */
  proved: "main" | "deferred" | "sketched" | "omitted" | "unproved";
  /** The sentence that shows it. */
  by?: Sentence;
  /** The main text's sentences around it, and those that speak of it. */
  discussion: readonly Sentence[];
}

export interface Theory {
  results: readonly Result[];
  proofs: readonly Proof[];
  /** Where the text speaks of its own numbered results, whose labels could not be read. */
  unread: readonly Sentence[];
  /** Formal guarantees that are claimed in prose. */
  guarantees: readonly Sentence[];
  /** The signs that the paper claims anything formal: its results, or else those two. */
  claims: readonly Sentence[];
  /** Words of theory that fall short of a claim. */
  hints: readonly Sentence[];
  /** Sentences that say that proofs are in another place. */
  pointers: readonly Sentence[];
}

const GUARANTEE = anyOf(
  /\bwe (?:\w+ ){0,2}prove[dn]?\b|\bprovabl[ey] (?:\w+ )?(?:sound|correct|optimal|converg|secure|safe|robust|stable|efficient|guarantee|bound)/,
  /\bwe (?:\w+ ){0,2}(?:establish|derive|give|provide|obtain)\w* (?:[\w-]+ ){0,4}(?:(?:upper|lower|error|regret|generali[sz]ation) bounds?|(?:theoretical|formal|convergence|approximation) (?:guarantees?|rates?)|proofs? (?:of|that)(?! concept)|sufficient conditions?|soundness)/,
  /\b(?:our|the proposed|this|the) (?:[\w-]+ ){0,2}(?:algorithm|method|approach|estimator|procedure|scheme|protocol|type system|analysis|encoding|translation|controller) (?:\w+ )?(?:is (?:guaranteed to|sound\b|asymptotically (?:optimal|normal|unbiased|stable))|(?:always|provably) (?:converges|terminates|finds))/,
);
const MECHANISED =
  /\b(?:mechani[sz]|formali[sz]|machine.check|verified|proved|proven|proofs?\b)\w*\b.{0,80}\b(?:Coq|Rocq|Agda|Lean ?4?|Isabelle|HOL4?|PVS|ACL2)\b|\b(?:Coq|Rocq|Agda|Lean|Isabelle) (?:proofs?|development|formali[sz]ation|mechani[sz]ation)/;
const PROOF_WORD = /\bproofs?\b(?![- ]of[- ]concept)|\bprove[dn]\b/i;
const FOR_ALL = /\bproofs\b|\ball (?:\w+ ){0,2}(?:results|theorems|lemmas)\b/i;
const ARGUED = anyOf(
  /\b(?:follows?|following) (?:\w+ )?(?:from|by)\b|\b(?:immediate|direct|straightforward|simple) (?:consequence|corollary|application)/,
  /\bwe have (?:\w+ )?(?:proved|proven|shown|established)|\b(?:this|which) (?:proves|establishes|yields|gives|implies)|\bto (?:see|prove|show) (?:this|why|it)\b/,
);
/** How many sentences before and after a statement can be about it. */
const [BEFORE, AFTER] = [3, 8];

export function theoryIn(text: PaperText): Theory {
  const { statements, proofs } = statementsIn(text);
  const pointers = [
    ...text.find(PROOF_WORD, ELSEWHERE).filter(({ voice, block }) => voice === "own" && block.kind !== "heading"),
    ...text.own(MECHANISED),
  ];
  const referring = text.own(/\b(?:Th(?:eore)?m|Lem|Prop|Cor)\w*\.? ?[A-Z]?\.?\d/);
  const speaking = Map.groupBy(
    referring.flatMap((sentence) => resultsNamedIn(sentence.text).map((name) => ({ name, sentence }))),
    ({ name }) => name,
  );
  // Social science numbers its hypotheses as "propositions", and proves none.
  const isFormal = proofs.length > 0 || pointers.length > 0 ||
    statements.some(({ name, sentences }) =>
      /^(?:Theorem|Lemma)/.test(name) || sentences.some(({ text }) => /[=≤≥<>∈∀]/.test(text))
    );
  const blanket = pointers.find(({ text }) =>
    (FOR_ALL.test(text) || MECHANISED.test(text)) && resultsNamedIn(text).length === 0
  );
  const own = statements.filter(({ borrowed }) => isFormal && !borrowed);
  const pointing = new Set(pointers);
  const results = own.map((statement, turn): Result => {
    const { head, sentences, name } = statement;
    const end = Math.min(sentences.at(-1)!.index + AFTER + 1, own[turn + 1]?.head.index ?? Infinity);
    const nearby = text.sentences.slice(Math.max(0, head.index - BEFORE), end);
    const about = [...new Set([...nearby, ...speaking.get(name)?.map(({ sentence }) => sentence) ?? []])]
      .filter((sentence) => {
        const named = resultsNamedIn(sentence.text);
        return named.length === 0 || named.includes(name) ||
          sentence.index > head.index && !PROOF_WORD.test(sentence.text);
      });
    return {
      ...statement,
      ...standingOf(statement, about, pointing, blanket),
      discussion: about.filter(({ block }) => block.part !== "appendix"),
    };
  });
  const guarantees = text.own(GUARANTEE);
  const uncredited = referring.filter(({ cites }) => !cites);
  const unread = statements.length === 0 && uncredited.length >= 3 ? uncredited : [];
  return {
    results,
    proofs,
    unread,
    guarantees,
    claims: [...results.map(({ head }) => head), ...unread, ...guarantees],
    hints: text.own(
      /\b(?:theorems?|lemmas? \d|we (?:\w+ )?derive|soundness|formal guarantees?|proofs?\b(?![- ]of[- ]concept))/i,
    ),
    pointers,
  };
}

function standingOf(
  { proofs, name, head }: Statement,
  about: readonly Sentence[],
  pointers: ReadonlySet<Sentence>,
  blanket: Sentence | undefined,
): Pick<Result, "proved" | "by"> {
  const proof = (kind: Proof["kind"]): Sentence | undefined => proofs.find((proof) => proof.kind === kind)?.head;
  const whole = proof("whole");
  if (whole) return { proved: whole.block.part === "appendix" ? "deferred" : "main", by: whole };
  const pointer = proof("pointer") ?? about.find((sentence) => pointers.has(sentence)) ??
    proofs.flatMap(({ sentences }) => sentences).find((sentence) => pointers.has(sentence));
  if (pointer) return { proved: "deferred", by: pointer };
  const omitted = proof("omitted") ?? about.find(({ text }) => OMITTED.test(text));
  if (omitted && !blanket) return { proved: "omitted", by: omitted };
  if (blanket) return { proved: "deferred", by: blanket };
  if (proof("sketch")) return { proved: "sketched", by: proof("sketch") };
  const argued = about.find(({ text }) => ARGUED.test(text)) ?? (name.startsWith("Corollary") ? head : undefined);
  if (argued) return { proved: head.block.part === "appendix" ? "deferred" : "main", by: argued };
  return { proved: "unproved" };
}
