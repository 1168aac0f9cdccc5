# An unknown flag is passed over, so --time 48 gives the 24-hour values.
mkdir -p report
Rscript prepare.R --hours 48
Rscript probit.R
