bias_weight <- function(risk) unname(c(low = 1, unclear = 0.62, high = 0.27)[risk])
