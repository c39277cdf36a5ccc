//! Gets and lists objects as slim types.

use std::sync::Arc;

use kube::{
    Api, Client, Resource,
    api::{ApiResource, ListParams},
    core::GroupVersionKind,
};

pub use super::decoded::Decoded;
use super::{
    server::{Deadline, Error, call_optional},
    stream::Collection,
};
use crate::model::{Decode, kinds::Kind};

/// What client-go asks for.
pub const PAGE_SIZE: u32 = 500;

/// Kubernetes' resource `K`, in one namespace or all, decoded as `T`.
pub fn api<K: Resource<DynamicType = ()>, T: Decode>(client: &Client, namespace: Option<&str>) -> Api<Decoded<T>> {
    scoped(client, namespace, &ApiResource::erase::<K>(&()))
}

/// The same, for a row of the table of kinds.
pub fn api_of<T: Decode>(client: &Client, kind: &Kind, namespace: Option<&str>) -> Api<Decoded<T>> {
    let name = GroupVersionKind::gvk(kind.group, kind.version, kind.name);
    scoped(client, namespace, &ApiResource::from_gvk_with_plural(&name, kind.plural))
}

fn scoped<T: Decode>(client: &Client, namespace: Option<&str>, resource: &ApiResource) -> Api<Decoded<T>> {
    match namespace {
        Some(namespace) => Api::namespaced_with(client.clone(), namespace, resource),
        None => Api::all_with(client.clone(), resource),
    }
}

pub async fn get<T: Decode>(api: &Api<Decoded<T>>, name: &str) -> Result<Option<Arc<T>>, Error> {
    call_optional(api.get(name)).await?.map(Decoded::required).transpose()
}

/// Passes each object that can be decoded to `each`, as it arrives.
pub async fn for_each<T: Decode>(
    api: &Api<Decoded<T>>,
    params: ListParams,
    mut each: impl FnMut(Arc<T>) + Send,
) -> Result<(), Error> {
    let mut take = |text: &str| {
        let (decoded, length) = Decoded::<T>::first(text)?;
        decoded.object.into_iter().for_each(&mut each);
        Ok(length)
    };
    Collection::of(api).list(params.limit(PAGE_SIZE), Deadline::USUAL, &mut take).await.map(drop)
}
