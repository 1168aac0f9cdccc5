sed -i 's/_FINAL_v2//' turnout.R
Rscript turnout.R
