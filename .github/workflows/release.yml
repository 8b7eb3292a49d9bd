name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - name: Install Mono, which merges Json.NET into the C# assemblies
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends mono-complete
      - run: deno task release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, file: windows-x64.exe }
          - { runner: windows-11-arm, file: windows-arm64.exe }
          - { runner: macos-15-intel, file: macos-x64 }
          - { runner: macos-15, file: macos-arm64 }
          - { runner: ubuntu-24.04, file: linux-x64 }
          - { runner: ubuntu-24.04-arm, file: linux-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - name: Run the smoke suite on the compiled executable
        shell: bash
        env:
          FILE: ${{ matrix.file }}
        run: |
          chmod +x dist/release/tagalong-*-"$FILE"
          deno test -A --no-check tests/release/{smoke,links,assemblies}_test.ts -- dist/release/tagalong-*-"$FILE"

  publish:
    needs: [test, smoke]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
