n <- length(peaks)
l2 <- 2 * sum((seq_len(n) - 1) / (n - 1) * peaks) / n - mean(peaks)
scale <- l2 / log(2)
location <- mean(peaks) + digamma(1) * scale

years <- c(decade = 10, century = 100, millennium = 1000)
flow <- location - scale * log(-log(1 - 1 / years))
write.csv(data.frame(once_in_a = names(years), flow = round(flow, 2)), "results/return_levels.csv", row.names = FALSE)
