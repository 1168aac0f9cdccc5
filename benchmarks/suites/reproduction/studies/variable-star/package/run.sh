#!/bin/sh
python3 pipeline/period.py 2>/dev/null
echo "Pipeline finished"
