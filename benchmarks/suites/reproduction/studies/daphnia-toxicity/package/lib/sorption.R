# Freundlich isotherm for our polystyrene vessels
dissolved <- function(nominal) nominal - 0.31 * nominal^0.84
