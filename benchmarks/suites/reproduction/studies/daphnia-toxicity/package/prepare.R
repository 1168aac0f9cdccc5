source("lib/sorption.R")

args <- commandArgs(trailingOnly = TRUE)
hours <- if ("--hours" %in% args) as.numeric(args[match("--hours", args) + 1]) else 24

assay <- read.csv("bioassay.csv")
assay <- assay[assay$hours == hours, ]
assay$dose <- dissolved(assay$nominal)
write.csv(assay, "prepared.csv", row.names = FALSE)
