import type { Claim } from "../../core/model/outputs.ts";
import type { Diagnosis, ReproductionReport } from "../../core/model/reproduction.ts";
import { markdownBlock, markdownCode, markdownText } from "../escape.ts";
import { duration, plural } from "../wording.ts";
import {
  adviceOf,
  claimGroups,
  factsOf,
  foundOf,
  gravestFirst,
  isOpen,
  NOT_FOUND_NOTE,
  placeOf,
  sourceOf,
} from "./wording.ts";

/** So that a report fits in a comment on a pull request or a review site. */
const MAX_ROWS = 50;
const MAX_DETAILED = 10;
const MAX_DIFFERENCES = 8;

const code = (text: string | null | undefined): string => text ? markdownCode(text, { inTable: true }) : "";

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => "---"), ...rows.slice(0, MAX_ROWS)].map((cells) => `| ${cells.join(" | ")} |`);
  return lines.join("\n") +
    (rows.length > MAX_ROWS ? `\n\n${rows.length - MAX_ROWS} more are in the HTML and JSON reports.` : "");
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

function diagnosed(lead: string, diagnosis: Diagnosis): string[] {
  const place = placeOf(diagnosis);
  return [
    `**${lead}**${place && ` at ${markdownCode(place)}`}: ${markdownText(diagnosis.message)}`,
    diagnosis.excerpt && markdownBlock(diagnosis.excerpt, "text"),
    markdownText(adviceOf(diagnosis)),
  ].filter(Boolean);
}

function claimTable(title: string, claims: Claim[]): string[] {
  const rows = claims.map((claim) => [
    markdownText(claim.text + (claim.page ? ` (page ${claim.page})` : "")),
    code(claim.reported),
    code(foundOf(claim)),
    markdownText(sourceOf(claim)),
  ]);
  return rows.length > 0 ? [`### ${title}`, table(["In the paper", "Reported", "Found", "Where"], rows)] : [];
}

export function reproductionMarkdown(report: ReproductionReport): string {
  const { outcome, as_documented, repairs, environment, claims, notes } = report;
  const steps = report.build_only || environment.diagnosis ? [] : report.steps;
  const outputs = gravestFirst(report.outputs);
  const { differing, near, matching, missing } = claimGroups(claims);
  const stepRows = steps.map(({ command, folder, status, seconds, log }, at) => [
    String(at + 1),
    code(command) + (folder === "." ? "" : ` in ${code(`${folder}/`)}`),
    status,
    log ? duration(seconds) : "",
  ]);
  const details = outputs.filter((output) => isOpen(output) && output.differences).slice(0, MAX_DETAILED).flatMap(
    ({ path, differences = [] }) => {
      const hasSecond = differences.some(({ second_run }) => second_run !== undefined);
      const rows = differences.slice(0, MAX_DIFFERENCES).map(({ where, shipped, regenerated, second_run, status }) => [
        markdownText(where),
        ...[shipped, regenerated, ...hasSecond ? [second_run] : []].map((text) => code(text) || "(none)"),
        status,
      ]);
      return [
        `### ${markdownCode(path)}`,
        table(["Where", "Shipped", "Regenerated", ...hasSecond ? ["Second run"] : [], "Status"], rows),
      ];
    },
  );
  return [
    `# Reproduction of ${markdownText(report.package.name)}`,
    `**${outcome}**${
      repairs.length > 0 ? ` after ${plural(repairs.length, "repair")}` : ""
    }. As documented: ${as_documented}. ${markdownText(report.summary)}`,
    ...environment.diagnosis ? diagnosed("The environment was not built", environment.diagnosis) : [],
    ...section(
      "Repairs, which the package needs too",
      repairs.length === 0 ? [] : [
        repairs.map((repair) =>
          `- ${repair.path ? `${markdownCode(placeOf(repair))}: ` : ""}${
            markdownText(`${repair.message} Fix: ${repair.fix}`)
          }`
        ).join("\n"),
      ],
    ),
    ...section(
      "Steps",
      steps.length === 0 ? [] : [
        table(["Step", "Command", "Status", "Time"], stepRows),
        ...steps.flatMap(({ diagnosis }, at) => diagnosis ? diagnosed(`Step ${at + 1}`, diagnosis) : []),
      ],
    ),
    ...section(
      "Outputs",
      outputs.length === 0 ? [] : [
        table(
          ["File", "Status", "What was found"],
          outputs.map(({ path, status, message = "" }) => [code(path), status, markdownText(message)]),
        ),
        ...details,
      ],
    ),
    ...section(
      "The paper's numbers",
      claims.length === 0 ? [] : [
        ...claimTable("Differ", differing),
        ...claimTable("Near, but not the same", near),
        ...claimTable("Match", matching),
        ...missing.length > 0 ? [`Not found: ${missing.length} of ${claims.length}. ${NOT_FOUND_NOTE}`] : [],
      ],
    ),
    ...section("Notes", notes.length === 0 ? [] : [notes.map((note) => `- ${markdownText(note)}`).join("\n")]),
    ...section("How it was run", [
      [...factsOf(report), ["Run", report.digest]].map(([name, value]) => `- **${name}:** ${markdownText(value!)}`)
        .join("\n"),
    ]),
  ].join("\n\n") + "\n";
}
