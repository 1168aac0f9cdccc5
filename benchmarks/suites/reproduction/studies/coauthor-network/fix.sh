sed -i 's/time.clock/time.perf_counter/' analyse.py
sed -i 's/from collections import/from collections.abc import/' netlib/graph.py
python3 analyse.py
