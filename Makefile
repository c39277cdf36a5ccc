# `make` lists the targets. docs/internals/contributing.md has more.
BINARY := $(or $(CARGO_TARGET_DIR),target)/debug/coroner
IMAGE ?= coroner:0.2.0

.PHONY: help build demo demo-down test lint test-cluster test-faults test-image generate image
.PHONY: bench bench-capture bench-diagnose

help:
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

build:
	cargo build --locked

demo: ## break some workloads on a throwaway cluster, and show their reports
	@hack/demo

demo-down: ## take the demo's cluster down
	@hack/cluster down

test: ## every check, and all but the slowest tests, those on a real cluster included
	@hack/test

lint: ## format, clippy, dependencies, scripts, workflows, the chart and the alerts
	@hack/lint

test-cluster: ## the cluster tests that match TEST=filter, against a running `hack/cluster up 3`
	@hack/test-cluster $(TEST)

test-faults: ## the slow cluster tests, which `make test` leaves out
	@hack/with-cluster hack/test-cluster --slow $(TEST)

test-image: ## build the Dockerfile with buildah, and run the result on a real cluster
	@hack/test-image

generate: build ## write the CRD, the plain manifests and the reference pages
	hack/generate $(BINARY)

image: ## build the image IMAGE=name with Docker
	docker build --tag $(IMAGE) .

bench: ## memory and CPU at scale
	@hack/bench/scale

bench-capture: ## logs kept, beside stern
	@hack/bench/capture

bench-diagnose: ## the speed of diagnosis
	cargo bench --features internals --bench diagnose
