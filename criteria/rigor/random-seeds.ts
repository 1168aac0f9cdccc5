import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { hintsAt, UNWEIGHED_REASON } from "../doubts.ts";
import { callsLike } from "../facts/code/code.ts";
import { optionsOf } from "../facts/code/options.ts";
import { type Draw, randomnessIn, type Seeding } from "../facts/code/randomness.ts";
import { assignmentOf } from "../facts/code/values.ts";
import type { Facts } from "../facts/facts.ts";
import { cached } from "../facts/lookups.ts";
import type { Entry } from "../facts/tree.ts";
import { counted, listOf, uniqueBy } from "../facts/words.ts";
import { isScript } from "../facts/dry-run/entry-points.ts";
import { commandLines, learnersIn } from "../readings.ts";
import { mayBeSaid } from "../unsaid.ts";

export const randomSeeds: ArtifactCriterion = {
  id: "random-seeds",
  topic: "Experimental Rigor",
  subtopic: "Model & Randomness Control",
  scope: "artifact",
  question: "Is randomness in the workflow seeded with recorded values?",
  additional_information:
    "Each library has its own generator, so each needs its own seed: set.seed in R, np.random.seed and " +
    "torch.manual_seed in Python.",
  input_needed: "Calls that draw random numbers, calls that seed, and the origin of each seed's value.",
  detection_strategy:
    "Pair each generator that the workflow draws from with a seed that is applied in the same run and has a " +
    "recorded value.",
  success_failure_conditions: {
    applies: "Not applicable when no result depends on pseudo-random numbers.",
    pass:
      "Each generator the workflow draws from gets a fixed or listed seed through code, configuration or documented " +
      "commands; or docs explain why seeding is impossible.",
    fail: "Clock-based seeds; a seed option never applied or with no value; one library seeded while another samples " +
      "unseeded; seeding only in tests.",
  },
  sources: ["ssde", "aaai", "sigsoft-es"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: () => "Seed each random number generator with a fixed value at the start of every script that draws from it.",
};

const HOW_TO_SEED: Record<string, string> = {
  "Python's random": "random.seed(1)",
  NumPy: "np.random.seed(1)",
  PyTorch: "torch.manual_seed(1)",
  TensorFlow: "tf.random.set_seed(1)",
  R: "set.seed(1)",
  Stata: "set seed 1",
  MATLAB: "rng(1)",
  Julia: "Random.seed!(1)",
  C: "srand(1)",
};
const FROM_THE_CLOCK =
  /\b(?:time|now|clock|date|getpid|urandom|random_device|shuffle|nanoTime|currentTimeMillis|current_time)\b|^(?:None|NULL|rd\(\))?$/i;

const UNSEEN_DRAWS = "the workflow may draw from a generator that the rules do not know";
const LISTS_SEEDS = /--seed[ =]\d|\bseeds?(?: values?)?(?: (?:is|are|of|to))?[ :=`*[(]{1,4}\d/i;
/** Each helper or option takes a search of all the code. */
const MAX_TRACED = 50;
const MAX_SURE_SCRIPTS = 3;

function detect(facts: Facts): Conclusion {
  const { workflow, docs, graph, code } = facts;
  const definedIn = cached((language: string) =>
    new Set(
      code.sources.flatMap((source) => source.language === language ? source.definitions.map(({ name }) => name) : []),
    )
  );
  const found = new Map(code.sources.map((source) => [source.entry, randomnessIn(source, definedIn(source.language))]));
  const draws = workflow.sources.flatMap(({ entry }) => found.get(entry)!.draws).filter(({ entry }) =>
    !/\b(?:static|assets)\//.test(entry.path)
  );
  const seedings = withFlaws(workflow.sources.flatMap(({ entry }) => found.get(entry)!.seedings), facts);
  const sound = seedings.filter(({ flaw }) => !flaw);
  // These draw confidence bands by resampling, but only where the data have repeats, which reading cannot tell.
  const bootstrapsInPlots = callsLike(workflow.sources, /^seaborn\.(?:bar|line|point|reg|lm|cat|rel)plot$/);
  if (draws.length === 0) {
    if (sound[0]) {
      return pass({
        doubts: [UNSEEN_DRAWS],
        headline: "sets a seed",
        reason: `${sound[0].entry.path} sets a fixed seed, and no unseeded draw was found.`,
        places: sound.slice(0, 3),
      });
    }
    const [listed] = docs.find(LISTS_SEEDS, { code: true });
    if (listed) {
      return pass({
        doubts: [UNSEEN_DRAWS],
        headline: "gives the seeds",
        reason: `${listed.entry.path} gives the seeds, and no unseeded draw was found.`,
        places: [listed],
      });
    }
    const [training] = facts.study.trainsNetwork;
    if (training && [...found.values()].every(({ seedings }) => seedings.length === 0)) {
      return fail({
        doubts: ["a library may set a seed of its own"],
        problems: uniqueBy(facts.study.trainsNetwork, ({ entry }) => entry).map((place) => ({
          kind: "unseeded-training",
          subject: "",
          place,
          message: "trains a network with no seed set",
          fix: "Set the framework's seed before the network is built, to the value that you used.",
          certain: false,
        })),
        byAbsence: true,
        headline: "trains a network with no seed set",
        reason:
          `${training.entry.path} trains a network, which draws its first weights and its batches at random, and no code sets a seed.`,
        places: [training],
      });
    }
    const elsewhere = [
      ...[...found.values()].flatMap((each) => [...each.draws, ...each.seedings]),
      ...bootstrapsInPlots,
    ];
    const learners = learnersIn(facts);
    return notApplicable("The workflow was not seen to draw random numbers.", {
      doubts: [
        hintsAt("randomness in the code", [...elsewhere, ...learners]),
        docs.find(/\b(?:random|seed|simulat|bootstrap)/i).length > 0 && "the docs speak of randomness",
      ],
      places: [...elsewhere.slice(0, 2), ...learners.slice(0, 1)],
    });
  }
  // A seed reaches a draw when one run holds both: they share a file that calls them, directly or not.
  const runs = new Map<Entry, Set<Entry>>();
  const runOf = (entry: Entry): Set<Entry> => {
    const { language } = code.of(entry)!;
    const isOneProgram = /^(?:C\/C\+\+|Java|Rust|JavaScript)$/.test(language);
    if (!runs.has(entry)) {
      runs.set(
        entry,
        isOneProgram
          ? new Set(found.keys())
          : graph.reachedFrom([...graph.reaching(entry)].filter((caller) => code.of(caller)?.language === language)),
      );
    }
    return runs.get(entry)!;
  };
  const seedsFor = <Seed extends Seeding>(draw: Draw, seeds: Seed[]): Seed[] =>
    seeds.filter(({ generator, entry }) => draw.seededBy.includes(generator) && runOf(draw.entry).has(entry));
  const isDeadCode = ({ entry }: Draw): boolean =>
    sound.length > 0 && graph.callersOf(entry).length === 0 && !isScript(code.of(entry)!);
  const distinct = uniqueBy(sound, ({ entry, generator }) => `${entry.path}\n${generator}`);
  const unseeded = draws.filter((draw) => seedsFor(draw, distinct).length === 0 && !isDeadCode(draw));
  const [first] = unseeded;
  if (!first) {
    return pass({
      doubts: [
        bootstrapsInPlots.length > 0 && "seaborn may resample for its confidence bands",
        new Set(draws.map(({ entry }) => entry)).size > sound.length &&
        "a file that draws may also be run without the one that seeds",
        workflow.sources.length > MAX_SURE_SCRIPTS && "other scripts may draw through calls that the rules do not know",
        !sound.every(({ value }) => /^\D{0,12}\d+\W*$/.test(value)) &&
        "a seed comes from a variable, whose value may not be fixed",
        new Set(sound.flatMap((seeding) => [seeding.scope, optionBehind(seeding)])).size > MAX_TRACED &&
        "there are too many seeds to trace each",
      ],
      restsOn: ["code", "settings"],
      headline: "seeds the generators that the workflow draws from",
      reason: `Each of ${counted(draws.length, "random draw")} runs under a seed with a recorded value.`,
      places: [...sound.slice(0, 3), draws[0]!],
    });
  }
  const [excuse] = docs.find(/\b(?:cannot|can't|impossible to|not possible to) (?:be )?(?:seed|set (?:a|the) seed)/i);
  if (excuse) {
    return pass({
      doubts: [UNWEIGHED_REASON],
      headline: "explains why there is no seed",
      reason: `${excuse.entry.path} explains why seeding is impossible.`,
      places: [excuse, first],
    });
  }
  const [flawed] = seedsFor(first, seedings);
  const files = listOf(unseeded.map(({ entry }) => entry.path), 3);
  const how = HOW_TO_SEED[first.seededBy[0] ?? ""];
  const certain = sound.length === 0 && unseeded.length > 2 &&
    (workflow.starts.length > 0 || facts.study.trainsNetwork.length > 0);
  // One seed serves all of a file's draws from a generator, and one flawed seed may stand behind many files.
  const problems = uniqueBy(unseeded, ({ entry, seededBy }) => `${entry.path} ${seededBy[0]}`).map((draw) => {
    const [seed] = seedsFor(draw, seedings);
    const call = HOW_TO_SEED[draw.seededBy[0] ?? ""];
    return {
      kind: seed ? "flawed-seed" : "unseeded-draw",
      subject: seed?.generator ?? draw.seededBy[0] ?? "",
      place: seed ?? draw,
      message: seed?.flaw ??
        `${draw.what.includes(".optim.") ? "runs an optimiser" : `calls ${draw.what}`} with no seed set`,
      fix: seed
        ? "Apply the seed with a fixed value, and use the one behind the reported results."
        : call
        ? `Add \`${call}\`, or the seed that you used, near the top of the file.`
        : "Make the generator from a fixed seed.",
      certain,
    };
  });
  return fail({
    doubts: [
      !certain &&
      (sound.length > 0 ? "a seed that is set elsewhere may reach these draws" : "the draws may not affect any result"),
      certain && mayBeSaid(docs, "seed*"),
    ],
    problems: uniqueBy(problems, ({ place }) => place),
    byAbsence: true,
    headline: flawed ? flawed.flaw! : `calls ${first.what} with no seed set`,
    reason: `${unseeded.length} of ${counted(draws.length, "random draw")} run with no fixed seed, in ${files}${
      flawed ? `: ${flawed.entry.path} ${flawed.flaw}` : ""
    }.`,
    suggestion: flawed
      ? `In ${flawed.entry.path}, apply the seed with a fixed value, and use the one behind the reported results.`
      : how
      ? `Add \`${how}\`, or the seed that you used, near the top of ${files}.`
      : `In ${files}, make the generator from a fixed seed.`,
    places: [
      ...(flawed ? [flawed] : []),
      ...unseeded.slice(0, 4).map((draw) => ({ ...draw, note: `draws with ${draw.what}, unseeded` })),
      ...sound.slice(0, 1),
    ],
  });
}

/** Each seeding call, with why it fixes nothing, if it does not. */
function withFlaws(seedings: readonly Seeding[], facts: Facts): (Seeding & { flaw?: string })[] {
  const among = (names: (string | undefined)[], test: (name: string) => boolean): Set<unknown> =>
    new Set([...new Set(names)].filter((name) => name !== undefined).slice(0, MAX_TRACED).filter(test));
  const helpers = seedings.map(({ scope }) => scope).filter((scope) =>
    /seed|random|determin|reproduc/i.test(scope ?? "")
  );
  const uncalled = among(helpers, (helper) => !isCalled(helper, facts));
  const ungiven = among(seedings.map(optionBehind), (option) => lacksValue(option, facts));
  return seedings.map((seeding) => {
    const [expression, option] = [expressionOf(seeding), optionBehind(seeding)];
    const isClock = (FROM_THE_CLOCK.test(expression) && expression !== "None") || seeding.value.trim() === "None";
    const flaw = isClock
      ? "seeds from the clock or the system, so each run differs"
      : uncalled.has(seeding.scope)
      ? `sets the seed in ${seeding.scope}, which nothing calls`
      : ungiven.has(option)
      ? `takes its seed from --${option}, which has no default and is never given`
      : undefined;
    return { ...seeding, flaw };
  });
}

function expressionOf({ source, value, line }: Seeding): string {
  return (assignmentOf(source, value.trim(), line!)?.text ?? value).trim();
}

/** The command-line option that a seed comes from. */
function optionBehind(seeding: Seeding): string | undefined {
  const written = /^\w+[.$]/.test(seeding.value) ? seeding.value.trim() : expressionOf(seeding);
  return /^(?:args|opts?|options|FLAGS)[.$](\w+)$/.exec(written)?.[1];
}

/** Whether the name stands anywhere but in its definition and its imports. */
function isCalled(helper: string, { code }: Facts): boolean {
  return code.sources.some(({ lines, definitions }) => {
    const naming = lines.filter((text) => text.includes(helper));
    const isImported = naming.some((text) => /^\s*(?:from|import)\b/.test(text));
    return naming.length > definitions.filter(({ name }) => name === helper).length + Number(isImported);
  });
}

function lacksValue(option: string, facts: Facts): boolean {
  const { code, tree } = facts;
  const declared = code.sources.flatMap(optionsOf).filter(({ name }) => name === option);
  if (declared.length === 0 || declared.some(({ fallback }) => fallback && fallback !== "-1")) return false;
  const given = new RegExp(`\\b${option.replaceAll("_", "[_-]")}"?[ =:]+["']?[\\d$]`);
  const settings = tree.settings(/\.(?:ya?ml|json|toml)$/).map((entry) => tree.content(entry));
  return ![commandLines(facts), ...settings].some((text) => given.test(text));
}
