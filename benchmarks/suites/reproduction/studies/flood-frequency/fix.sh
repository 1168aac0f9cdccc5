sed -i 's|"D:[^"]*"|"gauge/annual_maxima.csv"|' scripts/read_gauge.R
Rscript master.R
