//! Lists and watches, decoded as their bytes arrive.
//!
//! kube's watcher holds a page three times over, and can only keep one bad object from failing its page by scanning
//! every object twice. Here an object is scanned once, and a list holds little more than one object at a time.

mod line;
pub mod page;

use std::{io, pin::pin, time::Duration};

use futures::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use kube::{
    Api, Client,
    api::{ListParams, WatchParams},
    core::{ListMeta, Request},
};
use tokio::{task::consume_budget, time::timeout};

use self::{line::Line, page::Page};
use super::{
    decoded::{Decoded, identity},
    server::{Deadline, Error},
};
use crate::model::Decode;

/// Ten times what the API server accepts in a request, since JSON is larger than what it stores.
const MAX_OBJECT_BYTES: usize = 32 << 20;
/// A watch keeps this much room for its next event.
const USUAL_EVENT_BYTES: usize = 64 << 10;

/// Decodes the object that the text begins with, and gives its length.
pub type TakeItem<'a> = &'a mut (dyn FnMut(&str) -> serde_json::Result<usize> + Send);

/// Decodes the object that the text begins with, which a watch says is there or gone, and gives its version.
pub type TakeEvent<'a> = &'a mut (dyn FnMut(&str, Fate) -> serde_json::Result<Option<String>> + Send);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Applied,
    Deleted,
}

/// The objects of one kind, in one namespace or all.
pub struct Collection {
    client: Client,
    request: Request,
    is_metadata_only: bool,
}

impl Collection {
    pub fn of<T: Decode>(api: &Api<Decoded<T>>) -> Self {
        let (client, request) = (api.clone().into_client(), Request::new(api.resource_url()));
        Self { client, request, is_metadata_only: T::METADATA_ONLY }
    }

    /// Reads every page, and gives the version to watch from. The deadline is for one page.
    pub async fn list(&self, mut params: ListParams, deadline: Deadline, take: TakeItem<'_>) -> Result<String, Error> {
        loop {
            let page = timeout(deadline.0, self.page(&params, take)).await.map_err(|_| Error::TimedOut)??;
            params.continue_token = page.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(page.resource_version.unwrap_or_default());
            }
        }
    }

    async fn page(&self, params: &ListParams, take: TakeItem<'_>) -> Result<ListMeta, Error> {
        let request =
            if self.is_metadata_only { self.request.list_metadata(params) } else { self.request.list(params) };
        let mut body = pin!(self.client.request_stream(request.map_err(kube::Error::BuildRequest)?).await?);
        let mut page = Page::default();
        loop {
            let bytes = body.fill_buf().await.map_err(cut_off)?;
            if bytes.is_empty() {
                return page.finish(take);
            }
            let taken = page.push(bytes, take)?;
            body.consume_unpin(taken);
            // Nothing above waits while a page lasts, and captures must not queue behind it.
            consume_budget().await;
        }
    }

    /// Follows one watch until it ends, or says nothing for `silence`. `version` is kept at where to resume from.
    pub async fn watch(
        &self,
        params: &WatchParams,
        version: &mut String,
        silence: Duration,
        take: TakeEvent<'_>,
    ) -> Result<(), Error> {
        let request = match self.is_metadata_only {
            true => self.request.watch_metadata(params, version),
            false => self.request.watch(params, version),
        };
        let mut body = pin!(self.client.request_stream(request.map_err(kube::Error::BuildRequest)?).await?);
        let mut bytes = Vec::new();
        while let Ok(read) = timeout(silence, read_line(&mut body, &mut bytes)).await {
            match read {
                Ok(()) if bytes.is_empty() => break,
                Ok(()) => {}
                Err(error) if matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::TimedOut) => break,
                Err(error) => return Err(cut_off(error)),
            }
            match take_line(&bytes, take) {
                Ok(reached) => reached.filter(|it| !it.is_empty()).into_iter().for_each(|it| *version = it),
                // The watch ended in the middle of an event, which the next will send again.
                Err(Error::Undecodable) if !bytes.ends_with(b"\n") && bytes.len() < MAX_OBJECT_BYTES => break,
                Err(error) => return Err(error),
            }
            consume_budget().await;
        }
        Ok(())
    }
}

async fn read_line(body: &mut (impl AsyncBufRead + Unpin), bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.clear();
    bytes.shrink_to(USUAL_EVENT_BYTES);
    body.take(MAX_OBJECT_BYTES as u64).read_until(b'\n', bytes).await.map(drop)
}

/// Acts on one event of a watch, and gives the version that it reaches.
fn take_line(bytes: &[u8], take: TakeEvent<'_>) -> Result<Option<String>, Error> {
    let text = str::from_utf8(bytes).map_err(|_| Error::Undecodable)?;
    match Line::of(text).map_err(|_| Error::Undecodable)? {
        Line::Object(fate, object) => take(object, fate).map_err(|_| Error::Undecodable),
        Line::Bookmark(object) => Ok(identity(object).resource_version),
        Line::Error(status) => Err((*status).into()),
        Line::Other => Ok(None),
    }
}

fn cut_off(error: io::Error) -> Error {
    Error::Unreachable(error.to_string())
}
