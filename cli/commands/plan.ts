import type { Command } from "commander";
import { inputsOf } from "../../agents/check/inputs.ts";
import { runPlan } from "../../agents/check/plan.ts";
import { planFileText } from "../../agents/check/planner/plan-file.ts";
import { InputError } from "../../core/system/errors.ts";
import type { PlanReport } from "../../core/model/plan.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { jsonText } from "../../reports/escape.ts";
import { Page, styled } from "../../reports/layout.ts";
import { addChanges, addSteps, planPage } from "../../reports/plan.ts";
import { collect, collectIds } from "../options/arguments.ts";
import { ask, printError, printNote, screenOf } from "../output/print.ts";
import { callerFolder } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions, outputPath, printAs } from "../output/report.ts";
import { addStoreOption, namedStorePath, storeFlag, storePath } from "../options/store.ts";
import { addPlanOptions, addSourceOptions, SOURCE_HELP } from "../options/submission.ts";
import { submissionOf, type SubmissionOptions } from "../options/submission.ts";

interface Options extends SubmissionOptions, ListOptions {
  say?: string[];
  interactive?: boolean;
  fresh?: boolean;
  steps?: string | true;
  model?: string;
  allowRemote?: boolean;
  allowCloud?: boolean;
  output?: string;
}

const NOTES = `
It goes on from the last plan of the same source. A check needs no plan, and follows one only with --plan.

What you can say:
  skip ethics; don't check Docker or the DOI            leave out criteria, subtopics, topics or packs
  only check licensing                                  narrow the plan
  put back ethics; add the LLM pack; reset              undo, or add
  waive run-time because it depends on the cluster      waive, with that reason
  the data are under NDA; we can't share the code       waive what is withheld
  we have no participants; this is an interview study   correct the study's type
  use acm-reusable; the review is double-blind          choose a profile, or double-blind review`;

const EXAMPLES = examples(
  "reprojury plan my-package",
  'reprojury plan paper.pdf --say "the data are under NDA; skip ethics"',
  "reprojury plan my-package --output plan.yaml && reprojury check my-package --plan plan.yaml",
);

export function register(program: Command): void {
  const command = program.command("plan")
    .summary("see and change what a check would judge")
    .description("Show what a check would judge and what does not apply, and change it in plain words.")
    .argument("<source>", SOURCE_HELP)
    .optionsGroup("Changing the plan:")
    .option("--say <words>", "what to change, in plain words", collect)
    .option("-i, --interactive", "ask what to change, until you accept the plan")
    .option("--fresh", "start again, and not from the last plan of this source")
    .option("--model <name>", "a model to read the words that the rules cannot")
    .option("--allow-remote", "let your words go to an Ollama server on another machine")
    .option("--allow-cloud", "let your words go to Ollama's cloud models");
  addPlanOptions(addSourceOptions(command)).optionsGroup("The output:")
    .option("--steps [ids]", "how each criterion is inspected, or only these, separated by commas")
    .option("-o, --output <file>", "write the plan to a file that you can edit")
    .addOption(formatOption());
  addStoreOption(command).addHelpText("after", `${NOTES}\n${EXAMPLES}`).action(plan);
}

async function plan(source: string, options: Options): Promise<void> {
  const path = options.output === undefined ? undefined : outputPath(options.output, options, {
    kind: "plan",
    reads: await inputsOf({ ...submissionOf(source, options), from: callerFolder(), plansIn: storePath(options) }),
  });
  let hasSpoken = options.say !== undefined;
  const report = await runPlan({
    ...submissionOf(source, options),
    store: namedStorePath(options),
    say: options.say?.join("\n"),
    models: options.model === undefined ? [] : [options.model],
    review: !options.interactive ? undefined : (draft) => {
      const page = planPage(draft, screenOf(Deno.stderr));
      printError(`${hasSpoken ? addChanges(page, draft) : page}\n`);
      hasSpoken = true;
      return ask("What should change? (Enter accepts the plan)");
    },
  });
  const stepped = idsToShow(report, options.steps);
  if (path) writeOutput(path, /\.json$/i.test(path) ? jsonText(report) : planFileText(report.choices, report, path));
  printAs(options, report, (screen) => {
    const page = options.interactive ? new Page(screen) : planPage(report, screen);
    if (options.say && !options.interactive) addChanges(page, report);
    return addNextSteps(addSteps(page, report, stepped), report, options);
  });
  if (path) printNote(`Wrote ${path}`);
}

function idsToShow({ steps }: PlanReport, named: string | true | undefined): string[] {
  const ids = named === true ? Object.keys(steps) : collectIds(named ?? "");
  const stray = ids.find((id) => !Object.hasOwn(steps, id));
  if (stray) throw new InputError(`This plan does not judge "${stray}". --steps alone lists all that it does.`);
  return ids;
}

function addNextSteps(page: Page, report: PlanReport, options: Options): Page {
  const { paper, artifact = [], readme, cache, follow, allowPrivate, output } = options;
  const flags = [...Object.entries({ paper, readme, cache }), ...artifact.map((part) => ["artifact", part])]
    .flatMap(([name, value]) => value === undefined ? [] : [`--${name}`, value]);
  const words = [report.source, ...flags, ...follow ? [] : ["--no-follow"], ...allowPrivate ? ["--allow-private"] : []];
  const kept = output ?? (namedStorePath(options) === IN_MEMORY ? undefined : report.plan_id);
  const check = `reprojury check ${words.map(shellWord).join(" ")}${storeFlag(options)}`;
  page.gap();
  if (report.resumed_from && report.choices.feedback.length > 0) {
    page.add(`This goes on from plan ${report.resumed_from}; --fresh starts again.`);
  }
  if (kept) page.addWhole(["Accept it: ", styled("bold", `${check} --plan ${shellWord(kept)}`)]);
  return page.add(
    'Or add --say "what to change", --steps to see how each criterion is inspected, or --output FILE to edit it.',
  );
}
