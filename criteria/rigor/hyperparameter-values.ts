import { type ArtifactCriterion, type Conclusion, fail, type IsJudged, notApplicable, pass } from "../detector.ts";
import { callsLike, placeInCode } from "../facts/code/code.ts";
import { optionsOf } from "../facts/code/options.ts";
import type { Facts } from "../facts/facts.ts";
import { generatesText, modelSigns } from "../facts/study/packs.ts";
import type { Place } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { anyOf, listOf, uniqueBy } from "../facts/words.ts";
import { commandLines, learnersIn } from "../readings.ts";

export const hyperparameterValues: ArtifactCriterion = {
  id: "hyperparameter-values",
  topic: "Experimental Rigor",
  subtopic: "Hyperparameter Transparency",
  scope: "artifact",
  question: "Does the package record the settings used for the reported runs?",
  additional_information:
    "Tunable settings, such as a learning rate, a population size or a solver tolerance, change results.",
  input_needed: "Configuration files, argument defaults, assignments in code and documented commands.",
  detection_strategy:
    "Decide whether a tunable algorithm runs, then check that its settings have values and that none is required " +
    "but never given.",
  success_failure_conditions: {
    applies:
      "Not applicable when no learning, search, simulation or other tunable algorithm is run; ordinary regressions " +
      "and tests are not tunable.",
    pass: "Each setting has a value in configuration, code, documented commands or defaults those commands use; or a " +
      "scripted search sets it.",
    fail:
      'Required settings with no values; "see paper"; alternative configurations with none marked as used; docs and ' +
      "configuration disagree. Seeds belong to random-seeds.",
  },
  sources: ["pwc", "neurips", "aaai", "pineau"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: ({ docs }) =>
    `Record the settings of the reported runs in a configuration file, or in the commands in ${docs.readmeName}, and mark which configuration gave which result.`,
};

const TUNABLE_CALL = anyOf(
  /(?:^|[.:])(?:GridSearchCV|RandomizedSearchCV|KMeans|DBSCAN|TSNE|UMAP|Lasso\w*|Ridge\w*|LatentDirichletAllocation|GaussianMixture|cv\.glmnet|glmnet|create_study)$/,
  /(?:^|[.:])(?:minimize|differential_evolution|solve_ivp|odeint|ode45|ode15s|fmincon|fminsearch|fminunc|optim|nlminb|ODEProblem|brm|stan|sampling|jags|MCMCglmm|Rtsne)$/,
);
const SETTING =
  /^(?:lr|learning rate|(?:n|num|max|nb) ?(?:epochs?|iters?|iterations|estimators|trees|layers|chains|topics|clusters|steps|sims?|simulations|particles|generations)|epochs?|batch size|weight decay|dropout(?: rate)?|momentum|hidden (?:size|dim)|max depth|temperature|top [pk]|population(?: size)?|mutation rate|burn ?in|step ?size|time ?step|dt|(?:abs|rel|[ar]) ?tol|tol(?:erance)?|n ?(?:sims?|reps?|burn|save|draws?|boot|trials?|episodes?)|num (?:episodes|trials|runs)|thin|lambda|gamma|epsilon|cfl)$/;
const OF_GENERATION = /^(?:temperature|top [pk])$/;
const SPEAKS_OF_TUNING = /\b(?:simulat\w+|monte carlo|solver|bayesian|mcmc|hyper-?param\w+|algorithms?)\b/i;

const DEFERS_TO_PAPER = anyOf(
  /\b(?:see|refer to|consult) (?:our|the) (?:paper|appendix) for\b.{0,50}hyper-?parameter/,
  /\bdefault (?:hyper-?)?parameters are not\b/,
);

function detect(facts: Facts, isJudged?: IsJudged): Conclusion {
  const { study, workflow: { sources }, tree, docs } = facts;
  const options = sources.flatMap(optionsOf).filter(({ name }) => SETTING.test(spacedWords(name)));
  const inCode = sources.filter(({ language }) => language !== "JavaScript").flatMap((source) =>
    source.assignments.filter(({ name, text }) =>
      /^-?[\d.]/.test(text) && SETTING.test(spacedWords(name.split(/[.$]/).at(-1)!))
    ).map((assignment) => placeInCode(source, assignment))
  );
  const configured = tree.settings(/\.(?:ya?ml|json|toml|cfg|ini|gin)$/).values().flatMap((entry): Place[] => {
    const index = tree.lines(entry).findIndex((line) =>
      SETTING.test(spacedWords(/^\W*(\w[\w.]*)"?\s*[:=]\s*[\d.]/.exec(line)?.[1] ?? ""))
    );
    return index < 0 ? [] : [{ entry, line: index + 1 }];
  }).take(3).toArray();
  const learners = learnersIn(facts);
  const algorithms = [...learners, ...callsLike(sources, TUNABLE_CALL)];
  const spoken = uniqueBy(docs.find(SPEAKS_OF_TUNING), ({ passage }) => passage);
  const values = [...configured, ...options.filter(({ fallback }) => fallback), ...inCode];
  // Short of a learner, no one sign tells a tunable algorithm from an ordinary analysis.
  const signs = Math.min(2, algorithms.length) + Math.min(2, values.length) + Math.min(2, spoken.length);
  if (learners.length === 0 && (signs < 2 || !study.hasCode)) {
    return notApplicable(
      "No learning, search, simulation or other tunable algorithm was found; ordinary regressions and tests have no settings.",
      {
        doubts: [
          (signs > 0 || docs.find(/\b(?:benchmarks?|configurations?|heuristic|we propose)/i).length > 0) &&
          "there are hints of a tunable algorithm",
          !study.hasCode && "there is no code to tell by",
        ],
        places: [...values, ...algorithms, ...docs.about(SPEAKS_OF_TUNING)],
      },
    );
  }
  // One fault should not fail twice.
  const generates = isJudged?.("llm-sampling-settings") && modelSigns(facts).length > 0 && generatesText(facts);
  const [deferred] = docs.find(DEFERS_TO_PAPER);
  if (deferred && configured.length === 0) {
    if (generates && algorithms.length > 0 && algorithms.length === study.promptsModel.length) {
      const reason = "The only settings seem to be a language model's, which belong to llm-sampling-settings.";
      return notApplicable(reason, {
        doubts: ["the study may have other settings too"],
        places: [deferred, ...algorithms],
      });
    }
    return fail({
      doubts: ["the code's defaults may be the settings that were used"],
      headline: "sends the reader to the paper for the settings",
      reason:
        `${deferred.entry.path} says that the settings of the reported runs are in the paper, and no configuration records them.`,
      places: [deferred, ...values.slice(0, 2)],
    });
  }
  const given = new Set(
    commandLines(facts).matchAll(/-(\w[\w-]{0,40})[ =]+["']?[\d.$]/g).map(([, name]) => name!.replaceAll("-", "_")),
  );
  const unset = options.filter(({ required, name }) =>
    required && !given.has(name) && !(generates && OF_GENERATION.test(spacedWords(name)))
  );
  if (unset[0] && configured.length === 0) {
    const names = listOf(unset.map(({ name }) => name));
    return fail({
      doubts: ["the docs may give the values in words"],
      problems: unset.map((option) => ({
        kind: "unset-setting",
        subject: option.name,
        place: option,
        message: `requires ${option.name}, but no command or configuration gives its value`,
        fix: `In ${docs.readmeName}, give the command with the value that the paper used.`,
        certain: false,
      })),
      byAbsence: true,
      headline: `requires ${unset[0].name}, but no command or configuration gives its value`,
      reason:
        `The code requires ${names}, with no default, and no documented command, script or configuration sets them.`,
      suggestion: `In ${docs.readmeName}, give the command with the values of ${names} that the paper used.`,
      places: unset,
    });
  }
  return pass({
    doubts: [
      learners.length === 0 && "the algorithm may have nothing to tune",
      values.length <= 1 && "hardly any values were found",
      docs.find(/hyper-?parameters?.{0,80}\b(?:paper|appendix)\b/i).length > 0 &&
      "the docs refer to the paper for some settings",
    ],
    headline: "sets values in code or configuration; check that they are those of the reported runs",
    reason: "The settings of the algorithm have values in the code, its defaults or its configuration.",
    places: [...values.slice(0, 3), ...algorithms.slice(0, 2), ...spoken.slice(0, 1)],
  });
}
