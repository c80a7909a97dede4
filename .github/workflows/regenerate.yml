# Run it by hand on a branch. It pushes nothing: download the patch, and `git apply` it.
name: Regenerate goldens

on:
  workflow_dispatch:
    inputs:
      remove-orphans:
        description: Also delete the goldens whose script is gone
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  regenerate:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: regenerate
      - run: ./dev bless --all ${{ inputs.remove-orphans && '--remove-orphans' || '' }}
      - run: git add --all golden && git diff --cached --binary --output=goldens.patch
      - uses: actions/upload-artifact@v6
        with:
          name: goldens-patch
          path: goldens.patch
          if-no-files-found: error
