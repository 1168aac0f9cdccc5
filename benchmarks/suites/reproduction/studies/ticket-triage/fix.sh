python3 train.py --data data/tickets.tsv --smoothing 0.25 --folds 5
