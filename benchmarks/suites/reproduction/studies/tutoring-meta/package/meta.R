source("R/weights.R")
studies <- read.csv("Effects.csv")

w <- 1 / studies$se^2
q <- sum(w * (studies$g - weighted.mean(studies$g, w))^2)
tau2 <- max(0, (q - nrow(studies) + 1) / (sum(w) - sum(w^2) / sum(w))) # DerSimonian and Laird

pool <- function(w) round(c(g = weighted.mean(studies$g, w), z = sum(w * studies$g) / sqrt(sum(w))), 4)
random <- 1 / (studies$se^2 + tau2)
pooled <- rbind(random = pool(random), adjusted = pool(random * bias_weight(studies$risk)))
write.csv(data.frame(model = rownames(pooled), pooled), "results/pooled.csv", row.names = FALSE)
