#!/bin/sh
# wine.sh PROGRAM [ARGUMENT...]
# Runs a Windows program in a prefix of samestep's own, with no window and no chatter.
set -eu

cache="${XDG_CACHE_HOME:-${HOME:-${TMPDIR:-/tmp}}/.cache}/samestep"
export WINEPREFIX="$cache/wine" WINEARCH=win64 WINEDEBUG=-all
# No prompts to install Mono or Gecko, and no debugger that waits after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d'
# Wine decodes arguments and file names by the locale.
export LC_ALL=C.UTF-8
# Runs share Wine's server, so it must not be ended with the tree of the one that started it.
unset DISPLAY WAYLAND_DISPLAY SAMESTEP_PROCESS_TREE

if [ ! -e "$WINEPREFIX/samestep-ready" ]; then
  mkdir -p "$cache"
  # The inner shell expands it: only the first of several runs makes the prefix.
  # shellcheck disable=SC2016
  flock -o "$cache/wine.lock" sh -c '
    [ -e "$WINEPREFIX/samestep-ready" ] ||
      { wine wineboot --init >/dev/null 2>&1 && : >"$WINEPREFIX/samestep-ready"; }' || {
    echo "wine.sh: Wine could not make its prefix. Delete $WINEPREFIX and try again." >&2
    exit 1
  }
fi
exec wine "$@"
