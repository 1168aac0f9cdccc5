/** What changes from run to run and from machine to machine, and is no result. */

export type Incidental = "dates" | "machine paths" | "timings" | "memory addresses" | "version numbers";

const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const WEEKDAY = "(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? {1,2})?";
const YEAR = "(?:19|20)\\d\\d";
const [MM, DD] = ["(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12]\\d|3[01])"];
const ZONE = "(?: ?[AP]M)?(?:Z| ?[-+]\\d\\d:?\\d\\d| (?:UTC|GMT|[A-Z]{1,3}[SD]?T)\\b)?";
const CLOCK = `\\d{1,2}:[0-5]\\d:[0-5]\\d(?:\\.\\d{1,9}|,\\d{3}(?![\\d.]))?${ZONE}`;
const TIME = `(?:${CLOCK}|\\d{1,2}:[0-5]\\d${ZONE})`;
const DAY = [
  `${YEAR}(?:-${MM}-|/${MM}/|_${MM}_|\\.${MM}\\.)${DD}`,
  `[0-3]?\\d(?:/[0-3]?\\d/|\\.[01]?\\d\\.|-[0-3]\\d-)${YEAR}`,
  `${WEEKDAY}${MONTH}\\.? {1,2}[0-3]?\\d(?:st|nd|rd|th)?,? (?:${CLOCK} )?${YEAR}`,
  `${WEEKDAY}[0-3]?\\d[ -]?${MONTH},?[ -]?${YEAR}`,
  // Eight digits alone may be a count.
  `(?<=[A-Za-z][_-])${YEAR}${MM}${DD}(?:[0-2]\\d[0-5]\\d(?:[0-5]\\d)?)?`,
  `${YEAR}${MM}${DD}(?=[T_-][0-2]\\d[0-5]\\d|_[A-Za-z]|\\.[a-z])`,
].join("|");
const TIME_AFTER_DAY = `(?:(?:T|,? {1,2}(?:at |- )?)${TIME}|[T_-][0-2]\\d[-_.h]?[0-5]\\d(?:[-_.m]?[0-5]\\d)?Z?)?`;
const DATE = new RegExp(`(?<!\\d|\\d\\.)(?:(?:${DAY})${TIME_AFTER_DAY}|${CLOCK})(?!\\d)`, "g");
const DAY_ALONE = new RegExp(DAY);

const AMOUNT = "\\d{1,12}(?:\\.\\d{1,20})?(?:e-?\\d\\d?)?";
const UNIT = "(?:[nµμum]?s|secs?|(?:milli|micro|nano)?seconds?|m|mins?|minutes?|h|hrs?|hours?)";
const DURATION = `${AMOUNT} ?${UNIT}\\b(?:,? ?${AMOUNT} ?${UNIT}\\b){0,2}`;
/** Words that make a time the program's own. A reaction time or a survival time is a result. */
const WORK =
  "(?:run(?:ning)?|wall(?:[ _-]?clock)?|cpu|user|sys(?:tem)?|exec(?:ution)?|comput(?:e|ing|ation)|train(?:ing)?|fit(?:ting)?|test(?:ing)?|eval(?:uation)?|inference|predict(?:ion)?|scor(?:e|ing)|process(?:ing)?|load(?:ing)?|build|solve|elapsed)";
const TIMING_NAME = `(?:elapsed(?:[ _.-]?time)?|${WORK}[ _.-]?times?|time[ _.-]?(?:taken|elapsed|spent|used))`;
const TIMING_LEAD =
  `(?:took|(?:done|finished|completed|ran|passed|trained|executed|built) (?:in|after)|time difference of|eta|(?<![a-z] )(?:total )?(?:time|duration)|user|sys|real|total)`;
const TIMING = new RegExp(
  [
    `(?<=\\b${TIMING_NAME}(?:[ _.]?\\(?${UNIT}\\)?)?(?: was| is| of)?["']?[ :=]{1,12})(?:${DURATION}|\\d\\d?:\\d\\d|${AMOUNT})`,
    `(?<=\\b(?:${TIMING_LEAD}|${TIMING_NAME} [a-z ]{1,40})[ :=\\t]{1,12})${DURATION}`,
    `(?<=\\b(?:time|duration) ?\\(${UNIT}\\)[ :=]{1,12})${AMOUNT}`,
    // Progress bars.
    `(?:\\d{1,6}s )?${AMOUNT} ?(?:it/s|[mµu]?s/(?:it|step|epoch|sample|batch))\\b`,
    `\\d\\d:\\d\\d<(?:\\d\\d:\\d\\d|\\?)`,
    `${DURATION}(?= elapsed| per loop| ± ${DURATION} per loop)`,
  ].map((pattern, index) => index < 3 ? `(?=\\d)${pattern}` : `(?<![\\d.])${pattern}`).join("|"),
  "gi",
);
const TIMING_COLUMN = new RegExp(`(?:^|[ _.-])${TIMING_NAME}(?:$|[ _.(\\[-])`, "i");
const TIME_COLUMN = new RegExp(
  `^(?:(?:total[ _.-])?(?:time|duration)[ _.-]?[(\\[]?(?:in[ _])?${UNIT}[)\\]]?|seconds|secs)$`,
  "i",
);
const STAMP_COLUMN = /(?:^|[ _.])(?:timestamp|(?:created|generated|started|finished|run)[ _]?(?:at|on))$/i;

/** The folders of an absolute path. A file's own name stays. */
const MACHINE_PATH =
  /(?<![\w./:~<*)\]}-])(?:(?:[A-Za-z]:|~)[\\/]{1,2}|\/(?=[A-Za-z][\w.-]{0,60}\/|(?:work|tmp|package|content|app|code)\b))(?:[\w.@+-]{1,100}[\\/]{1,2}){0,40}(?:[\w@+-]{1,100}(?![\w.@+-]))?/g;

const PATTERNS: [Incidental, RegExp][] = [
  ["dates", DATE],
  ["machine paths", MACHINE_PATH],
  ["version numbers", /(?<![\d.])\d{1,3}\.\d{1,2}[.]\d{1,2}(?!\.?\d)/g],
  ["timings", TIMING],
  ["memory addresses", /(?<=\bat |: |@)0x[\da-fA-F]{6,16}\b/g],
];

/** What a column's name or values say of all its cells. */
export type ColumnKind = "timings" | "dates" | "dated-records" | "text" | undefined;

export function namesTiming(label: string): boolean {
  return label.length < 200 && TIMING_COLUMN.test(label.trim());
}

/** Such as `time_ms`, which may be the program's or a participant's. Only a second run tells. */
export function namesTime(label: string): boolean {
  return label.length < 200 && TIME_COLUMN.test(label.trim());
}

/** `cells` are some that the run wrote. A run does not last three days, so that many dates are data. */
export function columnKind(name: string, cells: string[]): ColumnKind {
  if (namesTiming(name)) return "timings";
  const days = new Set(cells.flatMap((cell) => DAY_ALONE.exec(cell.slice(0, 40)) ?? []));
  if (days.size >= 3) return "dated-records";
  // Seconds or milliseconds since 1970.
  const moments = STAMP_COLUMN.test(name) ? cells.map((cell) => Number(/^\d{10}/.exec(cell)?.[0])) : [NaN];
  return Math.max(...moments) - Math.min(...moments) < 2 * 86_400 ? "dates" : undefined;
}

/** `text` with a placeholder for each incidental, and what those stood for. */
export function withoutIncidentals(text: string, column?: ColumnKind): { text: string; found: [Incidental, string][] } {
  if ((column === "timings" || column === "dates") && /^\s*\d/.test(text)) {
    return { text: `‹${column}›`, found: [[column, text]] };
  }
  const found: [Incidental, string][] = [];
  if (/^[-\d.e]{0,7}$|^-?\d+\.\d+$/.test(text)) return { text, found };
  for (const [kind, pattern] of PATTERNS) {
    if (kind === "dates" && column === "dated-records" || kind === "version numbers" && column !== "text") continue;
    text = text.replace(pattern, (match) => (found.push([kind, match]), `‹${kind}›`));
  }
  return { text, found };
}

export function withoutDates(path: string): string {
  return path.replace(DATE, "‹date›").replace(new RegExp(`(?<=^|/)${YEAR}${MM}${DD}(?=/)`, "g"), "‹date›");
}
