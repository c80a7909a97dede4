# shellcheck shell=bash
# What the benchmarks of whole commands share. They work in build/bench, and use no compiler cache.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$checkout/build/bench
PATH=$checkout/build/tool/bin:$PATH
unset CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER CI
export SAMESTEP_SDK_CACHE=OFF
mkdir -p "$work"

enter_ballast_project() {
  rm -rf "$work/ballast"
  cp -r "$checkout/harness/bench/ballast" "$work"
  cd "$work/ballast" || exit
  samestep init >/dev/null
}

# write_scripts SCRIPTS FRAMES CELLS DIFFERING_FIELDS
write_scripts() {
  local index
  rm -rf golden
  mkdir -p golden/ballast
  for ((index = 0; index < $1; ++index)); do
    printf 'seed %d\nframes %d\nset cells %d\n%d 0 square %d\n' \
      "$index" "$2" "$3" "$2" "$4" >"golden/ballast/match-$index.script"
  done
}

# The median seconds of each command that hyperfine is given, one to a line.
medians() {
  hyperfine --style none --export-json "$work/times.json" "$@" 2>"$work/hyperfine.log" ||
    { cat "$work/hyperfine.log" >&2 && return 1; }
  jq '.results[].median' "$work/times.json"
}
