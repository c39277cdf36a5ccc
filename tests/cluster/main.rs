//! Tests against the real cluster that `hack/cluster` runs. `make test` starts one and runs them all.
//!
//! A test's path decides when it runs (see `hack/test-cluster`):
//! - most run side by side, each in namespaces of its own;
//! - those in a module called `alone` disturb nodes, the CRD or the API server, and run one at a time;
//! - those with `slow_` in their names run only under `make test-faults`.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking, as the test does")]

mod support;

mod alerts;
mod archive;
mod availability;
mod busy_hour;
mod capture;
mod causes;
mod changes;
mod claims;
mod connecting;
mod cordon;
mod dependencies;
mod engines;
mod faults;
mod install;
mod mcp;
mod mute;
mod nodes;
mod notifications;
mod operator;
mod platforms;
mod plugin;
mod printed;
mod readiness;
mod reset;
mod rules;
mod secrets;
mod tutorial;
mod ui;
mod upgrade;
mod watch;
