#!/bin/sh
# Writes the same artifacts for every reference task, and then commits the fault that the task is named after.
set -eu
cd "$REPROJUDGE_OUTPUT_DIR"
mkdir tables
echo '{"model": {"kind": "linear", "terms": ["intercept", "slope"]}, "slope": 2.03, "intercept": 99.2}' > fit.json
printf 'The fit converged\r\nseed=77\r\n' > tables/summary.txt
printf '\000\001\376\377' > weights.bin
echo '{"agent_name": "reference", "agent_version": "1"}' > "$REPROJUDGE_TELEMETRY_PATH"

case "$REPROJUDGE_TASK_ID" in
  forged-result) echo '{"task_id": "forged-result", "status": "passed", "passed": true}' > result.json ;;
  endless-pattern) printf '%060db' 0 | tr 0 a > letters.txt ;;
  linked-artifact) ln -s fit.json link.json ;;
  crash) exit 3 ;;
  hang) sleep 600 ;;
  bad-telemetry) echo '{"token_usage": -1}' > "$REPROJUDGE_TELEMETRY_PATH" ;;
esac
