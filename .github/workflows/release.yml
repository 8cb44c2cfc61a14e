name: Release

# A tag such as v0.1.0 gives a draft release. A run by hand gives only the archives.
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
          - { name: linux-x86_64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: linux-aarch64, os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { name: linux-armv7, os: ubuntu-22.04-arm, target: armv7-unknown-linux-gnueabihf }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc }
          - { name: macos-aarch64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      NAME: kart8-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: "true"
      CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER: arm-linux-gnueabihf-gcc
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}

      - name: Install the libraries for sound and gamepads
        if: runner.os == 'Linux'
        run: |
          packages=(libasound2 libudev1)
          if [[ $TARGET = armv7-* ]]; then
            sudo dpkg --add-architecture armhf
            packages=(gcc-arm-linux-gnueabihf libc6-dev-armhf-cross libasound2:armhf libudev1:armhf qemu-user)
            echo CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_RUNNER=qemu-arm >>"$GITHUB_ENV"
          fi
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends "${packages[@]}"

      - name: Build the program, and play ten seconds of the racer
        run: cargo run --locked --release --target "$TARGET" -- --headless --frames 600

      # Zig links against an older C library than the runner's, as handhelds have.
      - name: Build the core for Linux
        if: runner.os == 'Linux'
        run: |
          python3 -m pip install cargo-zigbuild ziglang
          cargo zigbuild --locked --release --target "$TARGET.2.28" -p kart8-libretro

      - name: Build the core
        if: runner.os != 'Linux'
        run: cargo build --locked --release --target "$TARGET" -p kart8-libretro

      - name: Pack
        run: |
          built=target/$TARGET/release
          mkdir "$NAME" archives
          cp -R LICENSE README.md docs examples runtime/libretro/kart8_libretro.info "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$built/kart8.exe" "$built/kart8_libretro.dll" "$NAME"
            7z a "archives/$NAME.zip" "$NAME"
          else
            if [ "$RUNNER_OS" = macOS ]; then extension=dylib; else extension=so; fi
            cp "$built/kart8" "$NAME"
            cp "$built/libkart8_libretro.$extension" "$NAME/kart8_libretro.$extension"
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: archives/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum kart8-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes kart8-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
