import type { Criterion } from "../core/model/criterion.ts";
import type { CheckReport, CheckRun } from "../core/model/report.ts";
import type { Severity } from "../core/model/verdict.ts";
import { jsonText, markdownText, terminalText } from "./escape.ts";
import { judged, type Task, triage } from "./triage.ts";
import { gistOf, oneLine, problemGist, unreadLine, waiverLine, warningLine } from "./wording.ts";

/** Code scanning resolves every location from the repository's root. These paths start there, and use `/`. */
export interface SarifPlaces {
  /** The folder that the package's paths start from. */
  base: string;
  /** Where a file of the paper lies, if that is in the repository. */
  paperFile?(path: string): string | undefined;
}

interface Location {
  file: string;
  /** Absent where the repository does not hold the line. */
  line?: number;
  /** False where `file` only stands in for the place. */
  isExact: boolean;
}

const LEVELS: Record<Severity, string> = { blocker: "error", required: "warning", suggested: "note" };
const ARCHIVE_MEMBER = "!/";
/** Code scanning rejects a file with more. */
const MAX_RESULTS = 25_000;

/**
 * SARIF 2.1.0, with a result for each problem. Code scanning ignores `suppressions`, and would open an alert for a
 * waived problem, so those are notifications.
 */
export function sarifReport(run: CheckRun, places: SarifPlaces = { base: "" }): string {
  const { report } = run;
  const { base } = places;
  const criteria = judged(run).map(({ criterion }) => criterion);
  const rules = criteria.map((criterion) => ruleOf(criterion, run));
  const { blockers, required, suggested, deposit, waived, excused } = triage(report);
  const tasks = [...blockers, ...required, ...suggested, ...deposit];
  const located = tasks.slice(0, MAX_RESULTS).map((task) => {
    const ruleIndex = criteria.findIndex(({ id }) => id === task.criterion);
    const location = locationOf(task, criteria[ruleIndex]!, report, places);
    return { task, ruleIndex, location, spot: `${ruleIndex} ${location.file} ${location.line ?? 1}` };
  });
  const atSpot = Map.groupBy(located, ({ spot }) => spot);
  const results = located.map(({ task, ruleIndex, location, spot }) => ({
    ruleId: task.criterion,
    ruleIndex,
    ...resultOf(task, location),
    partialFingerprints: {
      "problem/v1": task.id,
      // The upload derives this from the line, which would make one alert of all the problems that share it.
      primaryLocationLineHash: atSpot.get(spot)!.length > 1 ? task.id : undefined,
    },
  }));
  const note = (level: string, id: string, ...text: (string | undefined)[]): object => (
    { level, descriptor: { id }, message: message(text.filter(Boolean).join(" ")) }
  );
  const toolExecutionNotifications = [
    ...report.unread.map((file) => note("warning", "unread", `${unreadLine(file)}.`)),
    ...report.warnings.map((warning) => note("warning", warning.code, warningLine(warning))),
    ...tasks.length > MAX_RESULTS ? [note("warning", "results-cut", `These are the first of ${tasks.length}.`)] : [],
    ...report.verdicts.filter(({ outcome }) => outcome === "undecided")
      .map(({ criterion, reason }) => note("warning", "undecided", `${criterion} is undecided.`, reason)),
    ...waived.map((task) => note("note", "waived", `${task.id}:`, sentenceOf(problemGist(task)), waiverLine(task))),
    ...excused.map((verdict) =>
      note("note", "waived", `${verdict.criterion}:`, sentenceOf(gistOf(verdict)), waiverLine(verdict))
    ),
  ];
  return jsonText({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "reprojury", semanticVersion: report.reprojury_version, rules } },
      // The part before the last slash is the category: packages in one repository keep their alerts apart.
      automationDetails: { id: `reprojury/${base ? `${base}/` : ""}${report.run_id}` },
      invocations: [{ executionSuccessful: !report.error, toolExecutionNotifications }],
      results,
      properties: {
        mode: report.mode,
        profile: report.profile.name,
        packageDigest: report.package.digest,
        bundleDigest: report.bundle.digest,
        traceId: report.trace_id,
        reproduction: report.reproduction?.outcome,
      },
    }],
  });
}

function ruleOf(criterion: Criterion, { guidelines, report }: CheckRun): object {
  const { pass, fail } = criterion.success_failure_conditions;
  const sources = criterion.sources.flatMap((key) => guidelines[key] ?? []);
  const links = sources.map(({ title, url }) => `[${markdownText(title)}](<${URL.parse(url)?.href ?? ""}>)`).join("; ");
  return {
    id: criterion.id,
    name: criterion.id.replace(/(?:^|-)(\w)/g, (_match, letter: string) => letter.toUpperCase()),
    shortDescription: message(criterion.question),
    fullDescription: message(criterion.additional_information),
    help: {
      ...message(`Passes: ${pass} Fails: ${fail}`),
      markdown: withLiteralBraces(
        `**Passes:** ${markdownText(pass)}\n\n**Fails:** ${markdownText(fail)}\n\n**Asked for by:** ${links}`,
      ),
    },
    helpUri: sources[0]?.url,
    defaultConfiguration: { level: LEVELS[report.profile.required.includes(criterion.id) ? "required" : "suggested"] },
    properties: { tags: ["reproducibility", criterion.topic] },
  };
}

function resultOf(task: Task, { file, line, isExact }: Location): object {
  const { id, kind, severity, certain, step, fix, edit } = task;
  const gist = problemGist(task);
  const text = [
    task.inDoubt && "To confirm:",
    sentenceOf(gist),
    fix,
    edit && `The line would become: ${edit.after.trim()}`,
  ];
  const uri = file.split("/").map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
  return {
    level: LEVELS[severity],
    message: message(text.filter(Boolean).join(" ")),
    locations: [{
      physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } },
      logicalLocations: isExact || !gist.place ? undefined : [{ fullyQualifiedName: gist.place, kind: "resource" }],
    }],
    properties: { id, kind, severity, certain, step },
  };
}

function sentenceOf({ place, text }: { place?: string; text: string }): string {
  return `${place ? `${place} ${text}` : text.charAt(0).toUpperCase() + text.slice(1)}`.replace(/\.?$/, ".");
}

/** Code scanning shows no result without a file, so what has none in the repository is pinned to the README. */
function locationOf(task: Task, { scope }: Criterion, report: CheckReport, { base, paperFile }: SarifPlaces): Location {
  const { form, name, main_file } = report.package;
  const inPackage = (path: string): string =>
    [base, form === "file" ? name.split(" + ")[0] : path.split(ARCHIVE_MEMBER)[0]].filter(Boolean).join("/");
  const path = task.path ?? (scope === "paper" ? report.paper?.name : undefined);
  // Further parts of a package lie in folders that start with @, which are not on any disk.
  const file = path && (scope === "paper" ? paperFile?.(path) : path.startsWith("@") ? undefined : inPackage(path));
  if (!file) return { file: inPackage(main_file), isExact: false };
  // A repository holds no lines of an archive's members, or of a document's extracted text.
  const isExact = `/${file}`.endsWith(`/${path}`) && task.page === undefined &&
    !/\.(?:docx|odt|rtf|xlsx|ods)$/i.test(file);
  return { file, line: isExact ? task.line ?? undefined : undefined, isExact };
}

/** In SARIF's plain text, brackets make links and braces make placeholders. */
function message(text: string): { text: string } {
  return { text: withLiteralBraces(terminalText(oneLine(text)).replace(/[\\[\]]/g, "\\$&")) };
}

function withLiteralBraces(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}
