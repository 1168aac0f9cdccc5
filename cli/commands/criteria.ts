import { type Command, Option } from "commander";
import { consult, type CriteriaFilter, listCriteria } from "../../agents/check/criteria.ts";
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import { PROFILES } from "../../criteria/profiles.ts";
import { criteriaList, criteriaMarkdown, criterionPage, searchResults } from "../../reports/criteria.ts";
import { wholeNumber } from "../options/arguments.ts";
import { print } from "../output/print.ts";
import { profileNamed } from "../options/profile.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions, printAs } from "../output/report.ts";
import { addStoreOption, storePath } from "../options/store.ts";

export function register(program: Command): void {
  const criteria = program.command("criteria").description("list, read and search what packages are judged on")
    .addHelpText("after", examples("reprojury criteria list", "reprojury criteria show licence"));
  const subcommand = (name: string, ...formats: string[]): Command =>
    addStoreOption(criteria.command(name).addOption(formatOption().choices(["text", "json", ...formats])));
  subcommand("list", "markdown")
    .description("list the criteria by topic")
    .addOption(new Option("--scope <scope>", "only those judged on this").choices(["artifact", "paper"]))
    .option("--topic <text>", "only those whose topic or subtopic contains this")
    .option(
      "--profile <name>",
      `only those that a venue's file or a profile requires: ${PROFILES.map(({ name }) => name).join(", ")}`,
    )
    .option(
      "--pack <name>",
      "a pack in place of the core criteria: qualitative, llm-study, anonymous, or all for everything",
    )
    .addHelpText("after", examples("reprojury criteria list --profile acm-functional")).action(list);
  subcommand("show")
    .description("show when a criterion passes, how it is judged, and who asks for it")
    .argument("<id>", "a criterion, such as licence")
    .addHelpText("after", examples("reprojury criteria show licence")).action(show);
  subcommand("search")
    .description("search the criteria's text, best match first")
    .argument("<words...>", "any text, such as: random seed")
    .option("--limit <n>", "show at most this many", wholeNumber(1), 10)
    .addHelpText("after", examples("reprojury criteria search random seed")).action(search);
}

async function list(options: ListOptions & CriteriaFilter): Promise<void> {
  const criteria = await listCriteria({ ...options, profile: options.profile && profileNamed(options.profile) });
  if (options.format as string === "markdown") return print(criteriaMarkdown(criteria, GUIDELINES));
  printAs(options, criteria, (screen) => criteriaList(criteria, screen));
}

function show(id: string, options: ListOptions): void {
  const entry = consult(() => storePath(options), (knowledge) => ({
    ...findCriterion(id, knowledge.criteria()),
    guidelines: knowledge.guidelinesOf(id),
    profiles: PROFILES.filter(({ required }) => required.includes(id)).map(({ name }) => name),
  }));
  printAs(options, entry, (screen) => criterionPage(entry, screen));
}

function search(words: string[], options: ListOptions & { limit: number }): void {
  const query = words.join(" ");
  const hits = consult(() => storePath(options), (knowledge) => knowledge.search(query, options.limit));
  const flat = hits.map(({ criterion, ...match }) => ({ ...criterion, ...match }));
  printAs(options, flat, (screen) => searchResults(query, hits, screen));
}
