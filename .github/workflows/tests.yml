name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # The tests end process trees, and something has to reap them.
      options: --init
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git zstd
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: tests
      - uses: mamba-org/setup-micromamba@v2
      - run: PATH="$PATH:$(dirname "$MAMBA_EXE")" .ci/run
