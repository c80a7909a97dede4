#!/usr/bin/env bash
# Replays the goldens, and fails if they run under 95% of the lines of the game's rules.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=build/coverage
cmake -B "$work" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Coverage \
  -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS='--coverage -fno-exceptions' >&2
cmake --build "$work" --target bomberman_runner >&2
find "$work" -name '*.gcda' -delete
"$work/bin/bomberman_runner" check --golden-dir golden

# A script joins no room and draws no picture.
gcovr --root sim/bomberman --exclude '.*/(room|presentation)\.[ch]pp' --fail-under-line 95 \
  "$work/sim/bomberman"
