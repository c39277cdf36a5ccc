//! Reads the watched Namespaces one by one, for an install that is confined to some and so may not list them.

use std::time::Duration;

use futures::{StreamExt, stream};
use kube::{Api, Client};
use tokio::time::sleep;
use tracing::{debug, warn};

use super::Callback;
use crate::{
    k8s::{
        list::{self, Decoded},
        server::{Deadline, Error},
    },
    model::{Change, MetaOnly, Observation, kinds},
};

/// How soon a change to a Namespace's annotations takes effect.
const EVERY: Duration = Duration::from_secs(10);
const DEADLINE: Deadline = Deadline(Duration::from_secs(10));
const AT_ONCE: usize = 8;

pub struct NamespacePoller {
    api: Api<Decoded<MetaOnly>>,
    names: Vec<String>,
    on_observation: Callback<Observation>,
    has_warned: bool,
}

impl NamespacePoller {
    pub fn new(client: &Client, names: Vec<String>, on_observation: Callback<Observation>) -> Self {
        Self { api: list::api_of(client, &kinds::NAMESPACES, None), names, on_observation, has_warned: false }
    }

    /// A Namespace that cannot be read keeps the annotations that it was last seen with.
    pub async fn read_all(&mut self) {
        let read = |name: String| {
            let api = self.api.clone();
            async move { (DEADLINE.call(api.get(&name)).await, name) }
        };
        let replies: Vec<_> = stream::iter(self.names.clone()).map(read).buffer_unordered(AT_ONCE).collect().await;
        for (reply, namespace) in replies {
            match reply {
                Ok(Decoded { object: Some(object), .. }) => {
                    (self.on_observation)(Observation::Namespace(Change::Applied(MetaOnly::clone(&object))));
                }
                Ok(_) => debug!(namespace, "the Namespace cannot be decoded"),
                Err(error @ Error::Refused { code: 403, .. }) if !self.has_warned => {
                    self.has_warned = true;
                    warn!(namespace, "a Namespace that may not be read cannot be ignored or muted: {error}");
                }
                Err(error) => debug!(namespace, "cannot read the Namespace: {error}"),
            }
        }
    }

    pub async fn run(mut self) {
        loop {
            sleep(EVERY).await;
            self.read_all().await;
        }
    }
}
