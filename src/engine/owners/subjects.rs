//! Objects, as reports name them.

use crate::{api::Subject, model::OwnerReference};

pub(super) fn subject(api_version: &str, kind: &str, name: &str, uid: &str) -> Subject {
    let uid = Some(uid.to_owned()).filter(|uid| !uid.is_empty());
    Subject { api_version: api_version.into(), kind: kind.into(), name: name.into(), uid }
}

pub(super) fn owner_subject(owner: &OwnerReference) -> Subject {
    subject(&owner.api_version, &owner.kind, &owner.name, &owner.uid)
}
