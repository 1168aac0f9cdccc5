voters <- read.csv("data/experiment_main_FINAL_v2.csv")
fit <- glm(voted ~ canvassed + voted_before + I(age / 10), binomial, voters)

odds <- data.frame(
  term = c("canvassed", "voted before", "age in decades"),
  odds_ratio = round(exp(coef(fit)[-1]), 4)
)
write.csv(odds, "tables/odds.csv", row.names = FALSE)
