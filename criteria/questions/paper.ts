/** The questions that criteria ask of a paper. */
import type { Question } from "../../core/model/question.ts";

export const PAPER_QUESTIONS = [{
  id: "participants",
  wordings: [
    "Does the passage say that people took part in the authors' own study, such as in a survey, an interview or an experiment?",
    "Did the authors recruit, question or test human beings, according to the passage?",
  ],
  examples: [
    "We recruited 48 participants through a mailing list.",
    "Twelve developers were interviewed for about an hour each.",
    "The questionnaire was completed by 300 students.",
  ],
  cues: "participant*, respondent*, interview*, volunteer*, recruit*, questionnaire*, surveyed, annotators, subjects",
}, {
  id: "ethics-review",
  wordings: [
    "Does the passage say that an ethics board approved or exempted the study, or why no review was needed?",
    "Would a reader learn from the passage that the study had ethical oversight, or was excused from it?",
  ],
  examples: [
    "The study was approved by our university's institutional review board.",
    "Our institution requires no ethical review for anonymous surveys.",
  ],
  cues: "irb*, ethic*, review board, approv*, exempt*",
}, {
  id: "consent",
  wordings: [
    "Does the passage say that the participants gave their consent, or that consent was formally waived?",
    "Did the people in the study agree to take part, according to the passage?",
  ],
  examples: [
    "All participants gave written informed consent.",
    "Before starting, each respondent agreed to the use of their answers for research.",
  ],
  cues: "consent*, assent*, agreed to, opt in, opted in, permission",
}, {
  id: "limitation",
  wordings: [
    "Does the passage admit a weakness of the authors' own study or method, or a case where its findings may not hold?",
    "Would a reader learn from the passage why the authors' own results should be trusted less, or where they do not apply?",
  ],
  examples: [
    "Our sample comes from one company, so the findings may not generalise.",
    "The method breaks down when the noise is large.",
    "We could not rule out confounding by income.",
  ],
  cues:
    "limitation*, threat*, caveat*, generali*, bias*, caution, we only, we cannot, may not, might not, unable, drawback*, weakness*",
}, {
  id: "spread",
  wordings: [
    "Does the passage report how much the authors' results vary, by a standard deviation, a standard error, an interval or a box plot?",
    "Does the passage name a measure of the uncertainty of the study's results?",
  ],
  examples: [
    "We report the mean and standard deviation over five seeds.",
    "Error bars show 95% confidence intervals.",
    "Boxes span the quartiles of the measured times.",
  ],
  cues:
    "standard deviation*, standard error*, intervals, error bar*, shaded area*, shaded region*, quartile*, percentile*, averaged, average of, mean of, seeds, trials, std, sd",
}, {
  id: "inference",
  wordings: [
    "Does the passage report the result of a statistical test or model, such as a p-value or a confidence interval for an effect?",
    "Does the passage back a difference or an association with statistical inference?",
  ],
  examples: [
    "The difference is significant by a Wilcoxon test (p < 0.01).",
    "The mixed model estimates an effect of 0.4 (95% CI 0.1 to 0.7).",
  ],
  cues:
    "significance, p value*, null hypothesis, statistical test*, statistically, confidence interval*, credible, effect size*",
}, {
  id: "settings-tried",
  wordings: [
    "Does the passage list several values, or a range, that the authors tried for a setting of their algorithm?",
    "Would a reader learn from the passage which candidate values of a parameter were searched?",
  ],
  examples: ["We searched learning rates in {0.1, 0.01, 0.001}.", "The number of trees was varied from 100 to 1,000."],
  cues:
    "grid search, random search, search space*, we tried, tuned, varied, we vary, swept, sweep, hyperparam*, hyper param*",
}, {
  id: "settings-origin",
  wordings: [
    "Does the passage say where the values of an algorithm's settings come from: defaults, an earlier paper, or selection by a named measure on named data?",
    "Would a reader learn from the passage how the final parameter values were chosen?",
  ],
  examples: [
    "We chose the learning rate with the lowest validation loss.",
    "All other parameters keep their default values.",
    "The settings are those of the original paper.",
  ],
  cues: "default*, chose*, tuned, validation, recommended, hyperparam*, hyper param*, same settings, learning rate*",
}, {
  id: "data-split",
  wordings: [
    "Does the passage say by what rule data were assigned to training and test sets, or name a published split?",
    "Would a reader learn from the passage how examples were divided for fitting and evaluation: at random, by time, by group, or as others did?",
  ],
  examples: [
    "We randomly split the data into 80% for training and 20% for testing.",
    "We use the official train and test split.",
    "We train on 2015 to 2019 and test on 2020.",
  ],
  cues:
    "split*, divid*, partition*, fold, folds, held out, hold out, cross validat*, test set*, training set*, validation set*",
}, {
  id: "cost-growth",
  wordings: [
    "Does the passage say how an algorithm's time or memory grows with the size of its input?",
    "Would a reader learn from the passage how the computing cost changes as the problem gets larger?",
  ],
  examples: [
    "The algorithm runs in O(n log n) time.",
    "Figure 4 plots the running time against the number of nodes.",
    "Memory grows linearly with the sequence length.",
  ],
  cues:
    "complexity, scalab*, scales, linearly, quadratically, runtime*, run time*, running time*, execution time*, comput* cost*, comput* time*",
}, {
  id: "reuse-terms",
  wordings: [
    "Does the passage state the licence or terms of use of data, models or code that the authors took from others?",
    "Would a reader learn from the passage on what terms the authors were allowed to use someone else's material?",
  ],
  examples: [
    "All datasets that we use are licensed under CC BY 4.0.",
    "Our crawling complied with the site's terms of service.",
  ],
  cues: "licen*, terms, permission, permit*, copyright*, public domain, agreement",
}, {
  id: "recruitment",
  wordings: [
    "Does the passage say through which channel the study's participants were found or invited?",
    "Would a reader learn from the passage how the authors reached the people who took part?",
  ],
  examples: [
    "We recruited participants through a mailing list.",
    "All students of our course were invited to take part.",
  ],
  cues: "recruit*, invit*, contact*, advertis*, enrol*, volunteer*, sampl*",
}] as const satisfies readonly Question[];
