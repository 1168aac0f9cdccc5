assay <- read.csv("prepared.csv")

fits <- sapply(split(assay, assay$compound), function(d) {
  b <- coef(glm(cbind(immobile, exposed - immobile) ~ log10(dose), binomial("probit"), d))
  c(ec50 = round(10^(-b[[1]] / b[[2]]), 2), slope = round(b[[2]], 3))
})
write.csv(data.frame(compound = colnames(fits), t(fits)), "report/ec50.csv", row.names = FALSE)
