# Keeps the respondents who finished, and marks those with five years or more.
library(dplyr)
library(readr)

read_csv("data/responses.csv") |>
  filter(finished == 1) |>
  mutate(established = years >= 5) |>
  write_csv("data/clean.csv")
