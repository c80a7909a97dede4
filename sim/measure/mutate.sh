#!/usr/bin/env bash
# mutate.sh [--list] [GLOB]
# Makes each change of mutants.txt in a copy of the game, and fails if one is not caught.
# With --list it builds nothing, and only checks that each change can still be made.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=build/mutation
list_only=false
if [[ ${1:-} == --list ]]; then
  list_only=true
  shift
fi
pattern=${1:-*}
declare -A tally=([caught]=0 [unscripted]=0 [equivalent]=0 [WRONG]=0)

fail() {
  echo "mutate: $1" >&2
  exit "$2"
}

build() {
  cmake --build "$work/build" --target "$1" >"$work/build.log" 2>&1 ||
    fail "$2 does not compile. See $work/build.log" 4
}

# Prints the first script that tells the runner from the game, and how. A different rules digest
# does not count, since it says nothing about the scripts.
catching_script() {
  local script status frame
  for script in "${scripts[@]}"; do
    status=0
    timeout 120 "$work/build/bin/bomberman_runner" check --golden-dir golden --script "$script" \
      --json "$work/result.json" >/dev/null 2>&1 || status=$?
    frame=$(sed -n 's/.*"frame": \([0-9]*\).*/\1/p' "$work/result.json")
    if [[ -n $frame ]]; then
      echo "$script, frame $frame"
    elif ((status == 2 || status > 4)); then
      echo "$script, which no longer plays"
    else
      continue
    fi
    return
  done
}

unit_tests_pass() {
  build sim_unit_tests "$1"
  # The braces keep the shell quiet about a test that aborts.
  { "$work/build/bin/sim_unit_tests" --gtest_fail_fast >"$work/tests.log" 2>&1; } 2>/dev/null
}

prepare() {
  rm -rf "$work/source"
  mkdir -p "$work/source"
  cp -R CMakeLists.txt golden harness sim "$work/source"
  cmake -S "$work/source" -B "$work/build" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Mutation -DCMAKE_CXX_FLAGS=-Og >&2
  # The shortest first, so that the script that is named is the easiest to read.
  mapfile -t scripts < <(sed -n 's/^\(.*\) version=.* frames=\([0-9]*\) .*/\2 \1/p' \
    golden/bomberman/suite.lock | sort -n | cut -d ' ' -f 2-)
  build bomberman_runner "the game"
  "$work/build/bin/bomberman_runner" check --golden-dir golden 2>"$work/check.log" ||
    fail "the game itself fails its goldens. See $work/check.log" 1
  unit_tests_pass "the game" || fail "the game itself fails its tests. See $work/tests.log" 1
}

judge() {
  local name=$1 excuse=$2 caught_by outcome=WRONG detail
  build bomberman_runner "'$name'"
  caught_by=$(catching_script)
  if [[ -n $caught_by && -z $excuse ]]; then
    outcome=caught detail=$caught_by
  elif [[ -n $caught_by ]]; then
    detail="it is listed as ${excuse%% *}, but is caught by $caught_by"
  elif [[ -z $excuse ]]; then
    detail="it survives every script"
  elif [[ $excuse == unscripted* ]] && unit_tests_pass "'$name'"; then
    detail="it survives every script and the unit tests"
  else
    outcome=${excuse%% *} detail=${excuse#* }
  fi
  tally[$outcome]=$((tally[$outcome] + 1))
  printf '%-10s  %s: %s\n' "$outcome" "$name" "$detail"
}

try_mutant() {
  local file=$1 name=$2 from=${3//\\n/$'\n'} to=${4//\\n/$'\n'} excuse=$5 text
  # shellcheck disable=SC2053 # It is a glob.
  [[ -n $name && $name == $pattern ]] || return 0
  text=$(<"sim/bomberman/$file")
  [[ -n $from && $text == *"$from"* && ${text#*"$from"} != *"$from"* ]] ||
    fail "the text of '$name' is not in $file exactly once. Bring mutants.txt up to date." 2
  tried=$((tried + 1))
  if [[ $list_only == true ]]; then
    echo "$name"
    return
  fi
  printf '%s%s%s\n' "${text%%"$from"*}" "$to" "${text#*"$from"}" >"$work/source/sim/bomberman/$file"
  judge "$name" "$excuse"
  cp "sim/bomberman/$file" "$work/source/sim/bomberman/$file"
}

[[ $list_only == true ]] || prepare
tried=0 file='' name='' from='' to='' excuse=''
while IFS= read -r -u 3 line; do
  case $line in
    '#'*) ;;
    'file '*) file=${line#file } ;;
    'mutant '*) name=${line#mutant } ;;
    -*) from=${line:2} ;;
    +*) to=${line:2} ;;
    'equivalent '* | 'unscripted '*) excuse=$line ;;
    '')
      try_mutant "$file" "$name" "$from" "$to" "$excuse"
      name='' from='' to='' excuse=''
      ;;
    *) fail "mutants.txt has a line of no known kind: $line" 2 ;;
  esac
done 3< <(cat sim/measure/mutants.txt && echo)

((tried > 0)) || fail "no mutant matches '$pattern'." 2
[[ $list_only == false ]] || exit 0
echo "$tried mutants: ${tally[caught]} caught by the scripts, ${tally[unscripted]} by the unit" \
  "tests, ${tally[equivalent]} equivalent, ${tally[WRONG]} wrong"
((tally[WRONG] == 0))
