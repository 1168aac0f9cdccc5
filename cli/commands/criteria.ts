import { type Command, Option } from "commander";
import { findCriterion } from "../../agents/planner/built-in.ts";
import { termsOf } from "../../agents/planner/terms.ts";
import { packIn } from "../../agents/planner/names.ts";
import type { Scope } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { noChoices } from "../../core/plan.ts";
import type { KnowledgeBase } from "../../core/store/knowledge.ts";
import { IN_MEMORY, StoreUnavailable } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import { PROFILES } from "../../criteria/profiles.ts";
import { criteriaList, criteriaMarkdown, criterionPage, searchResults } from "../../reports/criteria.ts";
import { wholeNumber } from "../arguments.ts";
import { print } from "../output.ts";
import { profileNamed } from "../profile-argument.ts";
import { examples } from "../program.ts";
import { formatOption, type ListOptions, printAs } from "../report-output.ts";
import { addStoreOption, storePath } from "../store-option.ts";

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

async function list(
  options: ListOptions & { scope?: Scope; topic?: string; profile?: string; pack?: string },
): Promise<void> {
  const profile = options.profile && profileNamed(options.profile);
  const terms = await termsOf({ ...noChoices(), profile });
  const required = profile === undefined ? undefined : terms.venue.profile.required;
  const pack = options.pack === undefined || options.pack === "all" ? undefined : packIn(terms.criteria, options.pack);
  const all = terms.criteria.filter((criterion) =>
    criterion.pack === pack || (!pack && (options.pack === "all" || required))
  );
  const wanted = options.topic?.toLowerCase() ?? "";
  const inTopic = all.filter(({ topic, subtopic }) => `${topic} / ${subtopic}`.toLowerCase().includes(wanted));
  if (inTopic.length === 0) {
    const topics = [...new Set(all.map(({ topic }) => topic))].join("; ");
    throw new InputError(`No topic contains "${options.topic}". The topics are: ${topics}.`);
  }
  const criteria = inTopic.filter(({ id, scope }) =>
    scope === (options.scope ?? scope) && (required?.includes(id) ?? true)
  );
  if (options.format as string === "markdown") return print(criteriaMarkdown(criteria, GUIDELINES));
  printAs(options, criteria, (screen) => criteriaList(criteria, screen));
}

function show(id: string, options: ListOptions): void {
  const entry = consult(options, (knowledge) => ({
    ...findCriterion(id, knowledge.criteria()),
    guidelines: knowledge.guidelinesOf(id),
    profiles: PROFILES.filter(({ required }) => required.includes(id)).map(({ name }) => name),
  }));
  printAs(options, entry, (screen) => criterionPage(entry, screen));
}

function search(words: string[], options: ListOptions & { limit: number }): void {
  const query = words.join(" ");
  const hits = consult(options, (knowledge) => knowledge.search(query, options.limit));
  const flat = hits.map(({ criterion, ...match }) => ({ ...criterion, ...match }));
  printAs(options, flat, (screen) => searchResults(query, hits, screen));
}

function consult<T>(options: ListOptions, ask: (knowledge: KnowledgeBase) => T): T {
  using store = storeOrMemory(options);
  return ask(store.knowledge(ALL_CRITERIA, GUIDELINES));
}

/** The criteria ship with the program, so reading them must not depend on a writable disk. */
function storeOrMemory(options: ListOptions): Store {
  try {
    return openStore(storePath(options));
  } catch (error) {
    if (error instanceof StoreUnavailable) return openStore(IN_MEMORY);
    throw error;
  }
}
