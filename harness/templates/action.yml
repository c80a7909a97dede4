name: Set up samestep
description: Gets samestep, and what one preset needs.
inputs:
  url:
    description: Where to clone samestep from.
    required: true
  ref:
    description: Its tag or commit.
    required: true
  preset:
    description: The preset whose toolchain is installed.
    default: gcc
  uses:
    description: "`tool` builds the tool, on Debian. `ctest` needs only the SDK."
    default: tool
runs:
  using: composite
  steps:
    - shell: bash
      env:
        SAMESTEP_GIT_URL: ${{ inputs.url }}
        SAMESTEP_GIT_REF: ${{ inputs.ref }}
      run: bash "$GITHUB_ACTION_PATH/set-up.sh" fetch
    - if: inputs.uses == 'tool'
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/ccache
        key: samestep-${{ runner.arch }}-${{ inputs.preset }}-${{ github.sha }}
        restore-keys: |
          samestep-${{ runner.arch }}-${{ inputs.preset }}-
          samestep-${{ runner.arch }}-
    - if: inputs.uses == 'tool'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/set-up.sh" tool
    - if: inputs.uses == 'tool'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/set-up.sh" cmake
    - if: inputs.uses == 'tool'
      shell: bash
      env:
        PRESET: ${{ inputs.preset }}
      run: bash "$GITHUB_ACTION_PATH/set-up.sh" toolchain
    - if: runner.os == 'macOS'
      shell: bash
      run: brew install ninja xxhash
    # Only the header is used, and it is the same for every target. Beside a project's vcpkg.json,
    # vcpkg would refuse the name of a package.
    - if: runner.os == 'Windows'
      shell: pwsh
      working-directory: ${{ runner.temp }}
      run: |
        $triplet = "$env:RUNNER_ARCH-windows".ToLower()
        vcpkg install "xxhash:$triplet"
        if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
        "CMAKE_INCLUDE_PATH=$env:VCPKG_INSTALLATION_ROOT\installed\$triplet\include" >> $env:GITHUB_ENV
