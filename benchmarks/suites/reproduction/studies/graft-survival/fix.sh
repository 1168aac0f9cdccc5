sed -i 's/(horizon /(HORIZON_MONTHS /; s/^import csv/&\nfrom collections import defaultdict/' km.py
python3 km.py
