sed -i '/^setwd/d' mincer.R
Rscript mincer.R
