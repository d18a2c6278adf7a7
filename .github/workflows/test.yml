name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  # These runners have no GPU of their own: Windows draws with WARP, and macOS with a virtual Metal device.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, backend: dx12 }
          - { system: macos-latest, backend: metal }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    env:
      WGPU_BACKEND: ${{ matrix.backend }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test-portable
