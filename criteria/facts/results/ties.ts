/** All that joins a numbered result to a script, a step or a file. */
import { baseName } from "../../../core/package/names.ts";
import type { Mention } from "../docs/mentions.ts";
import type { Passage } from "../docs/passages.ts";
import type { Step } from "../dry-run/steps.ts";
import type { Facts } from "../facts.ts";
import { folderOf, stemOf } from "../paths.ts";
import { type Entry, isTest } from "../tree.ts";
import { labelsInName, labelsInProse } from "./labels.ts";
import type { Output } from "./outputs.ts";

export interface Tie {
  label: string;
  script?: Entry;
  step?: Step;
  file?: string;
}

/** A comment this far above a write is taken to be about it. */
const MAX_LINES_ABOVE = 60;
const MAX_COMMENTS = 500;
const CITES = /\bet al\b|\(\d{4}\)/;
const HEADS_A_PART =
  /^\W*(?:(?:make|create|generate|plot|produce|replicate|reproduce|code for)s? )?(?:(?:appendix|supplementary) )?(?:fig|tab)/i;
const MAX_COMMENT_LENGTH = 200;
/** A passage that names more scripts than this lists the package's files. */
const MAX_SCRIPTS_IN_A_PASSAGE = 6;

/** In groups, the most telling first. */
export function tiesIn(facts: Facts, outputs: readonly Output[]): Tie[][] {
  const { tree, dryRun } = facts;
  const own = tree.entries.filter((entry) => entry.role !== "aside" && !entry.traits.hidden && !isTest(entry));
  const written = (labelsOf: (output: Output) => string[]): Tie[] =>
    outputs.flatMap((output) => labelsOf(output).map((label) => ({ label, ...output, file: output.write.path })));
  const shipped = (entry: Entry, name: string): Tie[] => {
    const isResult = entry.role === "figure" || entry.traits.results || entry.ending === "tex" ||
      (name === entry.name && (entry.role === "data" || entry.ending === "pdf") && !entry.traits.data);
    if (entry.role !== "code" && !isResult) return [];
    return labelsInName(name).map((label) =>
      entry.role === "code" ? { label, script: entry } : { label, file: entry.path }
    );
  };
  // A cheap test first, as a package may have 100,000 files.
  const named = own.filter(({ path }) => /fig|tab|rq|claim/i.test(path));
  return [
    written(({ write, isFinal }) =>
      isFinal || /\.(?:csv|txt|xlsx?)$/.test(write.path) ? labelsInName(baseName(write.path)) : []
    ),
    fromDocs(facts, outputs),
    dryRun.steps.filter(({ kind }) => kind === "run").flatMap((step) =>
      labelsInName(step.command).map((label) => ({ label, step }))
    ),
    named.flatMap((entry) => shipped(entry, entry.name)),
    ...fromComments(facts, outputs),
    written(({ write, isFinal }) => isFinal ? labelsInName(folderOf(write.path)) : []),
    named.flatMap((entry) => shipped(entry, entry.folder)),
    // The dry run does not reach every write, as in a loop over what only a run would tell.
    facts.code.sources.flatMap(({ entry, strings }) =>
      strings.filter(({ text }) => text.length < MAX_COMMENT_LENGTH && /\.(?:pdf|png|eps|svg|tex)$/.test(text))
        .flatMap(({ text }) => labelsInName(baseName(text)).map((label) => ({ label, script: entry })))
    ),
  ];
}

/** A passage's own labels count, or else those of the words that introduce it, or of its heading. */
function fromDocs({ docs, mentions, dryRun }: Facts, outputs: readonly Output[]): Tie[] {
  const mentioned = Map.groupBy(mentions, ({ passage }) => passage);
  const given = Map.groupBy(
    dryRun.runs.flatMap(({ step }) => step?.kind === "run" ? [step] : []),
    (step) => step.passage,
  );
  const byName = Map.groupBy(outputs, ({ write }) => baseName(write.path).toLowerCase());
  const labelsOf = (text = ""): string[] => /\bet al\b|^\W*!\[/.test(text) ? [] : labelsInProse(text);
  const tiesOf = ({ written, files: [file] }: Mention): Omit<Tie, "label">[] => {
    if (file?.role === "code") return [{ script: file }];
    const output = byName.get(baseName(written).toLowerCase())?.find(({ isFinal }) => isFinal);
    if (output) return [{ file: output.write.path }];
    return (file ? file.role === "figure" : /\.(?:pdf|png|eps|svg|tex)$/.test(written))
      ? [{ file: file?.path ?? written }]
      : [];
  };
  let last: Passage | undefined;
  return docs.guides.flatMap(({ entry, passages }) =>
    passages.flatMap((passage): Tie[] => {
      const before = last;
      last = passage;
      if (entry.role === "code") {
        return passage.kind === "heading" ? labelsOf(passage.text).map((label) => ({ label, script: entry })) : [];
      }
      const [named = [], steps = []] = [mentioned.get(passage), given.get(passage)];
      if (named.length + steps.length === 0) return [];
      const comment = passage.kind === "code" && before?.kind === "code" && /^\s*#/.test(before.text)
        ? before.text
        : "";
      const lead = passage.kind === "code" || /:$/.test(passage.lead?.text ?? "") ? passage.lead?.text : "";
      const inherited = [comment, lead, passage.heading].map(labelsOf).find(({ length }) => length > 0) ?? [];
      const own = labelsOf(passage.text);
      const isSplit = passage.kind === "prose" && own.length > 1 && named.some(({ sentence }) => labelsOf(sentence)[0]);
      const labels = own.length > 0 ? own : inherited;
      if (named.filter(({ files }) => files[0]?.role === "code").length > MAX_SCRIPTS_IN_A_PASSAGE) return [];
      return [
        ...steps.flatMap((step) => labels.map((label) => ({ label, step }))),
        ...named.flatMap((mention) => {
          // `fig2.py` beside "Figures 1 and 2" makes only the second.
          const [meant, fitting] = [
            isSplit ? labelsOf(mention.sentence) : labels,
            labelsInName(baseName(mention.written)),
          ];
          const narrowed = meant.filter((label) => fitting.includes(label));
          return (narrowed.length > 0 ? narrowed : meant).flatMap((label) =>
            tiesOf(mention).map((tie) => ({ label, ...tie }))
          );
        }),
      ];
    })
  );
}

/** By a driver's comments on its scripts, by the nearest comment above a write, and by one that heads a part of a script. */
function fromComments({ tree, workflow, dryRun }: Facts, outputs: readonly Output[]): Tie[][] {
  const writes = Map.groupBy(outputs.filter(({ isFinal }) => isFinal), ({ write }) => write.entry);
  const starts = Map.groupBy(
    dryRun.events.filter(({ kind, file }) => kind === "code" && file?.role === "code"),
    ({ entry }) => entry,
  );
  const stems = new Map(tree.withRole("code").map((entry) => [stemOf(entry.name), entry]));
  const [driven, written, headed]: [Tie[], Tie[], Tie[]] = [[], [], []];
  for (const { entry, comments, lines } of workflow.sources) {
    const labelled = comments.filter(({ text }) => text.length < MAX_COMMENT_LENGTH && !CITES.test(text))
      .map(({ text, line }) => ({ line, labels: labelsInProse(text) })).filter(({ labels }) => labels.length > 0)
      .slice(0, MAX_COMMENTS);
    const started = new Map(starts.get(entry)?.map(({ line, file }) => [line, file!]));
    for (const { line, labels } of labelled) {
      const text = lines[line - 1] ?? "";
      // A switch that turns a script on bears its name.
      const named = text.match(/\w{1,80}/g)?.flatMap((word) => word.includes("_") && stems.get(word) || [])[0];
      const script = started.get(line) ?? named ?? started.get(line + 1) ?? started.get(line + 2);
      if (script) driven.push(...labels.map((label) => ({ label, script })));
      else if (HEADS_A_PART.test(text)) headed.push(...labels.map((label) => ({ label, script: entry })));
    }
    for (const { write, script } of writes.get(entry) ?? []) {
      const above = labelled.findLast(({ line }) => line <= write.line && write.line - line <= MAX_LINES_ABOVE);
      if (!above || labelsInName(baseName(write.path)).length > 0) continue;
      written.push(...above.labels.map((label) => ({ label, script, file: write.path })));
    }
  }
  return [driven, written, headed];
}
