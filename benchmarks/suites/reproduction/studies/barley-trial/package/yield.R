plots <- read.csv("plots.csv")

# Blocks and nitrogen rates are labelled, so read.csv makes factors of them.
terms <- names(plots)[sapply(plots, is.factor)]
fit <- anova(lm(reformulate(c("moisture", terms), "yield"), plots))

rows <- rownames(fit) != "Residuals"
write.csv(
  data.frame(
    term = rownames(fit)[rows],
    F = round(fit[rows, "F value"], 3),
    percent = round(100 * fit[rows, "Sum Sq"] / sum(fit[, "Sum Sq"]), 3)
  ),
  "anova.csv", row.names = FALSE
)
