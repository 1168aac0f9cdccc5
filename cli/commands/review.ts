import { type Command, Option } from "commander";
import { appendReview, loadReviewed } from "../../agents/committee/review.ts";
import { criterionIn } from "../../agents/planner/names.ts";
import { InputError } from "../../core/errors.ts";
import { inDoubt } from "../../core/report.ts";
import type { Review } from "../../core/review.ts";
import type { Store } from "../../core/store/store.ts";
import { type Choice, CHOICES } from "../../core/verdict.ts";
import { Page } from "../../reports/layout.ts";
import { renderCheck } from "../../reports/render.ts";
import { reviewQueuePage } from "../../reports/review.ts";
import { plural, reviewLine } from "../../reports/wording.ts";
import { existingStore } from "../evidence/existing-store.ts";
import { ask, printError, printNote, screenOf } from "../output.ts";
import { examples } from "../program.ts";
import { formatOption, type ListOptions, printAs } from "../report-output.ts";
import { addStoreOption, storeFlag } from "../store-option.ts";

interface Options extends ListOptions {
  outcome?: Choice;
  reason?: string;
  confirm?: boolean;
  reviewer?: string;
  all?: boolean;
  interactive?: boolean;
}

const KEYS: Record<string, Choice> = { p: "pass", f: "fail", n: "not-applicable" };

const EXAMPLES = examples(
  "reprojury review",
  'reprojury review last run-time --outcome pass --reason "INSTALL.pdf gives it on page 2"',
);

export function register(program: Command): void {
  const command = program.command("review")
    .summary("confirm or override a check's verdicts")
    .description("Confirm or override a check's verdicts. Alone, it goes through what the last check left in doubt.")
    .argument("[run]", "the start of a check's id, or `last`", "last")
    .argument("[criterion]", "the one verdict to decide")
    .addOption(new Option("--outcome <outcome>", "your verdict").choices(CHOICES))
    .option("--reason <text>", "why; needed to change a verdict")
    .addOption(new Option("--confirm", "agree with the verdict as it stands").conflicts("outcome"))
    .addOption(new Option("--reviewer <name>", "the name to record").env("REPROJURY_REVIEWER"))
    .option("--all", "go through the settled verdicts too")
    .option("-i, --interactive", "ask even where the input is no terminal")
    .addOption(formatOption());
  addStoreOption(command).addHelpText("after", EXAMPLES).action(review);
}

function review(name: string, criterion: string | undefined, options: Options): void {
  using store = existingStore(options);
  const run = loadReviewed(store, name);
  const { run_id, verdicts } = run.report;
  if (options.outcome || options.confirm) {
    if (criterion === undefined) {
      throw new InputError(`Name the criterion, as in \`reprojury review ${run_id} licence --confirm\`.`);
    }
    const decision = appendReview(store, run_id, { ...options, criterion });
    return printAs(
      options,
      decision,
      (screen) => new Page(screen).add(`${decision.criterion}: ${reviewLine(decision)}`),
    );
  }
  if (options.reason !== undefined) throw new InputError("--reason needs --outcome, or --confirm.");
  const queue = (criterion === undefined ? run.order : [criterionIn(run.criteria, criterion).id])
    .map((id) => verdicts.find((verdict) => verdict.criterion === id)!)
    .filter((verdict) => criterion !== undefined || (options.all ? !verdict.review : inDoubt(verdict)));
  if (queue.length === 0 || !(options.interactive || (Deno.stdin.isTerminal() && options.format === "text"))) {
    return printAs(
      options,
      { run_id, queue, reviews: run.report.reviews },
      (screen) => reviewQueuePage(run.report, queue, screen, storeFlag(options)),
    );
  }
  const decisions: Review[] = [];
  for (const [at, { criterion }] of queue.entries()) {
    printError(
      `\n${at + 1} of ${queue.length}\n${
        renderCheck(run, { format: "text", screen: screenOf(Deno.stderr), criterion })
      }\n`,
    );
    const decision = askForDecision(store, run_id, { criterion, reviewer: options.reviewer });
    if (decision === "quit") break;
    if (decision !== "skip") decisions.push(decision);
  }
  printAs(
    options,
    { run_id, reviews: decisions },
    (screen) => new Page(screen).add(`Added ${plural(decisions.length, "decision")} to run ${run_id}.`),
  );
}

/** An empty answer quits, as the end of the input is one. What was decided before is already stored. */
function askForDecision(
  store: Store,
  run: string,
  on: { criterion: string; reviewer?: string },
): Review | "skip" | "quit" {
  while (true) {
    const key = ask("[c]onfirm, [p]ass, [f]ail, [n]ot applicable, [s]kip, or Enter to stop:").slice(0, 1).toLowerCase();
    if (key === "" || key === "q") return "quit";
    if (key === "s") return "skip";
    if (key !== "c" && !KEYS[key]) continue;
    try {
      return appendReview(store, run, { ...on, outcome: KEYS[key], reason: key === "c" ? "" : ask("Why?") });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printNote(error.message);
    }
  }
}
