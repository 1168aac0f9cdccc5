cp photometry/lightcurve-V.txt photometry/lightcurve_V.dat
sh run.sh
