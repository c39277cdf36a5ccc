//! Tells one webhook of incidents.

use std::time::Instant;

use jiff::Timestamp;

use super::{
    Context,
    receiver::{Delivery, Receiver},
    record::Record,
};
use crate::{
    api::{Dropped, Impact},
    config::{Webhook, WebhookFormat, matches_any},
    engine::notify::{
        incidents::{Event, Incidents, News},
        pace::{Message, Pace},
    },
    view::{
        Inline,
        notification::{self, Named, Notice},
    },
};

/// A digest names every incident, and has the answer for this many.
const ANSWERED_IN_A_DIGEST: usize = 10;

pub(super) async fn run(mut context: Context, mut receiver: Receiver, key: String, webhook: Webhook) {
    let (mut record, mut pace) = (Record::<Incidents>::new(key), Pace::default());
    let covers = |namespace: &str| webhook.namespaces.is_empty() || matches_any(&webhook.namespaces, namespace);
    loop {
        let (standings, term) = context.next_standings().await;
        if !record.sync(&context.records, term).await {
            continue;
        }
        let forgotten = record.told.update(&standings, covers, Timestamp::now());
        (0..forgotten).for_each(|_| context.metrics.count_drop(Dropped::Notifications));
        let mut news = record.told.news();
        receiver.waiting.set(news.len() as i64);
        let Some(message) = pace.due(news.len(), Instant::now()).filter(|_| receiver.is_ready()) else { continue };
        if message == Message::Single {
            news.truncate(1);
        }

        let mut notices: Vec<_> = news.iter().map(|news| outline(&context, news)).collect();
        for notice in notices.iter_mut().take(ANSWERED_IN_A_DIGEST) {
            context.answers.fill(notice).await;
        }
        let body = match webhook.format {
            WebhookFormat::Json => notification::json(&notices, &context.config.notifications.labels),
            WebhookFormat::Slack => notification::slack(&notices, &context.config.notifications.labels),
        };
        if context.leadership.term() != Some(term) {
            continue;
        }
        match receiver.post(&body).await {
            Delivery::Accepted => pace.note_sent(message, Instant::now()),
            Delivery::Failed => continue,
            Delivery::GivenUp => context.metrics.count_drop(Dropped::Notifications),
        }
        let roots: Vec<_> = news.iter().map(|news| news.root.clone()).collect();
        roots.iter().for_each(|root| record.told.mark_told(root));
        record.sync(&context.records, term).await;
    }
}

fn outline(context: &Context, News { event, root, incident }: &News) -> Notice {
    Notice {
        event: event.into(),
        reason: incident.ending.filter(|_| *event == Event::Resolved).map(Into::into),
        is_run: incident.is_run,
        cause: Inline::new(&incident.cause),
        impact: Inline::new(incident.impact.as_ref().map_or("", Impact::as_str)),
        since: incident.since,
        victims: incident.victims.iter().map(|victim| Named::new(victim.parts())).collect(),
        ..context.answers.outline(&incident.shown, root, &incident.report)
    }
}
