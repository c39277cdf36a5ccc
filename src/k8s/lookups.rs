//! Fetches what enrichment asks for, within bounds on the rate and on the size of an answer.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use futures::AsyncReadExt;
use kube::{
    Client,
    api::{ApiResource, DynamicObject, GetParams, GroupVersionKind, ListParams},
    core::{Request, Resource},
};
use parking_lot::Mutex;
use serde_json::value::RawValue;
use tokio::sync::OnceCell;

use super::{
    paging::{Page, Pages},
    server::{Deadline, Error, RateLimit},
};
use crate::model::lookup::{self, MAX_LISTED, Outcome, Want};

const PAGE_SIZE: u32 = 50;
const MAX_PAGE_BYTES: u64 = 4 << 20;
/// A model that keeps a whole template is nearly as large as its JSON.
const MAX_LIST_BYTES: usize = 16 << 20;
/// Long enough for the reports of one outage to share an answer.
const FRESH_FOR: Duration = Duration::from_secs(4);
const MAX_CACHED_ANSWERS: usize = 512;
const MAX_CACHED_OBJECTS: usize = 2 * MAX_LISTED;
const MAX_CACHED_BYTES: usize = MAX_LIST_BYTES;
/// A permission that is granted later is noticed within this time.
const REFUSED_FOR: Duration = Duration::from_secs(60);
const MAX_REFUSALS: usize = 2000;

/// Why an answer is [`Outcome::Unavailable`].
pub enum Lack {
    /// Told once for each kind, as a sentence.
    Permission(String),
    Room,
}

/// An answer, and the size of the JSON that it was decoded from.
type Weighed = (Outcome, usize);
type Shared = Arc<OnceCell<Weighed>>;

pub struct LookupReader {
    client: Client,
    deadline: Deadline,
    limit: RateLimit,
    reads_secrets: bool,
    cache: Mutex<HashMap<Want, (Instant, Shared)>>,
    refused: Mutex<HashMap<(&'static str, Option<String>), Instant>>,
    complained_of: Mutex<HashSet<&'static str>>,
}

impl LookupReader {
    pub fn new(client: Client, deadline: Deadline, requests_per_second: u32, reads_secrets: bool) -> Self {
        Self {
            client,
            deadline,
            limit: RateLimit::per_second(requests_per_second),
            reads_secrets,
            cache: Mutex::default(),
            refused: Mutex::default(),
            complained_of: Mutex::default(),
        }
    }

    /// Gives an error only where another try may do better. Those who want the same at once share one request.
    pub async fn read(&self, want: &Want, lacks: impl Fn(Lack)) -> Result<Outcome, Error> {
        let place = (want.kind.name, want.selection.namespace.clone());
        if (*want.kind == lookup::SECRETS && !self.reads_secrets) || self.refused.lock().contains_key(&place) {
            return Ok(Outcome::Unavailable);
        }
        let fetch = async || match self.fetch(want).await {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) => {
                lacks(Lack::Room);
                Ok((Outcome::Unavailable, 0))
            }
            Err(Error::Refused { code: 403, .. }) => {
                self.note_refusal(want, &lacks);
                Ok((Outcome::Unavailable, 0))
            }
            // An older API server lacks the kind, or the field selector.
            Err(Error::Refused { code: 400 | 404, .. } | Error::Undecodable) => Ok((Outcome::Unavailable, 0)),
            Err(error) => Err(error),
        };
        self.shared(want).get_or_try_init(fetch).await.map(|(outcome, _)| outcome.clone())
    }

    /// Forgets what is no longer fresh. Call it now and then, so that an idle reader holds nothing.
    pub fn tidy(&self) {
        self.cache.lock().retain(|_, (at, _)| at.elapsed() < FRESH_FOR);
        self.refused.lock().retain(|_, at| at.elapsed() < REFUSED_FOR);
    }

    fn shared(&self, want: &Want) -> Shared {
        self.tidy();
        let mut cache = self.cache.lock();
        if let Some((_, shared)) = cache.get(want) {
            return shared.clone();
        }
        let (objects, bytes) = cache.values().fold((0, 0), |(objects, bytes), (_, shared)| match shared.get() {
            Some((Outcome::Objects(all), size)) => (objects + all.len(), bytes + size),
            _ => (objects, bytes),
        });
        if cache.len() >= MAX_CACHED_ANSWERS || objects >= MAX_CACHED_OBJECTS || bytes >= MAX_CACHED_BYTES {
            cache.clear();
        }
        cache.entry(want.clone()).or_insert((Instant::now(), Shared::default())).1.clone()
    }

    fn note_refusal(&self, want: &Want, lacks: impl Fn(Lack)) {
        let (kind, namespace) = (want.kind, &want.selection.namespace);
        let mut refused = self.refused.lock();
        if refused.len() < MAX_REFUSALS {
            refused.insert((kind.name, namespace.clone()), Instant::now());
        }
        if self.complained_of.lock().insert(kind.name) {
            let verb = if is_a_get(want) { "get" } else { "list" };
            let place = namespace.as_ref().map_or("in the cluster".into(), |name| format!("in namespace {name}"));
            lacks(Lack::Permission(format!(
                "permission to {verb} {} {place} is missing, so reports go without what they would show",
                kind.plural
            )));
        }
    }

    /// Gives nothing for an answer that is too large.
    async fn fetch(&self, want: &Want) -> Result<Option<Weighed>, Error> {
        let kind = want.kind;
        let name = GroupVersionKind::gvk(kind.group, kind.version, kind.name);
        let resource = ApiResource::from_gvk_with_plural(&name, kind.plural);
        let path = Request::new(DynamicObject::url_path(&resource, want.selection.namespace.as_deref()));
        let is_metadata_only = lookup::is_metadata_only(kind.name);
        let decode = |json: &str| want.decode(json).ok_or(Error::Undecodable);

        if let Some(name) = want.selection.name.as_ref().filter(|_| is_a_get(want)) {
            let get = if is_metadata_only { Request::get_metadata } else { Request::get };
            return match self.text(get(&path, name, &GetParams::default())).await {
                Err(error) if error.is_not_found() => Ok(Some((Outcome::Objects([].into()), 0))),
                text => text?.map(|json| Ok((Outcome::Objects([decode(&json)?].into()), json.len()))).transpose(),
            };
        }
        let list = if is_metadata_only { Request::list_metadata } else { Request::list };
        let (mut pages, mut objects, mut bytes) = (Pages::new(list_params(want), PAGE_SIZE), Vec::new(), 0);
        while let Some(mut params) = pages.wanted().cloned() {
            // Few objects match a field, and the API server's cache finds them without reading all from etcd.
            if !want.selection.fields.is_empty() && params.continue_token.is_none() {
                params = ListParams { limit: None, ..params }.match_any();
            }
            let Some(text) = self.text(list(&path, &params)).await? else { return Ok(None) };
            let page: Page<&RawValue> = serde_json::from_str(&text).map_err(|_| Error::Undecodable)?;
            let remaining = usize::try_from(page.metadata.remaining_item_count.unwrap_or(0)).unwrap_or(0);
            let items = pages.turn(page);
            bytes += text.len();
            if objects.len() + items.len() + remaining > MAX_LISTED || bytes > MAX_LIST_BYTES {
                return Ok(None);
            }
            for item in items {
                objects.push(decode(item.get())?);
            }
        }
        Ok(Some((Outcome::Objects(objects.into()), bytes)))
    }

    async fn text(
        &self,
        request: Result<http::Request<Vec<u8>>, kube::core::request::Error>,
    ) -> Result<Option<String>, Error> {
        self.limit.admit().await;
        let read = async {
            let body = self.client.request_stream(request.map_err(kube::Error::BuildRequest)?).await?;
            let (mut body, mut bytes) = (std::pin::pin!(body.take(MAX_PAGE_BYTES)), Vec::new());
            body.read_to_end(&mut bytes).await.map_err(kube::Error::ReadEvents)?;
            if bytes.len() as u64 >= MAX_PAGE_BYTES {
                return Ok(None);
            }
            String::from_utf8(bytes).map(Some).map_err(kube::Error::FromUtf8)
        };
        self.deadline.call(read).await
    }
}

fn is_a_get(want: &Want) -> bool {
    want.selection.name.is_some() && want.kind.verbs.contains(&"get")
}

fn list_params(want: &Want) -> ListParams {
    let selection = &want.selection;
    if let Some(name) = &selection.name {
        return ListParams::default().fields(&format!("metadata.name={name}"));
    }
    let joined = |terms: Vec<String>| Some(terms.join(",")).filter(|selector| !selector.is_empty());
    ListParams {
        label_selector: joined(selection.labels.iter().map(|(key, value)| format!("{key}={value}")).collect()),
        field_selector: joined(selection.fields.iter().map(|(path, value)| format!("{path}={value}")).collect()),
        ..ListParams::default()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use serde::de::IgnoredAny;
    use serde_json::{Value, json};

    use super::*;
    use crate::model::{kinds, lookup::Selection};

    /// A reader whose every request gets this page, and the count of its requests.
    fn reader(page: &Value) -> (LookupReader, Arc<AtomicUsize>) {
        let (body, requests) = (page.to_string(), Arc::new(AtomicUsize::new(0)));
        let counted = requests.clone();
        let router = axum::Router::new().fallback(move || {
            counted.fetch_add(1, Relaxed);
            std::future::ready(body.clone())
        });
        (LookupReader::new(Client::new(router, "default"), Deadline::USUAL, 1000, false), requests)
    }

    fn pods(namespace: usize) -> Want {
        Want::new::<IgnoredAny>(&kinds::PODS, Selection::within(&format!("team-{namespace}")))
    }

    #[tokio::test]
    async fn enrichments_share_one_request_and_make_none_for_a_secret() {
        let (reader, requests) = reader(&json!({"items": [{}, {}]}));
        let want = pods(0);
        for outcome in <[_; 2]>::from(tokio::join!(reader.read(&want, drop), reader.read(&want, drop))) {
            assert!(matches!(outcome, Ok(Outcome::Objects(all)) if all.len() == 2));
        }
        let secrets = Want::new::<IgnoredAny>(&lookup::SECRETS, Selection::within("shop"));
        assert!(matches!(reader.read(&secrets, drop).await, Ok(Outcome::Unavailable)));
        assert_eq!(requests.load(Relaxed), 1);
    }

    #[tokio::test]
    async fn enrichment_goes_without_a_list_that_is_too_long_or_too_large() {
        for (page, expected) in [
            (json!({"metadata": {"continue": "x", "remainingItemCount": MAX_LISTED}, "items": [{}]}), 1),
            (json!({"items": ["x".repeat(4 << 20)]}), 1),
            (json!({"metadata": {"continue": "x"}, "items": ["x".repeat(3 << 20)]}), 6),
        ] {
            let ((reader, requests), told) = (reader(&page), AtomicUsize::new(0));
            let lacks = |lack| {
                told.fetch_add(usize::from(matches!(lack, Lack::Room)), Relaxed);
            };
            assert!(matches!(reader.read(&pods(0), lacks).await, Ok(Outcome::Unavailable)));
            assert_eq!((requests.load(Relaxed), told.load(Relaxed)), (expected, 1));
        }
    }

    #[tokio::test]
    async fn the_cache_for_enrichment_is_bounded_in_answers_objects_and_bytes() {
        for (objects, bytes, most) in [(0, 0, MAX_CACHED_ANSWERS), (MAX_LISTED, 0, 2), (1, MAX_CACHED_BYTES / 4, 4)] {
            let (reader, _) = reader(&Value::Null);
            let answer = Outcome::Objects(vec![Arc::new(()) as lookup::Object; objects].into());
            for namespace in 0..=most {
                assert!(reader.shared(&pods(namespace)).set((answer.clone(), bytes)).is_ok());
                assert!((1..=most).contains(&reader.cache.lock().len()));
            }
        }
    }
}
