#!/bin/sh
# Stands before each interpreter on the PATH, and records a script that fails, whoever started it.
name=${0##*/}
if ! real=$(PATH=${PATH#*/opt/reprojury/bin:}; command -v "$name"); then
  echo "sh: $name: command not found" >&2
  exit 127
fi
# Set here, as a command may give its own PYTHONPATH.
case $name in python*)
  case "$1 $2" in "-m venv" | "-m virtualenv") shift 2 && exec /opt/reprojury/bin/virtualenv "$@" ;; esac
  export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}/opt/reprojury/python" MPLBACKEND="${MPLBACKEND:-module://reprojury_backend}" ;;
esac
"$real" "$@"
status=$?
if [ $status -ne 0 ] && [ $status -ne 141 ]; then
  case "$*" in *.py | *.py\ * | *.[Rr] | *.[Rr]\ * | *.jl | *.jl\ * | *.m | *.m\ *)
    echo "reprojury: exit $status: $name $*" | head -n 1 >>"$REPROJURY_FAILURES" ;;
  esac
fi
exit $status
