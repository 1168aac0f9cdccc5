#!/bin/sh
# Trains the classifier, then writes Table 1.
set -e
python src/train.py
python src/evaluate.py
