rm(list = ls())
setwd("C:/Users/mlopez/Dropbox/schooling/replication")

workers <- subset(read.csv("data/workers.csv"), age >= 25 & age <= 60)
workers$experience <- workers$age - workers$schooling - 6
fit <- lm(100 * log(wage) ~ schooling + experience + female, data = workers)

coefs <- summary(fit)$coefficients[-1, ]
table2 <- data.frame(term = rownames(coefs), estimate = round(coefs[, 1], 4), t = round(coefs[, 3], 3))
write.csv(table2, "output/table2.csv", row.names = FALSE)
