//! The catalogue as it stands, for the tasks that outlive a change to a FailureRule.

use std::sync::Arc;

use parking_lot::RwLock;

use crate::engine::diagnose::Catalogue;

#[derive(Clone)]
pub struct SharedCatalogue(Arc<RwLock<Arc<Catalogue>>>);

impl From<Arc<Catalogue>> for SharedCatalogue {
    fn from(catalogue: Arc<Catalogue>) -> Self {
        Self(Arc::new(RwLock::new(catalogue)))
    }
}

impl SharedCatalogue {
    pub fn whole(&self) -> Arc<Catalogue> {
        self.0.read().clone()
    }

    /// The rules that hold in this namespace.
    pub fn of(&self, namespace: &str) -> Arc<Catalogue> {
        self.0.read().of(namespace).clone()
    }

    pub fn replace(&self, catalogue: Catalogue) {
        *self.0.write() = Arc::new(catalogue);
    }
}
