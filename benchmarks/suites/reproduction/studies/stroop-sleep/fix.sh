cd analysis
Rscript confirmatory.R
