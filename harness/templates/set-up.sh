#!/usr/bin/env bash
# What the action beside this file runs:  set-up.sh fetch | tool | cmake | toolchain
set -euo pipefail
source_folder=$RUNNER_TEMP/samestep
as_root=(env)
[[ $EUID == 0 ]] || as_root=(sudo)

case $1 in
  fetch)
    if [[ -z $SAMESTEP_GIT_URL || -z $SAMESTEP_GIT_REF ]]; then
      echo "::error::Set SAMESTEP_GIT_URL and SAMESTEP_GIT_REF at the top of the workflow:" \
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
  cmake)
    # Debian 12's own is 3.25, which cannot read the presets of many projects.
    grep -q '^VERSION_CODENAME=bookworm$' /etc/os-release || exit 0
    # shellcheck disable=SC2016 # They are apt's own variables.
    apt-get indextargets --format '$(ORIGIN) $(RELEASE) $(REPO_URI)' |
      sed -n 's/^Debian bookworm \(.*\)/deb \1 bookworm-backports main/p' | sort -u |
      "${as_root[@]}" tee /etc/apt/sources.list.d/samestep-backports.list
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install -y --no-install-recommends -t bookworm-backports cmake
    ;;
  toolchain)
    samestep doctor -C "$PROJECT" --packages --preset "$PRESET" |
      xargs --no-run-if-empty "${as_root[@]}" apt-get install -y --no-install-recommends
    ;;
esac
