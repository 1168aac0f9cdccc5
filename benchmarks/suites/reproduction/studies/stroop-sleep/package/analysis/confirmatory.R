trials <- read.csv("../data/trials.csv")
trials <- trials[trials$correct == 1 & trials$rt >= 200, ]

means <- tapply(trials$rt, trials[c("participant", "condition")], mean)
effect <- means[, "incongruent"] - means[, "congruent"]

writeLines(c(
  sprintf("Interference in ms: %.3f", mean(effect)),
  sprintf("Paired t: %.4f", t.test(effect)$statistic),
  sprintf("Cohen's dz: %.4f", mean(effect) / sd(effect))
), "../results/stroop.txt")
