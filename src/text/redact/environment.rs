//! What a Pod's spec shows of its secrets. No Secret is read.

use std::{collections::HashSet, sync::LazyLock};

use k8s_openapi::api::core::v1 as core;
use memchr::memmem;

use super::{
    BuiltIn,
    generated::{ANNOUNCED, is_mixed_and_generated, looks_generated},
    keys::{self, Hint, Kind},
    known,
    scan::{before, from},
    spec,
};
use crate::{
    api::{Occurrence, Secrets},
    text::plain,
};

static SHAPES: LazyLock<Option<BuiltIn>> = LazyLock::new(|| BuiltIn::new().ok());

/// How runtimes begin and end their quotation of a program that they cannot start.
const QUOTATIONS: [(&str, &str); 4] =
    [("exec: \"", "\": "), ("exec: \\\"", "\\\": "), ("executable file `", "` "), ("exec container process `", "`")];

/// It has no `Debug`, and is held only while one failure's evidence comes in.
#[derive(Default)]
pub struct Environment {
    pub secrets: Secrets,
    /// The programs whose names the kubelet fills in from a Secret: what stands before and after that part.
    programs: Vec<(String, String)>,
}

impl Environment {
    pub fn of(spec: &core::PodSpec) -> Self {
        let containers = || spec.containers.iter().chain(spec.init_containers.iter().flatten());
        let names = object_names(spec, containers());
        let mut secrets = Secrets::default();
        for variable in containers().flat_map(|container| container.env.iter().flatten()) {
            let value = plain(variable.value.as_deref().unwrap_or_default());
            if holds_a_secret(&variable.name, &value) && !names.contains(&*value) {
                learn_as_printed(&mut secrets, &value);
            }
            // Such as the password in `DATABASE_URL`.
            let mut spans = Vec::new();
            SHAPES.iter().for_each(|shapes| shapes.find(&value, &mut spans));
            let parts = spans.into_iter().filter_map(|span| value.get(span)).filter(|part| !names.contains(part));
            parts.for_each(|part| learn_as_printed(&mut secrets, part));
        }
        Self { secrets, programs: containers().filter_map(program_from_a_secret).collect() }
    }

    /// Adds what was known of the same Pod before.
    pub fn absorb(&mut self, earlier: Self) {
        self.secrets.extend(&earlier.secrets);
        if self.programs.is_empty() {
            self.programs = earlier.programs;
        }
    }

    /// The memory that it holds.
    pub fn size(&self) -> usize {
        let programs = self.programs.iter().map(|(start, end)| start.len() + end.len());
        self.secrets.iter().map(str::len).chain(programs).map(|bytes| bytes + 48).sum()
    }

    pub fn mask_occurrence(&mut self, occurrence: &mut Occurrence) {
        spec::messages(occurrence).for_each(|(message, _)| self.mask(message));
        spec::commands(occurrence).into_iter().flatten().for_each(|argument| known::mask(argument, &self.secrets));
    }

    pub fn mask(&mut self, message: &mut String) {
        if self.programs.is_empty() && self.secrets.iter().next().is_none() {
            return;
        }
        *message = plain(message).into_owned();
        let mut spans = Vec::new();
        for filling in self.fillings(message) {
            known::learn(&mut self.secrets, &filling);
            // However short or common it is, it is a Secret's value.
            let places = memmem::find_iter(message.as_bytes(), &filling).map(|start| start..start + filling.len());
            spans.extend(places.filter(|place| filling.len() >= 4 || known::stands_alone(message, place)));
        }
        known::find(message, &self.secrets, &mut spans);
        known::replace(message, spans);
    }

    /// What a start error shows in the place of `$(VARIABLE)`, with Go's escapes and without.
    fn fillings(&self, message: &str) -> Vec<String> {
        let quoted = QUOTATIONS.iter().find_map(|(open, close)| {
            let rest = from(message, message.find(open)? + open.len());
            Some(before(rest, rest.find(close).unwrap_or(rest.len())))
        });
        let Some(quoted) = quoted.filter(|_| !self.programs.is_empty()) else { return Vec::new() };
        let unescaped = serde_json::from_str::<String>(&format!("\"{quoted}\"")).ok();
        let filling = |program: &str| {
            let inner = self.programs.iter().filter_map(|(start, end)| {
                let rest = program.strip_prefix(start)?;
                Some(rest.strip_suffix(end).unwrap_or(rest))
            });
            inner.max_by_key(|inner| inner.len()).filter(|inner| !is_reference(inner)).map(str::to_owned)
        };
        let is_ours = unescaped.as_deref().and_then(filling).is_some();
        let escaped = filling(quoted).or_else(|| is_ours.then(|| quoted.to_owned()));
        let mut fillings: Vec<_> = escaped.into_iter().chain(unescaped.as_deref().and_then(filling)).collect();
        fillings.retain(|filling| !filling.is_empty());
        fillings
    }
}

fn is_reference(text: &str) -> bool {
    text.strip_prefix("$(").and_then(|rest| rest.strip_suffix(')')).is_some_and(|name| !name.contains(')'))
}

fn holds_a_secret(name: &str, value: &str) -> bool {
    let is_location = value.contains("://") || (value.starts_with(['/', '.']) && !is_mixed_and_generated(value, 16));
    if is_location || is_reference(value) {
        return false;
    }
    match keys::kind(name) {
        Some(Kind::Password | Kind::Token) => true,
        _ => match keys::hint("", name) {
            Some(Hint::Password) => true,
            Some(_) => looks_generated(value, ANNOUNCED),
            None => false,
        },
    }
}

/// Programs print a value as it is, in an address, or in a quoted string.
fn learn_as_printed(secrets: &mut Secrets, value: &str) {
    known::learn(secrets, value);
    if secrets.contains(value) {
        let encoded: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        secrets.insert(&encoded.replace('+', "%20"));
        secrets.insert(&encoded);
        let quoted = serde_json::to_string(value).unwrap_or_default();
        secrets.insert(quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default());
    }
}

/// What the spec shows anyway, so that `TLS_SECRET=web-tls` does not hide which Secret is missing.
fn object_names<'a>(
    spec: &'a core::PodSpec,
    containers: impl Iterator<Item = &'a core::Container>,
) -> HashSet<&'a str> {
    let volumes = spec.volumes.iter().flatten();
    let mut names: HashSet<&str> =
        volumes.filter_map(|volume| volume.secret.as_ref()?.secret_name.as_deref()).collect();
    names.extend(spec.image_pull_secrets.iter().flatten().map(|secret| secret.name.as_str()));
    for container in containers {
        names.insert(&container.name);
        let keys = container.env.iter().flatten().filter_map(|it| it.value_from.as_ref()?.secret_key_ref.as_ref());
        names.extend(keys.map(|key| key.name.as_str()));
        names.extend(container.env_from.iter().flatten().filter_map(|it| Some(it.secret_ref.as_ref()?.name.as_str())));
    }
    names
}

fn references(text: &str) -> impl Iterator<Item = &str> {
    text.split("$(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
}

/// The runtime quotes only the program. That is the first argument when neither the spec nor the image has a command.
fn program_from_a_secret(container: &core::Container) -> Option<(String, String)> {
    let program = container.command.iter().chain(&container.args).flatten().next().filter(|it| it.contains("$("))?;
    let imports_a_secret = container.env_from.iter().flatten().any(|source| source.secret_ref.is_some());
    let (mut secret, mut open) = (HashSet::new(), HashSet::new());
    let is_secret = |name: &str, secret: &HashSet<&str>, open: &HashSet<&str>| {
        secret.contains(name) || (imports_a_secret && !open.contains(name))
    };
    // A variable may refer to those before it.
    for variable in container.env.iter().flatten() {
        let is_from_a_secret = variable.value_from.as_ref().is_some_and(|source| source.secret_key_ref.is_some())
            || references(variable.value.as_deref().unwrap_or_default()).any(|name| is_secret(name, &secret, &open));
        if is_from_a_secret { &mut secret } else { &mut open }.insert(variable.name.as_str());
    }
    if !references(program).any(|name| is_secret(name, &secret, &open)) {
        return None;
    }
    let (start, _) = program.split_once("$(")?;
    let (_, end) = program.rsplit_once("$(")?.1.split_once(')').unwrap_or_default();
    // The kubelet turns `$$` into `$`.
    Some((start.replace("$$", "$"), end.replace("$$", "$")))
}
