# In the README's order nothing fails, but the fit reads the retention of an older export.
python3 normalise.py
python3 fit_fade.py
