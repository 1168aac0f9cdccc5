import { spacedWords } from "../../../core/package/names.ts";
import type { Language } from "../roles.ts";
import type { Place } from "../tree.ts";
import { placeInCode } from "./code.ts";
import type { Call, Source } from "./source.ts";
import { argumentsOf } from "./values.ts";

/** A use of a random number generator. */
export interface Draw extends Place {
  what: string;
  /** The generators whose seed would fix it. Empty for one that cannot be seeded from outside. */
  seededBy: readonly string[];
}

/** A call that seeds a generator. */
export interface Seeding extends Place {
  generator: string;
  /** The expression that gives the seed. */
  value: string;
  source: Source;
  scope?: string;
}

interface Generator {
  name: string;
  language: Language;
  draws: RegExp;
  seeds?: RegExp;
}

const NUMPY_DRAWS = /^numpy\.random\.(?!seed|RandomState|default_rng|Generator|SeedSequence|[gs]et_state|PCG|MT)/;
/** Library routines that draw from NumPy's generator unless they are handed a seed. */
const TAKES_RANDOM_STATE =
  /(?:^|\.)(?:train_test_split|RandomForest\w+|ExtraTrees\w+|Bagging\w+|MLP(?:Classifier|Regressor)|KMeans|TSNE|UMAP|(?:Stratified)?ShuffleSplit|RandomizedSearchCV|SMOTE|Random(?:Over|Under)Sampler|GaussianMixture|LatentDirichletAllocation|IsolationForest|rvs)$|^sklearn\.utils\.(?:shuffle|resample)$/;
const GENERATORS: readonly Generator[] = [
  {
    name: "Python's random",
    language: "Python",
    draws: /^random\.(?!seed|Random|[gs]etstate)/,
    seeds: /^random\.seed$/,
  },
  { name: "NumPy", language: "Python", draws: NUMPY_DRAWS, seeds: /^numpy\.random\.seed$/ },
  {
    name: "PyTorch",
    language: "Python",
    draws:
      /^torch\.(?:rand(?:n|int|perm)?(?:_like)?|multinomial|bernoulli|normal|nn\.init\.(?!const|zero|one)\w+|utils\.data\.random_split|optim\.[A-Z]\w+)$/,
    seeds: /^torch\.(?:random\.)?manual_seed$/,
  },
  {
    name: "TensorFlow",
    language: "Python",
    draws: /^tensorflow\.(?:random[._](?!set_)|truncated_normal)|keras\.layers\.(?:Dense|Conv\w+|Dropout|LSTM)$/,
    seeds: /^tensorflow\..*set_(?:random_)?seed$/,
  },
  {
    name: "R",
    language: "R",
    draws:
      /^(?:\w+::)?(?:sample(?:\.int|_n|_frac)?|slice_sample|r(?:norm|unif|binom|pois|exp|gamma|beta|t|chisq|multinom|lnorm|mvnorm|nbinom|weibull)|mvrnorm|boot|bootMer|kmeans|randomForest|ranger|cv\.glmnet|createDataPartition|createFolds|initial_split|vfold_cv|mice|brm|stan|stan_\w+|sampling|jags|MCMCglmm|Rtsne|umap|adonis2?|metaMDS|simulate(?:Residuals)?|(?:yuen|t[123]way|trimci|lincon)bt|boot\w+|rmvn\w+|rdirichlet|rtruncnorm|rnbinom)$/,
    seeds: /^(?:set\.seed|(?:withr::)?(?:with|local)_seed|clusterSetRNGStream|registerDoRNG)$/,
  },
  {
    name: "MATLAB",
    language: "MATLAB",
    draws:
      /^(?:rand[ni]?|randperm|randsample|datasample|(?:norm|mvn|unif|gam|beta|bino|exp|poiss|i?wish)rnd|bootstrp|kmeans|cvpartition)$/,
    seeds: /^(?:rng|RandStream)$/,
  },
  {
    name: "Julia",
    language: "Julia",
    draws: /^(?:Random\.)?(?:randn?!?|randperm|shuffle!?|sample)$/,
    seeds: /^(?:Random\.)?(?:seed!|MersenneTwister|Xoshiro)$|^StableRNG$/,
  },
  {
    name: "C",
    language: "C/C++",
    draws: /^(?:std::)?(?:rand|random|drand48|random_shuffle)$/,
    seeds: /^(?:std::)?(?:srand|srandom|srand48)$/,
  },
  { name: "JavaScript", language: "JavaScript", draws: /^Math\.random$/, seeds: /seedrandom$/ },
];
/** Generators that take their seed where they are made, and fall back on the clock or the system without one. */
const SEEDED_WHEN_MADE =
  /^(?:numpy\.random\.(?:default_rng|RandomState)|random\.Random|(?:java\.util\.)?(?:Splittable)?Random)$/;
const NEVER_SEEDED: Partial<Record<Language, RegExp>> = {
  Rust: /(?:^|::)(?:thread_rng|from_entropy|from_os_rng)$|^rand::(?:rng|random)\b/,
  Java: /^(?:Math\.random|ThreadLocalRandom\.current)$/,
};
const SEEDS_EVERYTHING =
  /seed_everything$|^(?:transformers|accelerate\.utils)\.set_seed$|keras\.utils\.set_random_seed$/;
const STATA_DRAWS =
  /^(?:bootstrap|bs|bsample|permute|simulate|sample|ritest|boottest|drawnorm|splitsample|mi impute)\b|\b(?:r?uniform|rnormal|rbinomial|runiformint)\(|\bvce\(boot/;
/** Randomness that only spaces out requests or colours a plot changes no result. */
const COSMETIC = /sleep|jitter|user ?agent|uuid/;
/** These are picked at random too, but a variable of such a name may as well hold a simulated quantity. */
const LABEL =
  /colou?r|\b(?:te?mp ?(?:dir|file|folder|name|path)|tmp (?:\w+ ){0,3}(?:str|join|paste)|port|(?:experiment|run|job) ?id)\b/;
const DISTRIBUTION = /norm|randn|gauss|pois|binom|gamma|beta|exp|chisq|weibull|dirichlet/;
/** In a program that never sleeps, these are what it simulates. */
const PAUSE = /delay|wait/;

/** `shared` are the functions that the package defines in any file of the language. */
export function randomnessIn(source: Source, shared: ReadonlySet<string>): { draws: Draw[]; seedings: Seeding[] } {
  const [draws, seedings]: [Draw[], Seeding[]] = [[], []];
  const sleeps = source.calls.some(({ method }) => /sleep|timeout|pause/i.test(method));
  const draw = (at: { line: number }, what: string, ...seededBy: string[]): void => {
    const words = spacedWords((source.lines[at.line - 1] ?? "").slice(0, 400));
    const isLabel = LABEL.test(words) && !DISTRIBUTION.test(what);
    if (!COSMETIC.test(words) && !isLabel && !(sleeps && PAUSE.test(words))) {
      draws.push({ ...placeInCode(source, at), what: what.replace(/^.*[)\]]/s, ""), seededBy });
    }
  };
  const seed = (at: { line: number; scope?: string }, generator: string, value: string): void =>
    void seedings.push({ ...placeInCode(source, at), source, generator, value, scope: at.scope });
  /** A draw that carries its own seed. */
  const seededHere = (call: Pick<Call, "name" | "line" | "scope">, value: string): void => {
    const generator = `${call.name} at ${source.entry.path}:${call.line}`;
    draw(call, call.name, generator);
    seed(call, generator, value);
  };
  const generators = GENERATORS.filter(({ language }) => language === source.language);
  const defined = new Set(source.definitions.map(({ name }) => name));
  for (const call of source.calls) {
    const { name, text } = call;
    const handed = /\b(?:random_state|seed)\s*=/.test(text)
      ? argumentsOf(call).find((argument) => /^(?:random_state|seed)$/.test(argument.name ?? ""))?.text
      : undefined;
    // R and MATLAB call another file's function with no import, and its own draws are found where they stand.
    const isOwn = defined.has(name) || (/^(?:R|MATLAB)$/.test(source.language) && shared.has(name));
    const drawn = isOwn ? undefined : generators.find(({ draws }) => draws.test(name));
    const seeded = generators.find(({ seeds }) => seeds?.test(name));
    if (SEEDS_EVERYTHING.test(name) && !defined.has(name)) {
      for (const generator of generators) seed(call, generator.name, text || "1");
    } else if (seeded || (source.language === "MATLAB" && drawn && /^'(?:seed|state|twister)'/.test(text))) {
      seed(call, (seeded ?? drawn)!.name, text);
    } else if (SEEDED_WHEN_MADE.test(name) || /seed_from_u64$|PRNGKey$/.test(name)) {
      text.trim() ? seededHere(call, text) : draw(call, name);
    } else if (
      NEVER_SEEDED[source.language]?.test(name) || (name === "Collections.shuffle" && argumentsOf(call).length === 1)
    ) draw(call, name);
    else if (drawn || (source.language === "Python" && usesNumpyState(call))) {
      handed ? seededHere(call, handed) : draw(call, name, drawn?.name ?? "NumPy");
    } else if (/simulate\.p\.value\s*=\s*T/.test(text) && call.method === "test") draw(call, name, "R");
    else if (/^\d+L?$/.test(handed ?? "")) seededHere(call, handed!);
  }
  for (const command of source.commands) {
    const { text, line } = command;
    if (source.language === "Stata") {
      const value = /^set seed (.+)/.exec(text)?.[1] ?? /\br?seed\(([^)]+)\)/.exec(text)?.[1];
      if (value) seed(command, "Stata", value);
      if (STATA_DRAWS.test(text)) draw(command, STATA_DRAWS.exec(text)![0].replace("(", ""), "Stata");
    } else if (command.words[0] === "shuf" && !text.includes("--random-source")) draw({ line }, "shuf");
  }
  if (source.language === "C/C++") {
    for (const [index, line] of source.lines.entries()) {
      const engine = /^[^/]*\b(?:mt19937(?:_64)?|default_random_engine|minstd_rand) +\w+ ?[({](.*)[)}];/.exec(line);
      if (engine) seededHere({ name: "std::mt19937", line: index + 1 }, engine[1] || "1");
    }
  }
  return { draws, seedings };
}

function usesNumpyState({ name, text }: Call): boolean {
  return TAKES_RANDOM_STATE.test(name) && !/shuffle\s*=\s*False/.test(text) ||
    (/KFold$/.test(name) && /shuffle\s*=\s*True/.test(text)) ||
    (name.endsWith(".sample") && /^\s*(?:(?:n|frac)\s*=|\d+\s*(?:$|,\s*\w+\s*=))/.test(text));
}
