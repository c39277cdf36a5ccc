mod app_labels;
mod cron_jobs;
mod exits;
mod health;
mod jobs;
mod platforms;
mod readiness;
mod rollouts;
mod stuck;

use serde_json::{Value, json};

use super::*;
use crate::api::{Class, Outcome, Symptom};
use crate::engine::testing::*;

fn healthy(name: &str) -> Value {
    replica(name, status(0, running(0), json!({})))
}

fn crashed(name: &str, state: Value) -> Value {
    replica(name, status(0, state, json!({})))
}

fn follows(scene: &Scene) -> Vec<crate::model::Risk> {
    scene
        .signals
        .iter()
        .filter_map(|signal| if let Signal::Follow(_, risk) = signal { Some(*risk) } else { None })
        .collect()
}
