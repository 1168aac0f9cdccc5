python3 germination.py
