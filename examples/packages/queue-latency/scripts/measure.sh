#!/bin/sh
cd /home/lab/queue-latency
cc -O2 src/queue.c -o queue
./queue "$1" "$2" >> results/out.csv
