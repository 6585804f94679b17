name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The whole suite reads the exports with Debian's compilers and engines.
  everything:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  each-system:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: |
          cargo test --locked --lib
          cargo test --locked --test suite -- battle:: formula:: project:: replay:: generated::executors
      - run: scripts/write-everything written "$PWD/target/debug/counterweight"
      - uses: actions/upload-artifact@v5
        with:
          name: written-${{ matrix.system }}
          path: written

  same-bytes:
    needs: each-system
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: written-*
      - run: diff -r written-ubuntu-latest written-windows-latest
      - run: diff -r written-ubuntu-latest written-macos-latest

  packages:
    if: github.ref_type == 'tag'
    needs: [everything, same-bytes]
    strategy:
      matrix:
        include:
          # An older system's program also runs on newer ones.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: ubuntu-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v5
        with:
          name: package-${{ matrix.system }}
          path: target/packages

  release:
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft ./*
        env:
          GH_TOKEN: ${{ github.token }}
