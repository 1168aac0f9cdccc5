mkdir -p output
python3 headways.py
