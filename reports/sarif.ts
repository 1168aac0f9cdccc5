import type { Criterion } from "../core/criterion.ts";
import type { Evidence } from "../core/finding.ts";
import { type CheckedPackage, type CheckRun, inDoubt, type ReportedVerdict } from "../core/report.ts";
import type { Severity } from "../core/verdict.ts";
import { jsonText, markdownText, terminalText } from "./escape.ts";
import { judged } from "./triage.ts";
import { oneLine, placeOf, waiverLine, warningLine } from "./wording.ts";

const LEVELS: Record<Severity, string> = { blocker: "error", required: "warning", suggested: "note" };
const ARCHIVE_MEMBER = "!/";

/**
 * SARIF 2.1.0, with a result for each criterion that fails or is undecided. `base` is the path from the repository's
 * root to the package, with `/`, as code scanning resolves every location from that root.
 */
export function sarifReport(run: CheckRun, base = ""): string {
  const { report } = run;
  const items = judged(run);
  const holderOf = ({ scope }: Criterion): CheckedPackage =>
    scope === "paper" && report.paper
      ? { ...report.package, form: "folder", main_file: report.paper.name }
      : report.package;
  const results = items.flatMap(({ criterion, verdict }, ruleIndex) =>
    verdict.outcome === "fail" || verdict.outcome === "undecided"
      ? [{ ruleId: verdict.criterion, ruleIndex, ...resultOf(verdict, holderOf(criterion), base) }]
      : []
  );
  const rules = items.map(({ criterion }) => ruleOf(criterion, run));
  const toolExecutionNotifications = report.warnings.map((warning) => ({
    level: "warning",
    descriptor: { id: warning.code },
    message: message(warningLine(warning)),
  }));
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

function resultOf(verdict: ReportedVerdict, checked: CheckedPackage, base: string): object {
  const { outcome, severity, settled, decided_by, can_wait, edit } = verdict;
  // Code scanning drops a result without a location, so a failure by absence is pinned to the README.
  const [first = { path: checked.main_file, sha256: "" }, ...others] = verdict.evidence;
  const text = [
    outcome === "undecided" ? "Undecided:" : inDoubt(verdict) && "To confirm:",
    verdict.evidence[0] && hidesPlace(first, checked) && `In ${placeOf(first)}:`,
    verdict.reason,
    waiverLine(verdict)?.concat("."),
    verdict.suggestion,
    edit && `The line would become: ${edit.after.trim()}`,
  ];
  return {
    level: outcome === "fail" ? LEVELS[severity] : "note",
    message: message(text.filter(Boolean).join(" ")),
    locations: [locationOf(first, checked, base)],
    relatedLocations: others.map((evidence, index) => ({
      id: index + 1,
      ...locationOf(evidence, checked, base),
      message: message([placeOf(evidence), evidence.note].filter(Boolean).join(" ")),
    })),
    suppressions: verdict.waiver && [{ kind: "external", justification: terminalText(verdict.waiver.reason) }],
    partialFingerprints: { "criterion/v1": verdict.criterion },
    properties: { outcome, severity, settled, decided_by, can_wait },
  };
}

/** A repository holds no lines of an archive's members or of a document's extracted text. */
function hidesPlace({ path, page }: Evidence, checked: CheckedPackage): boolean {
  const packed = checked.form === "file" && path !== checked.name;
  return packed || path.includes(ARCHIVE_MEMBER) || page !== undefined || /\.(?:docx|odt|rtf|xlsx|ods)$/i.test(path);
}

function locationOf(evidence: Evidence, checked: CheckedPackage, base: string): object {
  const { path, start_line, end_line, quote } = evidence;
  const file = checked.form === "file" ? checked.name : path.split(ARCHIVE_MEMBER)[0]!;
  const uri = [...base ? base.split("/") : [], ...file.split("/")]
    .map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
  const hidden = hidesPlace(evidence, checked);
  const region = hidden || start_line === undefined
    ? { startLine: 1 }
    : { startLine: start_line, endLine: end_line, snippet: quote ? { text: quote } : undefined };
  return {
    physicalLocation: { artifactLocation: { uri }, region },
    logicalLocations: hidden ? [{ fullyQualifiedName: placeOf(evidence), kind: "resource" }] : undefined,
  };
}

/** In SARIF's plain text, brackets make links and braces make placeholders. */
function message(text: string): { text: string } {
  return { text: withLiteralBraces(terminalText(oneLine(text)).replace(/[\\[\]]/g, "\\$&")) };
}

function withLiteralBraces(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}
