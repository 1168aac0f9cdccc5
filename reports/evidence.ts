import {
  compareProblems,
  type Comparison,
  countChanges,
  type FileChanges,
  type OutcomeChange,
} from "../core/model/comparison.ts";
import type { CheckReport, Replay } from "../core/model/report.ts";
import type { ManifestEntry, RunListing } from "../core/store/bundle.ts";
import { Page, type Screen, shortenStart, type Style, styled } from "./layout.ts";
import { gistOf, OUTCOME_WORDS, plural, problemGist } from "./wording.ts";

const SHOWN_FILES = 20;
const NARROWEST_LABEL = 16;

export function runList(runs: readonly RunListing[], store: { total: number; path: string }, screen: Screen): Page {
  const page = new Page(screen);
  if (runs.length === 0) return page.add(`No runs in ${store.path}. \`reprojury check\` stores one.`);
  const widest = (field: keyof RunListing): number => runs.reduce((most, run) => Math.max(most, run[field].length), 0);
  const others = widest("id") + localTime(runs[0]!.created_at).length + widest("kind") +
    Math.min(32, widest("summary"));
  const labelWidth = Math.max(NARROWEST_LABEL, screen.width - others - 8);
  page.addTable([
    ["RUN", "WHEN", "KIND", "OF", "RESULT"].map((title) => styled("dim", title)),
    ...runs.map(({ id, created_at, kind, label, summary }) => [
      styled("bold", id),
      localTime(created_at),
      kind,
      shortenStart(label, labelWidth),
      summary,
    ]),
  ], { maxLines: 1 });
  const older = store.total - runs.length;
  return older > 0 ? page.add(`And ${plural(older, "older run")}: --limit ${store.total} lists all.`) : page;
}

export function localTime(timestamp: string): string {
  const time = new Date(timestamp);
  if (Number.isNaN(time.getTime())) return timestamp;
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export function bundlePage(
  run: RunListing,
  entries: readonly ManifestEntry[],
  screen: Screen,
  storeFlag: string,
): Page {
  const page = new Page(screen);
  page.add([styled("bold", `Run ${run.id}`), `: a ${run.kind} of ${run.label}, ${localTime(run.created_at)}`]);
  page.add(run.summary).addWhole(styled("dim", run.digest)).gap();
  page.addTable(
    entries.map(({ name, size, sha256 }) => [styled("dim", sha256.slice(0, 12)), plural(size, "byte"), name]),
  );
  return page.gap().addWhole(`Read one: reprojury evidence show ${run.id} --entry NAME${storeFlag}`);
}

export function diffPage(
  before: CheckReport,
  after: CheckReport,
  { fixed, broken, changed, files }: Omit<Comparison, "run_id"> & { files: FileChanges },
  screen: Screen,
): Page {
  const page = new Page(screen);
  const name = (report: CheckReport): string =>
    `${report.run_id} (${report.package.name}, ${localTime(report.created_at)}, ${report.mode})`;
  const failing = after.verdicts.filter(({ outcome }) => outcome === "fail").length - broken.length;
  page.add(`From ${name(before)}`).add(`to   ${name(after)}`);
  const counts = `${fixed.length} fixed, ${broken.length} broken, ${failing} still failing.`;
  page.add(styled("bold", `${counts} ${plural(countChanges(files), "file")} changed.`));
  if (before.criteria_version !== after.criteria_version || before.reprojury_version !== after.reprojury_version) {
    page.add("The checks were made by different versions of the rules, which may explain a change.");
  }
  const judgedBefore = new Set(before.verdicts.map(({ criterion }) => criterion));
  const shared = after.verdicts.filter(({ criterion }) => judgedBefore.has(criterion)).length;
  if (shared < Math.max(before.verdicts.length, after.verdicts.length)) {
    page.add(`Compared on the ${plural(shared, "criterion", "criteria")} that both checks judged.`);
  }
  const addChanges = (title: string, style: Style, changes: OutcomeChange[]): void => {
    if (changes.length > 0) page.gap().add(styled(style, title));
    for (const change of changes) {
      const { criterion, before: was, after: is } = change;
      const { place, text } = gistOf(after.verdicts.find((verdict) => verdict.criterion === criterion)!);
      page.add([styled("bold", criterion), `  ${OUTCOME_WORDS[was]} to ${OUTCOME_WORDS[is]}`], { lead: "  " });
      page.add(place ? `${place}  ${text}` : text, { lead: "    " });
    }
  };
  addChanges("FIXED", "green", fixed);
  addChanges("BROKEN", "red", broken);
  addChanges("OTHERWISE CHANGED", "yellow", changed);
  const problems = compareProblems(before, after);
  for (
    const [title, style, some] of [["PROBLEMS FIXED", "green", problems.fixed], [
      "NEW PROBLEMS",
      "red",
      problems.added,
    ]] as const
  ) {
    // A failure that is one problem is listed above.
    const listed = some.filter(({ id, criterion }) => id !== criterion);
    if (listed.length > 0) page.gap().add(styled(style, title));
    for (const problem of listed) {
      const { place, text } = problemGist(problem);
      page.add(place ? `${place}  ${text}` : text, { lead: "  ", tag: styled("dim", problem.id) });
    }
  }
  return countChanges(files) > 0 ? addFileChanges(page.gap().add(styled("bold", "FILES")), files) : page;
}

export function addFileChanges(page: Page, files: FileChanges): Page {
  for (const [change, style] of [["modified", "yellow"], ["added", "green"], ["removed", "red"]] as const) {
    const lead = ["  ", styled(style, change.padEnd(10))];
    for (const path of files[change].slice(0, SHOWN_FILES)) page.add(path, { lead });
    const hidden = files[change].length - SHOWN_FILES;
    if (hidden > 0) page.add(`and ${plural(hidden, "more file")}, which --format json lists`, { lead });
  }
  return page;
}

/** What else a deletion has done, or has yet to do. */
export function aftermathLines(
  { lost_decisions: lost, wiped }: { lost_decisions: RunListing[]; wiped: boolean },
): string[] {
  return [
    ...lost.map(({ id, label }) => `The later check ${id} of ${label} no longer has the decisions that were deleted.`),
    ...wiped ? [] : ["Another process is reading the store. The text leaves the disk when it ends."],
  ];
}

export function replayPage({ run_id, equal, ballots, differences, verdicts }: Replay, screen: Screen): Page {
  const page = new Page(screen);
  page.add([
    `Run ${run_id}: ${plural(verdicts.length, "verdict")} derived again from the stored findings and `,
    `${plural(ballots, "ballot")}, with no model. `,
    equal ? styled("green", "All equal the stored ones.") : styled("red", `${differences.length} differ:`),
  ]);
  for (const { criterion, stored, replayed, fields } of differences) {
    const outcome = stored === replayed ? `the same outcome, but another ${fields.join(", ")}` : undefined;
    page.add([
      styled("bold", criterion),
      "  ",
      outcome ?? `stored ${stored ?? "nothing"}, replayed ${replayed ?? "nothing"}`,
    ], {
      lead: "  ",
    });
  }
  return page;
}
