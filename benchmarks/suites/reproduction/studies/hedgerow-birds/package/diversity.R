counts <- xtabs(individuals ~ habitat + species, read.csv("data/point_counts.csv"))

shannon <- function(n) {
  p <- n[n > 0] / sum(n)
  -sum(p * log(p))
}
rarefy <- function(n, size = 50) sum(1 - exp(lchoose(sum(n) - n, size) - lchoose(sum(n), size)))

result <- data.frame(
  habitat = rownames(counts),
  shannon = round(apply(counts, 1, shannon), 4),
  richness = round(apply(counts, 1, rarefy), 3)
)
write.csv(result, "tables/diversity.csv", row.names = FALSE)
