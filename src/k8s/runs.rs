//! Reads workflow engines' runs, one at a time and only after an attempt has failed.

use std::{collections::HashSet, sync::Arc, time::Duration};

use kube::{
    Api, Client,
    api::{ApiResource, GroupVersionKind},
};
use parking_lot::Mutex;

use super::{
    list::Decoded,
    server::{Deadline, Error},
};
use crate::{
    api::Subject,
    model::{Run, RunKind},
};

const DEADLINE: Deadline = Deadline(Duration::from_secs(10));

pub struct RunReader {
    client: Client,
    /// The kinds that could not be read, and have been complained of.
    unreadable: Mutex<HashSet<&'static str>>,
}

impl RunReader {
    pub fn new(client: Client) -> Self {
        Self { client, unreadable: Mutex::default() }
    }

    /// Gives nothing for a run that is gone or cannot be read, and an error only where another try may do better.
    /// `complain` is called once for each kind that cannot be read.
    pub async fn read(
        &self,
        namespace: &str,
        run: &Subject,
        complain: impl Fn(&str),
    ) -> Result<Option<Arc<Run>>, Error> {
        let Some((kind, api)) = self.api(namespace, run) else { return Ok(None) };
        let problem = match DEADLINE.call(api.get(&run.name)).await.and_then(Decoded::required) {
            Ok(run) => return Ok(Some(run)),
            // The API server names an object that is missing, and does not when it has no such resource.
            Err(Error::Refused { code: 404, message, .. }) if message.contains(&format!("\"{}\"", run.name)) => {
                return Ok(None);
            }
            Err(Error::Refused { code: 404, .. }) => "the cluster does not serve them",
            Err(Error::Refused { code: 403, .. }) => "permission to get them is missing",
            Err(Error::Undecodable) => "their status is not in the form that Coroner knows",
            Err(error) => return Err(error),
        };
        if self.unreadable.lock().insert(kind.plural) {
            let RunKind { plural, group, .. } = kind;
            complain(&format!(
                "cannot read {plural}.{group}, as {problem}; a failed step counts as final if no retry begins within \
                 thresholds.retryWithin"
            ));
        }
        Ok(None)
    }

    /// Whoever makes a Pod or a report chooses these names, and they go into a URL.
    fn api(&self, namespace: &str, run: &Subject) -> Option<(&'static RunKind, Api<Decoded<Run>>)> {
        let is_name = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
        };
        let kind = RunKind::find(&run.api_version, &run.kind)?;
        let (_, version) = run.api_version.split_once('/')?;
        let name = GroupVersionKind::gvk(kind.group, version, kind.name);
        let resource = ApiResource::from_gvk_with_plural(&name, kind.plural);
        ([namespace, version, &run.name].iter().all(is_name))
            .then(|| (kind, Api::namespaced_with(self.client.clone(), namespace, &resource)))
    }
}
