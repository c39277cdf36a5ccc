//! What is kept of each Deployment, StatefulSet and DaemonSet.

use std::collections::HashMap;

use super::{
    key::Key,
    relist::{Presence, Relist},
};
use crate::model::{AppLabels, Change, Controller};

pub struct ControllerRecord {
    presence: Presence,
    pub wanted: u32,
    pub app_labels: AppLabels,
}

/// By kind, and then by namespace and name.
#[derive(Default)]
pub struct Controllers(HashMap<&'static str, HashMap<Key, ControllerRecord>>);

impl Controllers {
    pub fn observe(&mut self, kind: &'static str, change: &Change<Controller>) {
        let table = self.0.entry(kind).or_default();
        let key = |controller: &Controller| Key::of((&controller.metadata.namespace, &controller.metadata.name));
        match change {
            Change::Listing(scope) => Relist::begin(table.values_mut().map(|it| &mut it.presence), scope.as_deref()),
            Change::Listed(scope) => Relist::finish_and_remove(table, scope.as_deref(), |it| &it.presence),
            Change::Applied(controller) => {
                let presence = Presence::new(&controller.metadata.namespace);
                let app_labels = AppLabels::of(&controller.metadata.labels);
                table.insert(key(controller), ControllerRecord { presence, wanted: controller.wanted(), app_labels });
            }
            Change::Deleted(controller) => {
                table.remove(&key(controller));
            }
        }
    }

    pub fn get(&self, namespace: &str, kind: &str, name: &str) -> Option<&ControllerRecord> {
        self.0.get(kind)?.get(&Key::of((namespace, name)))
    }
}
