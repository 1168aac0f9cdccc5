assays <- read.csv("assays.csv")

constants <- do.call(rbind, lapply(split(assays, assays$variant), function(d) {
  fit <- coef(nls(rate ~ SSmicmen(substrate, Vmax, Km), d))
  data.frame(variant = d$variant[1], Km = round(fit[["Km"]], 2), kcat = round(fit[["Vmax"]] / enzyme_uM, 2))
}))

write.csv(constants, "fits/constants.csv", row.names = FALSE)
