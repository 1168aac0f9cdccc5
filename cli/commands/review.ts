import { type Command, Option } from "commander";
import { CHECK } from "../../agents/check/record.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { appendReview, appendSummary, decideWaiver, reviewQueue } from "../../agents/committee/review.ts";
import { InputError } from "../../core/system/errors.ts";
import { SEVERITIES } from "../../core/model/report.ts";
import { type Choice, CHOICES, type Severity } from "../../core/model/verdict.ts";
import { Page } from "../../reports/layout.ts";
import { reviewQueuePage } from "../../reports/review.ts";
import { withoutWrappers, withShortPaths } from "../../reports/short-paths.ts";
import { plural, reviewLine } from "../../reports/wording.ts";
import { existingStore } from "../evidence/existing-store.ts";
import { runNamed } from "../evidence/names.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions, printAs } from "../output/report.ts";
import { askForDecisions } from "../review/prompt.ts";
import { addStoreOption, storeFlag } from "../options/store.ts";

interface Options extends ListOptions {
  outcome?: Choice;
  reason?: string;
  message?: string;
  severity?: Severity;
  acceptWaiver?: string;
  refuseWaiver?: string;
  summary?: string;
  confirm?: boolean;
  reviewer?: string;
  all?: boolean;
  interactive?: boolean;
}

const EXAMPLES = examples(
  "reprojury review",
  'reprojury review last run-time --outcome pass --reason "INSTALL.pdf gives it on page 2"',
  'reprojury review last data-available --outcome fail --severity blocker --message "The link asks for a login"',
  "reprojury review last --reviewer Ada --summary - < summary.txt",
);

export function register(program: Command): void {
  const command = program.command("review")
    .summary("confirm or override a check's verdicts")
    .description("Confirm or override a check's verdicts. Alone, it goes through what the last check left in doubt.")
    .argument("[run]", "the start of a check's id, `last`, or a batch's submission as FOLDER#ID", "last")
    .argument("[criterion]", "the one verdict to decide")
    .addOption(new Option("--outcome <outcome>", "your verdict").choices(CHOICES))
    .option("--reason <text>", "why, as a private note; this or --message is needed to change a verdict")
    .option("--message <text>", "what the authors are told")
    .addOption(new Option("--severity <severity>", "how grave a failure is").choices(SEVERITIES))
    .addOption(new Option("--confirm", "agree with the verdict as it stands").conflicts("outcome"))
    .addOption(waiverOption("--accept-waiver <name>", "grant a package's waiver of a criterion, problem or path"))
    .addOption(waiverOption("--refuse-waiver <name>", "refuse it").conflicts("acceptWaiver"))
    .addOption(
      new Option("--summary <text>", "your own words, to open the report; - reads them from standard input")
        .conflicts(["outcome", "confirm", "severity", "reason", "message", "acceptWaiver", "refuseWaiver"]),
    )
    .addOption(new Option("--reviewer <name>", "the name to record").env("REPROJURY_REVIEWER"))
    .option("--all", "go through the settled verdicts too")
    .option("-i, --interactive", "ask even where the input is no terminal")
    .addOption(formatOption());
  addStoreOption(command).addHelpText("after", EXAMPLES).action(review);
}

function waiverOption(flag: string, description: string): Option {
  return new Option(flag, description).conflicts(["outcome", "confirm", "severity"]);
}

async function review(name: string, criterion: string | undefined, options: Options): Promise<void> {
  using store = existingStore(options);
  const run = loadReviewed(store, runNamed(store, name, CHECK).digest, { privateNotes: true });
  const { run_id } = run.report;
  if (options.summary !== undefined) {
    if (criterion !== undefined) throw new InputError(`A summary is of the whole package. Leave out ${criterion}.`);
    const summary = options.summary === "-" ? await new Response(Deno.stdin.readable).text() : options.summary;
    const stored = appendSummary(store, run_id, { summary, reviewer: options.reviewer });
    return printAs(
      options,
      stored,
      (screen) =>
        new Page(screen).add(stored.summary ? "Your summary now opens the report." : "Your summary is withdrawn.")
          .addWhole(`To send it: reprojury evidence show ${run_id} --output report.html${storeFlag(options)}`),
    );
  }
  const waiver = options.acceptWaiver ?? options.refuseWaiver;
  if (waiver !== undefined) {
    const decision = decideWaiver(store, run_id, { ...options, waiver, accepted: options.acceptWaiver !== undefined });
    return printAs(
      options,
      decision,
      (screen) => new Page(screen).add(`Waiver of ${decision.waiver}: ${reviewLine(decision)}`),
    );
  }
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
  const stray = (["reason", "message", "severity"] as const).find((flag) => options[flag] !== undefined);
  if (stray) throw new InputError(`--${stray} needs --outcome, or --confirm.`);
  const queue = reviewQueue(run, { criterion, all: options.all });
  const { reviews, waiver_requests = [] } = run.report;
  const requests = criterion === undefined ? waiver_requests.filter(({ status }) => status === "open") : [];
  if (
    queue.length + requests.length === 0 ||
    !(options.interactive || (Deno.stdin.isTerminal() && options.format === "text"))
  ) {
    return printAs(
      options,
      { run_id, queue, reviews, waiver_requests },
      (screen) =>
        reviewQueuePage(
          withShortPaths(run).report,
          withoutWrappers(queue, run.report.wrappers),
          screen,
          storeFlag(options),
        ),
    );
  }
  const decisions = askForDecisions(store, run_id, [...queue, ...requests], options.reviewer);
  printAs(
    options,
    { run_id, reviews: decisions },
    (screen) => new Page(screen).add(`Added ${plural(decisions.length, "decision")} to run ${run_id}.`),
  );
}
