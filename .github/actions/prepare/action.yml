name: Prepare
description: Restores the compiler cache, and installs xxHash where ./dev cannot.
inputs:
  cache:
    description: Jobs with the same name share a cache.
    required: true
runs:
  using: composite
  steps:
    # In a container the checkout belongs to another user, and git would not give its revision.
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        git config --global --add safe.directory "$PWD"
        echo "CCACHE_DIR=$PWD/.cache/ccache" >> "$GITHUB_ENV"
    - if: runner.os == 'Linux'
      uses: actions/cache@v5
      with:
        path: .cache/ccache
        key: ccache-${{ runner.arch }}-${{ inputs.cache }}-${{ github.sha }}
        restore-keys: |
          ccache-${{ runner.arch }}-${{ inputs.cache }}-
          ccache-${{ runner.arch }}-tool-
    - if: runner.os == 'macOS'
      shell: bash
      run: brew install ninja xxhash
    # Only the header is used, and it is the same for every target.
    - if: runner.os == 'Windows'
      shell: pwsh
      run: |
        $triplet = "$env:RUNNER_ARCH-windows".ToLower()
        vcpkg install "xxhash:$triplet"
        if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
        "CMAKE_INCLUDE_PATH=$env:VCPKG_INSTALLATION_ROOT\installed\$triplet\include" >> $env:GITHUB_ENV
