//! Walks through a list a page at a time.

use std::fmt::Debug;

use kube::{Api, api::ListParams, core::ListMeta};
use serde::{Deserialize, de::DeserializeOwned};

use super::server::{Deadline, Error};

/// Passes each page's items to `each`. The deadline is for one page.
pub async fn for_each_page<K: Clone + Debug + DeserializeOwned>(
    api: &Api<K>,
    params: ListParams,
    page_size: u32,
    deadline: Deadline,
    mut each: impl FnMut(Vec<K>),
) -> Result<(), Error> {
    let mut pages = Pages::new(params, page_size);
    while let Some(params) = pages.wanted() {
        let list = deadline.call(api.list(params)).await?;
        each(pages.turn(Page { metadata: list.metadata, items: Some(list.items) }));
    }
    Ok(())
}

/// What `keep` makes of every item. An item that it refuses fails the whole list.
pub async fn collect<K: Clone + Debug + DeserializeOwned, T>(
    api: &Api<K>,
    params: ListParams,
    page_size: u32,
    deadline: Deadline,
    keep: impl Fn(K) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut kept = Vec::new();
    for_each_page(api, params, page_size, deadline, |page| kept.extend(page.into_iter().map(&keep))).await?;
    kept.into_iter().collect()
}

#[derive(Deserialize)]
pub struct Page<T> {
    #[serde(default)]
    pub metadata: ListMeta,
    pub items: Option<Vec<T>>,
}

pub struct Pages(Option<ListParams>);

impl Pages {
    pub fn new(params: ListParams, size: u32) -> Self {
        Self(Some(params.limit(size)))
    }

    /// What to ask for next, if the list goes on.
    pub fn wanted(&self) -> Option<&ListParams> {
        self.0.as_ref()
    }

    /// Moves past the page, and gives its items.
    pub fn turn<T>(&mut self, page: Page<T>) -> Vec<T> {
        let token = page.metadata.continue_.filter(|token| !token.is_empty());
        self.0 = self.0.take().zip(token).map(|(params, token)| params.continue_token(&token));
        page.items.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keeps_the_selector_and_goes_on_past_an_empty_page_until_there_is_no_token() {
        let mut pages = Pages::new(ListParams::default().labels("app=web"), 2);
        let page = |token, items| serde_json::from_value(json!({"metadata": {"continue": token}, "items": items}));
        assert_eq!(pages.turn::<u8>(page("next", json!(null)).unwrap()), [0; 0]);
        assert_eq!(pages.wanted(), Some(&ListParams::default().labels("app=web").limit(2).continue_token("next")));
        assert_eq!(pages.turn::<u8>(page("", json!([1, 2])).unwrap()), [1, 2]);
        assert_eq!(pages.wanted(), None);
    }
}
