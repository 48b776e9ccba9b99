# When a tag such as v0.1.0 is pushed, this builds the single page, and `sabre` for Windows, macOS and Linux.
# It drafts a release of them, and publishes the page on GitHub Pages.
# Run by hand, it builds and tests but releases nothing.
#
# UNTRIED: this has been linted, but has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With its C runtime inside it, the program needs no installer.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target "$TARGET"
          rustup default "$version"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      - name: Open the frozen files, and build an example in an empty folder
        if: ${{ !matrix.cross }}
        run: |
          cargo test --release --locked --target "$TARGET" --test sabre -- frozen:: paths:: strangers:: writing::
          mkdir "$RUNNER_TEMP/empty"
          sabre=$PWD/target/$TARGET/release/sabre
          cd "$RUNNER_TEMP/empty"
          "$sabre" build metz-1870
          test -s build/metz-1870.pdf
      - name: Pack
        run: |
          name=sabre-$TARGET
          mkdir "$name" archives
          cp -r README.md LICENSE docs crates/print/fonts/LICENSE-*.txt crates/studio/assets/vendor/LICENSES.txt "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/sabre.exe" "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp "target/$TARGET/release/sabre" "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: archives/*

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target wasm32-unknown-unknown
          rustup default "$version"
      - name: Build
        run: |
          web/build
          mkdir site
          cp target/web/sabretache.html site/index.html
          cp target/web/sabretache.html site
      - name: Try each way to install the program
        run: .ci/install
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: target/web/sabretache.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  draft:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum sabre-* sabretache.html >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes sabre-* sabretache.html SHA256SUMS
