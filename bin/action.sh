# The step of action.yml. It needs Deno, or Node to fetch it.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
if command -v deno >/dev/null; then deno=(deno); else deno=(npx --yes deno@2); fi
reprojury() { "${deno[@]}" run --quiet --allow-all --frozen --config "$project/deno.json" "$project/cli/main.ts" "$@"; }

work=$(mktemp -d "$RUNNER_TEMP/reprojury-XXXXXX")
export REPROJURY_STORE=$work/store.db
status=0
reprojury check --rules-only --profile "$PROFILE" --fail-on "$FAIL_ON" ${PAPER:+--paper "$PAPER"} \
  --output "$work/report.md" -- "$PACKAGE" 2>&1 | sed 's/^/| /' || status=$?
# The bar keeps a package's text from starting a line, where the runner would take it for a command.
if [ -f "$work/report.md" ]; then
  # GitHub drops a summary of more than 1 MiB.
  head -c 1000000 "$work/report.md" >>"$GITHUB_STEP_SUMMARY"
  if [ "$(wc -c <"$work/report.md")" -gt 1000000 ]; then
    printf '\n\nThe report is cut here. The SARIF file has every problem.\n' >>"$GITHUB_STEP_SUMMARY"
  fi
  reprojury evidence show last --format sarif >"$work/reprojury.sarif"
  echo "sarif=$work/reprojury.sarif" >>"$GITHUB_OUTPUT"
fi
exit "$status"
