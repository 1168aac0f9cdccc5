panel <- readRDS("derived/panel.rds")

effect <- function(formula) round(summary(lm(formula, panel))$coefficients["charge", c(1, 3)], 4)
levels <- effect(density ~ charge + factor(beach) + factor(year))
logs <- effect(log1p(density) ~ charge + factor(beach) + factor(year))

write.csv(
  data.frame(outcome = c("levels", "logs"), estimate = c(levels[1], logs[1]), t = c(levels[2], logs[2])),
  "results/did.csv", row.names = FALSE
)
