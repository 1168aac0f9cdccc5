# Table 1: mean sharing among new and established gardeners. The bootstrap intervals are printed.
library(dplyr)
library(readr)

set.seed(2025)
answers <- read_csv("data/clean.csv")
answers |>
  group_by(established) |>
  summarise(respondents = n(), shares = round(mean(shares), 2)) |>
  write_csv("output/table1.csv")

interval <- function(x) quantile(replicate(2000, mean(sample(x, replace = TRUE))), c(0.025, 0.975))
print(tapply(answers$shares, answers$established, interval))
