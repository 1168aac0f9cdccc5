mkdir -p tables
Rscript diversity.R
