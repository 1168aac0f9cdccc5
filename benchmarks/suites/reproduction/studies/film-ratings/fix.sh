# The shipped cache was fitted to other ratings.
rm -f cache/biases.json
python3 split.py
python3 evaluate.py
