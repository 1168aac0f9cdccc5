Rscript code/build_panel.R
Rscript code/estimate.R
