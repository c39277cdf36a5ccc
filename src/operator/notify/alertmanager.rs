//! Keeps one Alertmanager's alerts up to date, as Prometheus would.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use serde_json::{Value, json};
use url::Url;

use super::{
    Context,
    receiver::{Delivery, Receiver},
    record::Record,
};
use crate::{
    api::{Dropped, Impact},
    engine::notify::{
        alerts::{Alert, Alerts, Identity, Push, SentAt},
        standings::{AlertName, Standings},
    },
    view::{
        Inline,
        notification::{Named, Notice},
    },
};

/// For each request, and so for each tick.
const BATCH: usize = 64;
/// An answer is read again until what is added after a report's first write has had time to come, and then seldom.
const YOUNG: Duration = Duration::from_secs(90);
const FRESH_FOR: Duration = Duration::from_secs(15 * 60);

pub fn endpoint(mut url: Url) -> Url {
    let base = url.path().trim_end_matches('/').trim_end_matches("/api/v2/alerts").to_owned();
    url.set_path(&format!("{base}/api/v2/alerts"));
    url
}

struct Answered {
    notice: Notice,
    first_read_at: Instant,
    read_at: Instant,
}

impl Answered {
    fn is_fresh(&self) -> bool {
        self.first_read_at.elapsed() >= YOUNG && self.read_at.elapsed() < FRESH_FOR
    }
}

pub(super) async fn run(mut context: Context, mut receiver: Receiver, key: String) {
    let (mut record, mut sent_at) = (Record::<Alerts>::new(key), SentAt::new());
    let mut answered: BTreeMap<Identity, Answered> = BTreeMap::new();
    loop {
        let (standings, term) = context.next_standings().await;
        // Alertmanager drops repeats by itself, so only a record that has not been read holds alerts back.
        if !record.sync(&context.records, term).await && !record.is_read_in(term) {
            continue;
        }
        let disabled = &context.config.notifications.alertmanager.disabled;
        let mut due = record.told.due(&standings, disabled, &mut sent_at, Timestamp::now());
        receiver.waiting.set(due.len() as i64);
        due.truncate(BATCH);
        answered.retain(|known, _| sent_at.contains_key(known) || due.iter().any(|it| it.alert.identity == *known));
        if due.is_empty() || !receiver.is_ready() {
            continue;
        }

        let mut alerts = Vec::new();
        for push in &due {
            let known = answer(&context, &push.alert, answered.remove(&push.alert.identity)).await;
            alerts.push(body(&context, &standings, push, known.notice.clone()));
            answered.insert(push.alert.identity.clone(), known);
        }
        if context.leadership.term() != Some(term) {
            continue;
        }
        match receiver.post(&Value::Array(alerts)).await {
            Delivery::Accepted => {}
            Delivery::Failed => continue,
            Delivery::GivenUp => context.metrics.count_drop(Dropped::Notifications),
        }
        due.into_iter().for_each(|push| record.told.mark_sent(push, &mut sent_at, Timestamp::now()));
        record.sync(&context.records, term).await;
    }
}

async fn answer(context: &Context, Alert { identity, report, .. }: &Alert, known: Option<Answered>) -> Answered {
    let known = known.filter(|known| *known.notice.report == **report && !known.notice.answer.summary.is_empty());
    let first_read_at = match known {
        Some(known) if known.is_fresh() => return known,
        known => known.map_or_else(Instant::now, |known| known.first_read_at),
    };
    let mut notice = Notice {
        is_run: identity.name == AlertName::RunFailed,
        cause: Inline::new(&identity.cause),
        impact: Inline::new(identity.impact.as_ref().map_or("", Impact::as_str)),
        ..context.answers.outline(&identity.workload, &identity.root, report)
    };
    context.answers.fill(&mut notice).await;
    Answered { notice, first_read_at, read_at: Instant::now() }
}

fn body(context: &Context, standings: &Standings, Push { alert, ending, ends_at }: &Push, mut notice: Notice) -> Value {
    let own = &alert.identity.workload;
    let victims = standings.foremost().filter(|other| other.root == *own && other.workload != *own);
    notice.victims = victims.map(|victim| Named::new(victim.workload.parts())).collect();
    let mut annotations = notice.annotations();
    annotations.extend(ending.map(|ending| ("ending", ending.to_owned())));
    let config = &context.config;
    let mut extra = config.notifications.labels.clone();
    extra.extend(config.notifications.alertmanager.labels.clone());
    json!({
        "labels": alert.identity.labels(&config.metrics.team_labels, &extra),
        "annotations": annotations,
        "startsAt": alert.starts_at,
        "endsAt": ends_at,
        "generatorURL": notice.link,
    })
}
