cd src
python3 zipf.py
