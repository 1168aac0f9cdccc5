# The name lived in the authors' workspace. The README has its value.
sed -i '1i enzyme_uM <- 0.04' kinetics.R
Rscript kinetics.R
