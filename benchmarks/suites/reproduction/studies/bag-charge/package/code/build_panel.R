panel <- merge(read.csv("raw/cleans.csv"), read.csv("raw/beaches.csv"))
panel$density <- 1000 * panel$bags / panel$metres
panel$charge <- as.integer(panel$adopter == 1 & panel$year >= 2016)
dir.create("derived", showWarnings = FALSE)
saveRDS(panel, "derived/panel.rds")
