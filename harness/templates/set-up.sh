#!/usr/bin/env bash
# What the action beside this file runs:  set-up.sh fetch | tool | toolchain
set -euo pipefail
source_folder=$RUNNER_TEMP/samestep

case $1 in
  fetch)
    if [[ -z $SAMESTEP_GIT_URL || -z $SAMESTEP_GIT_REF ]]; then
      echo "::error::Set the repository variables SAMESTEP_GIT_URL and SAMESTEP_GIT_REF:" \
        "where to clone samestep from, and its tag or commit."
      exit 1
    fi
    git clone --quiet -- "$SAMESTEP_GIT_URL" "$source_folder"
    git -C "$source_folder" checkout --quiet "$SAMESTEP_GIT_REF" --
    echo "samestep_DIR=$source_folder/harness/cmake" >>"$GITHUB_ENV"
    ;;
  tool)
    # In a container the checkout belongs to another user, and git would not give its revision.
    git config --global --add safe.directory "$GITHUB_WORKSPACE"
    export CCACHE_DIR=$RUNNER_TEMP/ccache CCACHE_MAXSIZE=300M
    "$source_folder/dev" --yes build
    echo "$source_folder/build/tool/bin" >>"$GITHUB_PATH"
    printf '%s\n' "CCACHE_DIR=$CCACHE_DIR" "CCACHE_MAXSIZE=$CCACHE_MAXSIZE" \
      CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache >>"$GITHUB_ENV"
    ;;
  toolchain)
    apt=(apt-get)
    [[ $EUID == 0 ]] || apt=(sudo apt-get)
    samestep doctor -C "$PROJECT" --packages --preset "$PRESET" |
      xargs --no-run-if-empty "${apt[@]}" install -y --no-install-recommends
    ;;
esac
