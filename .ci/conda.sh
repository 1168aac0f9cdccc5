# Sourced by .ci/run.
ci_cache=${XDG_CACHE_HOME:-$HOME/.cache}/reprojury-ci

# `conda_program NAME SPEC` prints the path of a program, which it installs from conda-forge on the first run.
conda_program() {
  local prefix=$ci_cache/$1
  if [ ! -f "$prefix/.complete" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "CI installs $1 from conda-forge with micromamba, which is not on PATH. Install it and run again." >&2
      return 1
    fi
    echo "Installing $2 from conda-forge into $prefix" >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --root-prefix "$ci_cache/mamba" --prefix "$prefix" --override-channels \
      --channel conda-forge "$2" >&2 || return 1
    touch "$prefix/.complete"
  fi
  echo "$prefix/bin/$1"
}
