/** Reads what a user wants changed in a plan. What it cannot read with certainty, it leaves alone and says so. */
import type { Criterion } from "../../../core/model/criterion.ts";
import { type Choices, noChoices } from "../../../core/model/plan.ts";
import { PROFILES } from "../../../criteria/profiles.ts";
import { idsMentioned } from "./mentions.ts";
import { slug } from "./names.ts";
import { pointsElsewhere, repeatsRefusal, withholdingIn } from "./withholding.ts";

export type Wish =
  | { action: "skip" | "waive" | "include" | "only"; ids: string[]; reason: string }
  | { action: "profile"; name: string }
  | { action: "anonymous"; wanted: boolean }
  | { action: "reset" };

const VERBS = {
  include:
    "include|add|check|judge|keep|restore|evaluate|unskip|unwaive|(?:put|bring|add) back|(?:don't|do not|never) (?:skip|waive|drop|ignore)",
  only:
    "(?:(?:check|judge|evaluate) )?(?:only|just)(?: check| judge| evaluate| look at| care about)?|focus (?:only )?on",
  waive: "waive|excuse",
  skip:
    "skip|ignore|drop|omit|exclude|remove|leave out|forget(?: about)?|no need (?:for|to check)|(?:don't|do not|never) (?:check|judge|evaluate|include|need|want|care about|bother with)",
} as const;
const ANY_VERB = Object.values(VERBS).join("|");
const CLAUSE_END = new RegExp(
  `[;\\n]|[.!](?: |$)|,? but |(?:,|,? and|,? so|,? then)(?: please| also)? (?=(?:${ANY_VERB}|use|make) )`,
  "i",
);
const POLITENESS =
  /^(?:(?:please|also|and|so|then|now|ok|let's|(?:can|could) you|you can|(?:i|we)(?: want|'d like| would like)(?: you)? to|i|we)[ ,]+)+(?=\S)/;
const VERB = /\b(?:is|are|was|were|has|have|can|cannot|can't|we|it's)\b/;
const ORDER = new RegExp(`^(?:${ANY_VERB}) `);
const BECAUSE = /(?: (?:because|since|as) |: | [-–—] | \(|, (?=we |it |they |there ))/;
const NEGATION = /\b(?:no|not|never|none|nothing|without|isn't|aren't|don't|doesn't|didn't)\b/;

/** What a study says that it lacks, and the words for the criteria that then do not apply. */
const LACKABLE: [RegExp, string][] = [
  [/\b(?:participants|human subjects?|humans|user study)\b/, "human-subject research"],
  [/\b(?:train(?:s|ed|ing)?|machine learning|ml)\b/, "trained-models, hyperparameters, data-splits"],
  [/\b(?:theory|theoretical|theorems?|proofs?)\b/, "theory"],
  [/\brandom(?:ness)?\b/, "random-seeds"],
];
const KINDS_OF_STUDY: [RegExp, pack: string][] = [
  [/\b(?:qualitative|interview(?:s|ed)?|focus groups?|mixed.methods?|thematic analysis)\b/, "qualitative"],
  [/\b(?:llms?|language models?|(?:chat)?gpt)\b/, "llm-study"],
];

export function clausesOf(text: string): string[] {
  return text.replaceAll("’", "'").replace(/[^\S\n]+/g, " ").split(CLAUSE_END).map((clause) => clause.trim()).filter(
    Boolean,
  );
}

/** `unread` are the parts of the clause that led to no wish: the whole of it, if there is none. */
export function readClause(clause: string, criteria: readonly Criterion[]): { wishes: Wish[]; unread: string[] } {
  const said = clause.toLowerCase().replace(POLITENESS, "");
  const isReset = /^(?:reset|start (?:over|again)|undo (?:all|everything))$/.test(said);
  const whole: Wish[] | undefined = isReset ? [{ action: "reset" }] : order(said, clause, criteria);
  if (whole) return { wishes: whole, unread: [] };
  const statements = statementsIn(said).map((piece) => {
    const statement = piece.replace(/^,? ?(?:and |so )?/, "");
    const wishes = order(statement, clause, criteria) ??
      [...settings(statement), ...circumstances(statement, clause, criteria)];
    return { statement, wishes };
  });
  const wishes = statements.flatMap(({ wishes }) => wishes);
  if (wishes.length === 0) return { wishes, unread: [clause] };
  const unread = statements.filter(({ statement, wishes }) => statement && !wishes[0] && !repeatsRefusal(statement));
  return { wishes, unread: unread.map(({ statement }) => statement) };
}

/** "Skip ethics", "waive the licence because…", "ethics does not apply". */
function order(said: string, clause: string, criteria: readonly Criterion[]): Wish[] | undefined {
  const [head = "", why] = said.split(BECAUSE);
  const given = why && clause.slice(clause.toLowerCase().lastIndexOf(why)).replace(/\)$/, "");
  const spoken = (["only", "include", "waive", "skip"] as const).map((action) => ({
    action,
    named: new RegExp(`^(?:${VERBS[action]}) (.+)`).exec(head)?.[1],
  }));
  const reversed = {
    action: "skip" as const,
    named:
      /^(.+) (?:(?:does|do)(?: not|n't) (?:apply|matter)|(?:is|are)(?: not |n't |  ?ir)(?:relevant|applicable|needed))/
        .exec(head)?.[1],
  };
  for (const { action, named } of [...spoken, reversed]) {
    if (!named) continue;
    const [wanted = "", except] = named.split(/,? (?:except|apart from|other than) (?:for )?/);
    const scope = /^the (paper|package|artifact)$/.exec(wanted)?.[1]?.replace("package", "artifact");
    const ids = /^(?:everything|all)$/.test(wanted) || scope
      ? criteria.filter((criterion) => scope ? criterion.scope === scope : action !== "include" || !criterion.pack).map(
        ({ id }) => id,
      )
      : idsMentioned(criteria, wanted);
    const spared = except === undefined ? [] : idsMentioned(criteria, except);
    // A waiver is nothing without its reason.
    if (!ids || !spared || (action === "waive" && !given)) continue;
    const reason = given || `The plan says "${clause}"`;
    return [
      { action, ids: ids.filter((id) => !spared.includes(id)), reason },
      ...action === "include" && except ? [{ action: "skip" as const, ids: spared, reason }] : [],
    ];
  }
}

function settings(said: string): Wish[] {
  const words = `-${slug(said)}-`;
  const named = PROFILES.filter(({ name }) =>
    words.includes(`-${name}-`) || words.includes(`-${name.replace(/^acm-(.*)/, "$1-badge")}-`) ||
    (name === "neurips-code" && words.includes("-neurips-"))
  );
  return [
    ...named.length === 1 && !NEGATION.test(said) ? [{ action: "profile" as const, name: named[0]!.name }] : [],
    ...(/\bdouble.(?:blind|anonymous)|\banonymous(?: review| submission|$)/.test(said)
      ? [{ action: "anonymous" as const, wanted: !NEGATION.test(said) }]
      : []),
  ];
}

/** A denial holds for its own statement alone. "The data and the code are secret" is one, as its start has no verb. */
function statementsIn(said: string): string[] {
  const statements = [""];
  for (const piece of said.split(/(?=,| and | with(?:out)? | while | (?:al)?though )/)) {
    const hasVerb = VERB.test(statements.at(-1)!) || (ORDER.test(statements.at(-1)!) && VERB.test(piece));
    if (!/^(?:,| and)/.test(piece) || (hasVerb && !/^(?:,| and)(?: \S+){1,2}$/.test(piece))) statements.push("");
    statements[statements.length - 1] += piece;
  }
  return statements;
}

/** "The data are under NDA", "we train nothing", "this is an interview study". */
function circumstances(said: string, reason: string, criteria: readonly Criterion[]): Wish[] {
  const isDenied = NEGATION.test(said);
  const matching = (table: [RegExp, string][]): string[] =>
    table.filter(([words]) => words.test(said)).map(([, value]) => value);
  // What is withheld is waived and not skipped, so that a reviewer still sees what is missing.
  const withholding = withholdingIn(said);
  if (withholding) {
    const { ids, isWithheld } = withholding;
    return pointsElsewhere(reason.toLowerCase()) ? [] : [{ action: isWithheld ? "waive" : "include", ids, reason }];
  }
  const lacked = [
    ...isDenied ? matching(LACKABLE) : [],
    ...(/\bdeterministic\b/.test(said) && !isDenied ? ["random-seeds"] : []),
  ];
  const ids = [...lacked, ...matching(KINDS_OF_STUDY)].flatMap((words) => idsMentioned(criteria, words) ?? []);
  return ids.length > 0 ? [{ action: isDenied || lacked.length > 0 ? "skip" : "include", ids, reason }] : [];
}

/** A reset goes back to `initial`. Where that is silent, the profile and double-blind review stay as they are. */
export function granted(
  choices: Choices,
  wish: Wish,
  criteria: readonly Criterion[],
  initial: Partial<Choices> = {},
): Choices {
  const { profile, anonymous } = choices;
  if (wish.action === "reset") return { ...noChoices(), ...profile && { profile }, anonymous, ...initial };
  if (wish.action === "profile") return { ...choices, profile: wish.name };
  if (wish.action === "anonymous") return { ...choices, anonymous: wish.wanted };
  const { action, ids, reason } = wish;
  const without = (reasons: Record<string, string>) =>
    Object.fromEntries(Object.entries(reasons).filter(([id]) => !ids.includes(id)));
  const each = (ids: string[]) => Object.fromEntries(ids.map((id) => [id, reason]));
  const cleared = { ...choices, skip: without(choices.skip), waive: without(choices.waive) };
  if (action === "skip") return { ...cleared, skip: { ...cleared.skip, ...each(ids) } };
  if (action === "waive") return { ...cleared, waive: { ...cleared.waive, ...each(ids) } };
  const packs = [
    ...new Set([...choices.packs, ...criteria.flatMap(({ id, pack }) => pack && ids.includes(id) ? [pack] : [])]),
  ];
  const others = action === "only" ? criteria.map(({ id }) => id).filter((id) => !ids.includes(id)) : [];
  return { ...cleared, packs, skip: { ...cleared.skip, ...each(others) } };
}
