#!/bin/bash
# Runs one step. It then prints the programs that failed, as a driver may have ignored them or hidden what they said.
exec 2>&1 </dev/null
export REPROJURY_FAILURES=/tmp/.reprojury-failures
: >"$REPROJURY_FAILURES"
# The pipe stays open while anything that the step left in the background is at work, even with its output redirected.
BASH_ENV=/opt/reprojury/trap.sh bash -c "$1" bash 2>&1 9>&1 | cat
status=${PIPESTATUS[0]}
[ -s "$REPROJURY_FAILURES" ] && echo && head -n 20 "$REPROJURY_FAILURES"
exit $status
