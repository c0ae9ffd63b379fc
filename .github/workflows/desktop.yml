name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, app: dist/linux-unpacked/masterplan-workbench, display: xvfb-run -a }
          - { os: macos-15, app: dist/mac-arm64/Masterplan Workbench.app, display: '' }
          - { os: windows-2025, app: dist/win-unpacked/Masterplan Workbench.exe, display: '' }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # Electron's download takes 22.12 or later.
          node-version: 22
      - name: Install and build
        run: npm ci --no-audit --no-fund
      - name: Download Electron
        run: npx --no install-electron
      - name: Allow Chromium's sandbox, as the deb's AppArmor profile does
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test the app in Electron
        run: ${{ matrix.display }} npx --no playwright test test/e2e/desktop.spec.ts
        env:
          REQUIRE_ELECTRON: '1'
      - name: Build the installers
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Read the fuses back
        run: node scripts/check-fuses.mjs "$APP"
        env:
          APP: ${{ matrix.app }}
      - uses: actions/upload-artifact@v4
        with:
          name: masterplan-workbench-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
      - name: Install the package from npm pack and from git
        run: npm run test:install
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results
