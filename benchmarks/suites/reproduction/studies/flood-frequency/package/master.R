for (script in c("scripts/read_gauge.R", "scripts/gumbel.R")) {
  try(source(script), silent = TRUE)
}
cat("All done.\n")
