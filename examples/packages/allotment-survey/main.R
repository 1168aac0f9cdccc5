# Runs the whole analysis, from the recorded answers to Table 1.
source("code/01_clean.R")
source("code/02_tables.R")
