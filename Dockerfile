# The base images are arguments, for mirrors and for hack/test-image.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
# Linked statically, so that the image needs nothing else. Naming the target keeps the flag from build scripts.
RUN --mount=type=cache,target=/src/target \
    target=$(rustc --print host-tuple) && \
    RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --bin coroner --target "$target" && \
    cp "target/$target/release/coroner" /coroner

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="Coroner" \
      org.opencontainers.image.description="Keeps the logs of failed Pods and Jobs, and names the cause" \
      org.opencontainers.image.licenses="Apache-2.0"
# For the archive's HTTPS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /coroner /usr/local/bin/coroner
ENV PATH=/usr/local/bin:/usr/bin:/bin
# Otherwise each thread keeps memory of its own, and each table that doubles leaves a hole in the heap.
ENV MALLOC_ARENA_MAX=1 MALLOC_MMAP_THRESHOLD_=262144
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["coroner"]
CMD ["run"]
