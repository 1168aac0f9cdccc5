# Every bash reads this first. A failing `mkdir` or `grep` is usual in a script that works, so only programs count.
reprojury_failed() {
  case "$1 $4" in
    12[67]\ * | 13[2-9]\ * | *\ ./* | *\ bash\ * | *\ sh\ * | *\ make* | *\ python* | *\ Rscript\ * | *\ java\ *) ;;
    *) return ;;
  esac
  case "${4%% *}" in mkdir | rm | rmdir | grep | diff | cmp | ls | test | [ | [[ | chmod | mv | cp | find | which | type | command) return ;; esac
  [ -n "$2" ] && echo "reprojury: exit $1 at $2:$3: ${4%%$'\n'*}" >>"$REPROJURY_FAILURES"
  return 0
}
trap 'reprojury_failed $? "${BASH_SOURCE[0]}" $LINENO "$BASH_COMMAND"' ERR
