import { anyOf, NUMBER_WORDS } from "../words.ts";
import { type Docs, type Hit, surroundings } from "./docs.ts";

/** A duration that the docs give for running something. */
export interface Duration extends Hit {
  minutes: number;
  /** `minor`: installing, downloading or a quick check. */
  about: "run" | "minor";
  /** The words leave no doubt that it is a running time. */
  explicit: boolean;
}

/** For "many hours" and "takes days". */
const VAGUE_COUNT = 15;
const MINUTES_IN: Record<string, number> = { s: 1 / 60, m: 1, h: 60, d: 1440, w: 10080, mo: 43200 };
const DURATION = new RegExp(
  "(?<![\\w.=/-])(?<!\\w, )(?:\\d{1,9}(?:\\.\\d{1,20})? ?(?:[a-z]{1,4} ?)?(?:-|–|to) ?)?" +
    "(?<count>\\d{1,9}(?:[.,]\\d{1,20})?|an?|one|two|three|four|five|six|seven|eight|nine|ten" +
    "|twelve|fifteen|twenty|thirty|few|several|couple|many|multiple|some|takes?|within)(?: of)?\\+?[ *_-]{0,3}(?:(?:human|compute|machine|[CG]PU|core)[ -])?" +
    "(?<unit>sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|(?<=\\d ?)h|(?<=\\d\\.\\d{1,20} ?)s)\\b(?![-=/]\\w)",
  "i",
);
const TAKES_TIME = anyOf(
  /\b(?:takes?|took|taking|taken|requir\w+|needs?|lasts?|finish\w*|complet(?:es?|ed|ion)|expect\w*|estimated|elapsed)\b/,
  /\b(?:run|running|execution|computation(?:al)?|computing|compute|training|wall.?(?:clock)?|total)[ -]?times?\b|\bduration|\b(?:runs?|ran) (?:in|for)\b|\bhow long\b/,
  /\b(?:execut|reproduc|replicat|train|run)\w*\b.{0,100}\b(?:in|within)[ *_]+(?:under|about|around|less than|approximately|just|only|~|\d)|\b(?:wait|allow)\b/,
);
const OF_RUNNING =
  /\b(?:run|ran|execut|train|script|code|experiment|reproduc|replicat|comput|command|benchmark|analys|simulat|time\b|approx|about|around)|[~≈]/i;
const NOT_OF_RUNNING = anyOf(
  /\b(?:time-?outs?|time (?:limit|budget)|every|interval|window|resolution|sleep|old|ago|apart|per (?:day|week|hour)|expires?|each day)\b/,
  /\b(?:participants?|interviews?|surveys?|respondents?|subjects|patients?|sessions?|video|recording|business days|sampled?|incubat\w+|forecast|lead)\b/,
);
const MINOR = /\b(?:install\w*|download\w*|build(?:ing)?|compil\w+|set-? ?up|kick.the.tires|smoke|sanity|demo)\b/i;

export function durationsIn(docs: Docs): Duration[] {
  return docs.find(DURATION, { code: true }).flatMap((hit) => {
    const { count, unit } = hit.match.groups as { count: string; unit: string };
    const { passage, sentence } = hit;
    // Timings inside code blocks are pasted logs, unless they stand in a comment.
    if (passage.kind === "code" && !passage.text.slice(0, hit.match.index).includes("#")) return [];
    if (/^an?$/i.test(count) && /^sec/i.test(unit)) return [];
    const nearby = passage.text.slice(Math.max(0, hit.match.index - 70), hit.match.index + 50);
    const context = passage.kind === "row" ? `${surroundings(hit)} ${tableHeader(docs, hit)}` : surroundings(hit);
    const explicit = TAKES_TIME.test(sentence) || (passage.kind !== "prose" && TAKES_TIME.test(context)) ||
      TAKES_TIME.test(passage.section);
    const isAside = /[(~≈]\s*(?:(?:approx\S{0,13}|about|ca\.)\s*)?(?:[<~≈]\s*)?$/.test(
      passage.text.slice(0, hit.match.index).slice(-20),
    );
    const isImplied = isAside ? OF_RUNNING.test(context) : passage.kind === "row" && /\btime\b/i.test(context);
    if (NOT_OF_RUNNING.test(nearby) || !(explicit || isImplied)) return [];
    const minutes = numberOf(count) *
      MINUTES_IN[/^mo|^./.exec(unit.toLowerCase())![0]]!;
    const subject =
      /\b(?:experiments?|reproduc\w+|replicat\w+|train\w*|analys\w+|figures?|all|full|entire|whole)\b/i.test(sentence)
        ? ""
        : `${passage.heading} ${sentence}`;
    return [{ ...hit, minutes, explicit, about: MINOR.test(subject) ? "minor" as const : "run" as const }];
  });
}

/** A comma parts thousands in "1,200", and is a decimal mark in "1,5". */
function numberOf(count: string): number {
  if (/^\d/.test(count)) return Number(count.replace(",", /^[1-9]\d{0,2},\d{3}$/.test(count) ? "" : "."));
  return NUMBER_WORDS.get(count.toLowerCase()) ?? VAGUE_COUNT;
}

function tableHeader(docs: Docs, { entry, passage }: Hit): string {
  const { passages } = docs.all.find((doc) => doc.entry === entry)!;
  let index = passages.indexOf(passage);
  while (passages[index - 1]?.kind === "row") index--;
  return passages[index]!.text;
}
