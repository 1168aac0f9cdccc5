import type { ReportedResult } from "../../../core/model/inventory.ts";
import { baseName } from "../../../core/package/names.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { citedPath } from "../dry-run/report.ts";
import type { Facts } from "../facts.ts";
import { fitsPattern, stemOf } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { shorten, uniqueBy } from "../words.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { byLabel, labelsInProse } from "./labels.ts";
import { type Output, outputsIn } from "./outputs.ts";
import { type Tie, tiesIn } from "./ties.ts";

const MAX_RESULTS = 1000;
const MAX_FILES = 50;
const MAX_CAPTION_LENGTH = 100;

const MAX_FLOAT_LINES = 60;

interface Caption {
  shown: Pick<ReportedResult, "caption" | "page">;
  /** The files that its LaTeX float takes in. */
  includes: string[];
}

/** The numbered results that the package or the paper names, then the figures and tables that have no number. */
export function resultsOf(facts: Facts, paper?: Paper): ReportedResult[] {
  const { tree, dryRun, workflow } = facts;
  const outputs = outputsIn(dryRun);
  const captions = captionsIn(paper);
  const byStem = Map.groupBy(outputs.filter(({ isFinal }) => isFinal), ({ write }) => stemOf(write.path));
  const included = [...captions].flatMap(([label, { includes }]) =>
    includes.flatMap((path) => {
      const alike = byStem.get(baseName(path)) ?? byStem.get(stemOf(path)) ?? [];
      const output = alike.find(({ write }) => write.path.includes(path)) ?? alike[0];
      return output ? [{ label, file: output.write.path }] : [];
    })
  );
  const groups = [included, ...tiesIn(facts, outputs)].map((ties: Tie[]) => Map.groupBy(ties, ({ label }) => label));
  // The last group only tells the script of a result that is known.
  const labels = [...new Set([...captions.keys(), ...groups.slice(0, -1).flatMap((group) => [...group.keys()])])].sort(
    byLabel,
  );
  const writers = new Map(outputs.toReversed().map((output) => [output.write.path, output]));
  const finals = Map.groupBy(outputs.filter(({ isFinal }) => isFinal), ({ script }) => script);
  const stepOf = new Map<Entry, number>();
  for (const { step, loads } of dryRun.runs) {
    if (step?.number && step.kind !== "test") {
      for (const { loaded } of loads) stepOf.getOrInsert(loaded, step.number);
    }
  }
  const startedBy = ({ step }: Tie): Entry | undefined =>
    step && dryRun.runs.find((run) => run.step === step)?.loads.find(({ loaded }) => loaded.role === "code")?.loaded;

  const found = labels.slice(0, MAX_RESULTS).map((label) => {
    const ties = groups.map((group) => group.get(label) ?? []);
    const files = ties.map((some) => some.flatMap(({ file }) => file ?? [])).find(({ length }) => length > 0) ?? [];
    const scripts = ties.map((some) => some.flatMap((tie) => tie.script ?? startedBy(tie) ?? []))
      .find(({ length }) => length > 0) ?? [];
    // Of the scripts on the way to a result, the one that draws it comes last.
    const writer = files.flatMap((file) => writers.get(file) ?? [])[0];
    const script = writer?.script ?? scripts.findLast((each) => finals.has(each)) ?? scripts.at(-1);
    const told = ties.flat().filter(({ step }) => step?.number).findLast((tie) =>
      (startedBy(tie) ?? script) === script
    );
    const step = told?.step?.number ?? writer?.write.run.step?.number ?? (script && stepOf.get(script));
    return { label, files, script, step };
  });
  // A script with one result may be trusted to write nothing else.
  const claimed = new Set(found.flatMap(({ files }) => files));
  for (const [script, [only, other]] of Map.groupBy(found, ({ script }) => script)) {
    if (!script || other || only!.files.length > 0) continue;
    only!.files = (finals.get(script) ?? []).map(({ write }) => write.path).filter((path) => !claimed.has(path));
    for (const path of only!.files) claimed.add(path);
  }
  const isOffered = ({ write, script }: Output): boolean =>
    write.run.step?.number !== undefined || workflow.has(script);
  const loose = uniqueBy(
    outputs.filter((output) =>
      output.isFinal && isOffered(output) && /\w/.test(output.write.path.replace(/\.\w+$/, "")) &&
      !claimed.has(output.write.path)
    ),
    ({ write }) => write.path,
  );
  // One figure is often saved in several formats.
  const unnumbered = [...Map.groupBy(loose, ({ write }) => write.path.replace(/\.\w+$/, "")).values()].map((alike) => {
    const { write, script } = alike[0]!;
    return { label: "", files: alike.map(({ write }) => write.path), script, step: write.run.step?.number };
  });

  // The authors may have kept a figure in another format.
  const figures = new Set(tree.withRole("figure").map(({ path }) => path.replace(/\.\w+$/, "")));
  const isShipped = (path: string): boolean =>
    tree.named(baseName(path)).some((entry) =>
      fitsPattern(path.startsWith("*/") ? `/${entry.path}` : entry.path, path)
    ) || figures.has(path.replace(/\.\w+$/, ""));
  return [...found, ...unnumbered].slice(0, MAX_RESULTS).map(({ label, files: all, script, step }) => {
    const paths = [...new Set(all)].slice(0, MAX_FILES);
    const files = paths.map((path) => citedPath(tree, path));
    return {
      label: label || baseName(files[0]!),
      numbered: label !== "",
      step: step ?? null,
      script: script ? citedPath(tree, script.path) : null,
      file: files[0] ?? null,
      files,
      shipped: paths.some(isShipped),
      ...captions.get(label)?.shown,
      reproduced: null,
    };
  });
}

function captionsIn(paper: Paper | undefined): Map<string, Caption> {
  const captions = new Map<string, Caption>();
  for (const { kind, text, marks: [mark] } of paper?.illegible ? [] : paper?.blocks ?? []) {
    const [, opening = "", words = ""] =
      kind === "caption" && /^(.{0,40}?[\dIVX][a-h]?)(?:[.:|]? |[.:]?$)[ |–—-]*(.*)/.exec(text) || [];
    const [label] = labelsInProse(opening);
    const caption = mask(shorten(words.replace(/(?<=\w\w\w)(?<!Fig)\. .*/, ""), MAX_CAPTION_LENGTH));
    if (!label || captions.has(label)) continue;
    const lines = paper!.form === "latex" && paper!.files.find(({ path }) => path === mark?.path)?.lines || [];
    const shown = { caption, ...mark?.page !== undefined && { page: mark.page } };
    captions.set(label, { shown, includes: includedAround(lines, (mark?.line ?? 1) - 1) });
  }
  return captions;
}

function includedAround(lines: readonly string[], at: number): string[] {
  const [above, below] = [
    lines.slice(Math.max(0, at - MAX_FLOAT_LINES), at + 1),
    lines.slice(at + 1, at + MAX_FLOAT_LINES),
  ];
  const start = above.findLastIndex((line) => /\\begin\{(?:figure|table)/.test(line));
  const end = /\\end\{(?:figure|table)/.test(above.at(-1) ?? "")
    ? 0
    : below.findIndex((line) => /\\end\{(?:figure|table)/.test(line)) + 1;
  const float = start < 0 ? [] : [...above.slice(start), ...below.slice(0, end)].filter((line) => !/^\s*%/.test(line));
  return [...float.join(" ").matchAll(/\\(?:includegraphics|input)\*?(?:\[[^\]]{0,200}\])?\{([^}]{1,200})\}/g)].map((
    [, path],
  ) => path!);
}
