#!/bin/sh
# Stands for the commands with which a script prepares its machine. The environment is built already.
case ${0##*/} in
  sudo)
    while [ "${1#-}" != "$1" ]; do shift; done
    exec env "$@" ;;
  virtualenv)
    # A real one would be empty. This one leads back to the built environment.
    while [ $# -gt 0 ]; do
      case $1 in -p | --python | --prompt) shift ;; -*) ;; *) folder=$1 ;; esac
      shift
    done
    mkdir -p "$folder/bin" && echo 'deactivate() { :; }' >"$folder/bin/activate" || exit
    for name in python python3 pip pip3; do
      rm -f "$folder/bin/$name"
      printf '#!/bin/sh\nPATH=%s exec %s "$@"\n' "'$PATH'" $name >"$folder/bin/$name" && chmod +x "$folder/bin/$name"
    done ;;
  *) echo "${0##*/}: skipped, as reprojury has built the environment" >&2 ;;
esac
