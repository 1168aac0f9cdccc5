# Since R 4.0, text stays text, and the model loses both factors without a word.
sed -i 's/read.csv("plots.csv"/&, stringsAsFactors = TRUE/' yield.R
Rscript yield.R
