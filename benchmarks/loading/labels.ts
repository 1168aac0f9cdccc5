import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { Choice } from "../../core/model/verdict.ts";
import { NAME_COLUMNS, nameOf } from "./manifest.ts";
import { readTableFile, type TableFile, type TableRow } from "./table-file.ts";

export interface Label {
  criterion: string;
  /** `skip` is left out of every score. */
  label: Choice | "skip";
  sure: boolean;
  /** Paths in the package. */
  evidence: string[];
  reason: string;
}

export interface Labels {
  digest: string;
  /** A `checklist` says only whether a criterion passes: its `fail` stands for any other outcome. */
  form: "outcomes" | "checklist";
  /** By package, then by criterion. */
  byPackage: Map<string, Map<string, Label>>;
}

/** The columns of Papers with Code's ML code completeness checklist that match a criterion. */
const CHECKLIST_ITEMS: Record<string, string> = {
  dependencies: "dependency-list",
  pretrained_model: "trained-models",
  results: "results-mapping",
};

const SPELLINGS: [RegExp, Label["label"]][] = [
  [/^pass$/i, "pass"],
  [/^fail$/i, "fail"],
  [/^(?:not[-_ ]applicable|n\/?a)$/i, "not-applicable"],
  [/^skip$/i, "skip"],
];

export function readLabels(path: string): Labels {
  const table = readTableFile(path, NAME_COLUMNS);
  const form = formOf(table, path);
  const labelsIn = form === "checklist" ? checklistLabels : (row: TableRow) => [outcomeLabel(row)];
  return { digest: table.digest, form, byPackage: labelsByName(table, labelsIn) };
}

/** By the name of the package or paper, then by criterion. */
export function labelsByName({ rows }: TableFile, labelsIn: (row: TableRow) => Label[]): Labels["byPackage"] {
  const byName: Labels["byPackage"] = new Map();
  for (const row of rows) {
    const name = nameOf(row);
    for (const label of labelsIn(row)) {
      const labels = byName.getOrInsertComputed(name, () => new Map());
      if (labels.has(label.criterion)) {
        throw new InputError(`${row.place}: ${name} already has a label for ${label.criterion}. Delete one of them.`);
      }
      labels.set(label.criterion, label);
    }
  }
  return byName;
}

function formOf({ columns }: TableFile, path: string): Labels["form"] {
  if (columns.includes("criterion") && columns.includes("label")) return "outcomes";
  const items = Object.keys(CHECKLIST_ITEMS);
  if (items.some((item) => columns.includes(item))) return "checklist";
  throw new InputError(
    `${path} needs the columns criterion and label, or else one of ${items.join(", ")}. Add them to its header.`,
  );
}

/** The columns that the labels of packages and of papers share. */
export function judgementIn({ cells, place }: TableRow): Pick<Label, "label" | "sure" | "reason"> {
  const label = SPELLINGS.find(([spelling]) => spelling.test(cells.label!))?.[1];
  if (!label) {
    throw new InputError(`${place}: the label is "${cells.label}". Write pass, fail, not-applicable or skip.`);
  }
  const confidence = cells.confidence?.toLowerCase() || "sure";
  if (confidence !== "sure" && confidence !== "unsure") {
    throw new InputError(`${place}: the confidence is "${cells.confidence}". Write sure or unsure, or leave it empty.`);
  }
  return { label, sure: confidence === "sure", reason: cells.reason ?? "" };
}

function outcomeLabel({ cells, place }: TableRow): Label {
  const { label, sure, reason } = judgementIn({ cells, place });
  return {
    criterion: artifactCriterion(cells.criterion!.toLowerCase(), place),
    label,
    sure,
    evidence: (cells.evidence ?? "").split(";").map((path) => path.trim().replaceAll("\\", "/")).filter(Boolean),
    reason,
  };
}

function artifactCriterion(id: string, place: string): string {
  try {
    if (findCriterion(id).scope === "artifact") return id;
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error)}`, { cause: error });
  }
  throw new InputError(`${place}: ${id} is judged on a paper's text, not on a package. Delete the row.`);
}

function checklistLabels({ cells, place }: TableRow): Label[] {
  return Object.entries(CHECKLIST_ITEMS).filter(([item]) => cells[item]).map(([item, criterion]) => {
    const ticked = Number(cells[item]);
    if (ticked !== 0 && ticked !== 1) {
      throw new InputError(`${place}: ${item} is "${cells[item]}". Write 1 or 0, or leave it empty.`);
    }
    return { criterion, label: ticked ? "pass" : "fail", sure: true, evidence: [], reason: "" };
  });
}
