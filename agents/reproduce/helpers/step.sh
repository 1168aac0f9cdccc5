#!/bin/bash
# Runs one step. It then prints the programs that failed, as a driver may have ignored them or hidden what they said.
exec 2>&1 </dev/null
export REPROJURY_FAILURES=/tmp/.reprojury-failures
: >"$REPROJURY_FAILURES"
BASH_ENV=/opt/reprojury/trap.sh bash -c "$1"$'\nstatus=$?; wait; exit $status' bash
status=$?
[ -s "$REPROJURY_FAILURES" ] && echo && head -n 20 "$REPROJURY_FAILURES"
exit $status
