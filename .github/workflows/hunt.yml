name: Hunt

on:
  schedule:
    - cron: '43 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  hunt:
    name: shard ${{ matrix.shard }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: hunt
      # The run's id is a new seed each night, and the same one when a job is run again.
      - run: >-
          ./dev hunt --preset gcc --preset gcc-sanitize --preset clang-libcxx --preset i686-gcc
          --preset arm64-gcc --preset s390x-gcc --simulation bomberman --simulation orbits-strict
          --seconds 1800 --seed "$GITHUB_RUN_ID" --shard ${{ matrix.shard }}/4
          --json findings/results.json
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: findings-${{ matrix.shard }}
          path: findings
