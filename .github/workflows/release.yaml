# A tag such as v0.2.0 publishes the image and the chart to this repository's packages, and binaries to its releases.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  test:
    uses: ./.github/workflows/test.yaml

  names:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.names.outputs.version }}
      image: ${{ steps.names.outputs.image }}
    steps:
      - uses: actions/checkout@v4
      - id: names
        name: Check the tag against Cargo.toml
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = \"$version\"" Cargo.toml
          echo "version=$version" >>"$GITHUB_OUTPUT"
          echo "image=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_OUTPUT"

  images:
    needs: [test, names]
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    env:
      IMAGE: ${{ needs.names.outputs.image }}:${{ needs.names.outputs.version }}-${{ matrix.arch }}
      TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: docker build --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "$IMAGE" .
      - run: docker run --rm "$IMAGE" --version
      - run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      - run: docker push "$IMAGE"

  binaries:
    needs: [test, names]
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, flags: -C target-feature=+crt-static}
          - {target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, flags: -C target-feature=+crt-static}
          - {target: x86_64-apple-darwin, runner: macos-15}
          - {target: aarch64-apple-darwin, runner: macos-15}
          - {target: x86_64-pc-windows-msvc, runner: windows-2025, flags: -C target-feature=+crt-static, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      SUFFIX: ${{ matrix.suffix }}
      VERSION: ${{ needs.names.outputs.version }}
    steps:
      - run: git config --global core.autocrlf false # the rules are compiled in as they are checked out
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --release --locked --target "$TARGET"
      - if: matrix.target != 'x86_64-apple-darwin' # cross-compiled
        run: target/"$TARGET"/release/kubectl-coroner diagnose tests/cases/dirty-migration
      - run: tar -czf "coroner-$VERSION-$TARGET.tar.gz" LICENSE -C "target/$TARGET/release" {,kubectl-}"coroner$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: coroner-*.tar.gz

  publish:
    needs: [names, images, binaries]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      IMAGE: ${{ needs.names.outputs.image }}
      VERSION: ${{ needs.names.outputs.version }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Join the images
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create --tag "$IMAGE:$VERSION" "$IMAGE:$VERSION"-{amd64,arm64}
      - name: Push a chart that names the image
        run: |
          sed -i "s|^  repository: coroner$|  repository: $IMAGE|" charts/coroner/values.yaml
          helm package charts/coroner --version "$VERSION" --app-version "$VERSION" --destination dist
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          helm push "dist/coroner-$VERSION.tgz" "oci://${IMAGE%/*}/charts"
      - name: Create the release
        run: |
          (cd dist && sha256sum coroner-* >SHA256SUMS)
          hack/krew-manifest "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$VERSION" dist >dist/coroner.yaml
          gh release create "$GITHUB_REF_NAME" --generate-notes --verify-tag dist/*
