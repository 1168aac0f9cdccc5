sed -i 's|^BASE = .*|BASE = "."|' trend.py
python3 trend.py
