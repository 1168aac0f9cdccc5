sed -i 's/weights.R/Weights.R/; s/Effects.csv/effects.csv/' meta.R
Rscript meta.R
