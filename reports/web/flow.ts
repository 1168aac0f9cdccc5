/** Lays the steps out as rows, with a line in the margin from each step's files to the later steps that read them. */
import type { InputStatus } from "../../core/model/step.ts";
import type { RouteStep } from "../../core/model/route.ts";

/** More lines side by side cannot be told apart. The rows' words still say where each file comes from. */
const MAX_LANES = 4;

/** Files that a step reads from one place, or writes for the same readers. */
export interface FileRow {
  kind: InputStatus | "received" | "passed" | "output";
  paths: string[];
  /** With `received`, the step that writes them. With `passed`, those that read them. */
  steps: number[];
}

/** The line from one step to its readers. Lines that do not overlap share a lane. */
export interface Line {
  lane: number;
  from: number;
  to: number;
}

export interface Flow {
  rows: Map<RouteStep, FileRow[]>;
  lines: Line[];
}

/** What is wanting comes first. */
const INPUT_ORDER: readonly InputStatus[] = ["missing", "restricted", "unknown", "linked", "produced", "shipped"];

export function flowOf(steps: readonly RouteStep[]): Flow {
  const received = steps.flatMap(({ number, inputs }) => inputs.map((input) => ({ ...input, reader: number })));
  const byWriter = Map.groupBy(received, ({ step }) => step);
  const rows = new Map<RouteStep, FileRow[]>();
  const lines: Line[] = [];
  for (const step of steps) {
    const passed = byWriter.get(step.number) ?? [];
    const [paths, readers] = [new Set(passed.map(({ path }) => path)), [
      ...new Set(passed.map(({ reader }) => reader)),
    ]];
    const all: FileRow[] = [
      ...inputRows(step),
      { kind: "output", paths: step.writes.filter((path) => !paths.has(path)), steps: [] },
      { kind: "passed", paths: [...paths], steps: readers },
    ];
    rows.set(step, all.filter(({ paths }) => paths.length > 0));
    const taken = new Set(lines.filter(({ to }) => to > step.number).map(({ lane }) => lane));
    const lane = Array(MAX_LANES).keys().find((lane) => !taken.has(lane));
    if (readers.length > 0 && lane !== undefined) lines.push({ lane, from: step.number, to: readers.at(-1)! });
  }
  return { rows, lines };
}

function inputRows({ inputs }: RouteStep): FileRow[] {
  const byWriter = Map.groupBy(inputs, ({ step }) => step);
  const others = Map.groupBy(byWriter.get(undefined) ?? [], ({ status }) => status);
  return [
    ...INPUT_ORDER.map((kind) => ({ kind, paths: others.get(kind)?.map(({ path }) => path) ?? [], steps: [] })),
    ...[...byWriter.keys()].filter((step) => step !== undefined).sort((a, b) => b - a).map((step): FileRow => (
      { kind: "received", paths: byWriter.get(step)!.map(({ path }) => path), steps: [step] }
    )),
  ];
}

/** What each line does beside a step's heading, and then beside each of its rows. */
export function marginsOf({ number }: RouteStep, rows: readonly FileRow[], lines: readonly Line[]): string[][] {
  const near = lines.filter(({ from, to }) => from <= number && number <= to);
  return [undefined, ...rows].map((row, at) =>
    near.flatMap(({ lane, from, to }) => {
      if (from === number) return row?.kind === "passed" ? `lane-${lane} leaves` : [];
      const arrival = 1 + rows.findIndex(({ kind, steps }) => kind === "received" && steps[0] === from);
      const goesOn = to > number || at < arrival;
      if (row && at === arrival) return [`lane-${lane} arrives`, ...goesOn ? [`lane-${lane} passes`] : []];
      return goesOn ? `lane-${lane} passes` : [];
    })
  );
}
