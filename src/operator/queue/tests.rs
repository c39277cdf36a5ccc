use serde_json::json;

use super::{
    pressure::{BACKLOG, WRITER_SILENCE},
    *,
};
use crate::engine::diagnose::Catalogue;
use crate::{
    api::{Log, Occurrence},
    engine::testing::{Scene, at, ended, replica, status, with},
    metrics::Registry,
    operator::summaries::Entry,
};

fn queue() -> Queue {
    let catalogue = Arc::new(Catalogue::new(&[]).unwrap());
    let queue = Queue::new(Arc::default(), catalogue, PipelineMetrics::new(&Registry::default()));
    queue.set_flush_mode(FlushMode::Normal);
    queue
}

/// A crash of a Pod of the StatefulSet `workload`.
fn crash(namespace: &str, workload: &str, restarts: u32) -> Failure {
    let owner = json!({"kind": "StatefulSet", "name": workload, "controller": true});
    let pod = replica("pod", status(restarts, ended(1, 0, 1), json!({})));
    let pod = with(pod, json!({"metadata": {"namespace": namespace, "ownerReferences": [owner]}}));
    let failure = Scene::new().apply(1, pod).failures().remove(0);
    Failure { restarts: crate::engine::detect::RestartRange { after: restarts, ..failure.restarts }, ..failure }
}

fn evidence(fingerprint: &str) -> Evidence {
    Evidence { occurrence: Occurrence { fingerprint: fingerprint.into(), ..Occurrence::default() }, whole_log: None }
}

fn nothing_stored() -> Summaries {
    Summaries::new(Arc::default(), "coroner".into())
}

fn holding(failure: &Failure) -> Summaries {
    let mut entry = Entry::default();
    entry.summary.last_seen = Some(failure.seen);
    entry.metadata.name = Some(failure.report.name.clone());
    entry.metadata.namespace = Some(failure.report.namespace.clone());
    let stored = nothing_stored();
    stored.insert(entry);
    stored
}

fn after(seconds: u64) -> Instant {
    Instant::now() + Duration::from_secs(seconds)
}

#[test]
fn a_count_waits_for_its_evidence() {
    let (queue, failure) = (queue(), crash("shop", "web", 0));
    queue.add_failure(&failure, true, None, at(1));
    assert!(queue.take_due(&nothing_stored(), 9, after(0)).is_empty());
    queue.add_evidence(&failure.report, evidence("a"));
    let due = queue.take_due(&nothing_stored(), 9, after(0));
    assert_eq!((due[0].1.draft.count_entries.len(), due[0].1.draft.occurrences.len()), (1, 1));
}

#[test]
fn a_repeat_is_held_back_and_a_new_cause_is_not() {
    let (queue, failure, start) = (queue(), crash("shop", "web", 20), Instant::now());
    for _ in 0..12 {
        queue.finish(&failure.report, Some(vec!["known".into()]), start);
    }
    queue.add_failure(&failure, true, None, at(1));
    queue.add_evidence(&failure.report, evidence("known"));
    assert!(queue.take_due(&holding(&failure), 9, start + Duration::from_secs(899)).is_empty());
    queue.add_evidence(&failure.report, evidence("new"));
    assert_eq!(queue.take_due(&holding(&failure), 9, start + Duration::from_secs(15)).len(), 1);
}

#[test]
fn repeats_that_are_held_back_keep_only_the_latest_log() {
    for (stored_fingerprint, kept) in [("known", vec![at(3)]), ("other", vec![at(1), at(3)])] {
        let (queue, failure) = (queue(), crash("shop", "web", 20));
        queue.finish(&failure.report, Some(vec![stored_fingerprint.into()]), after(0));
        for second in 1..=3 {
            let (id, log) = (second.to_string(), Some(Log::default()));
            let occurrence = Occurrence { id, at: at(second), log, ..evidence("known").occurrence };
            queue.add_evidence(&failure.report, Evidence { occurrence, whole_log: None });
        }
        let (_, batch) = queue.take_due(&holding(&failure), 9, after(900)).remove(0);
        assert_eq!(batch.draft.occurrences.iter().map(|it| it.at).collect::<Vec<_>>(), kept);
    }
}

#[test]
fn a_failed_batch_is_retried_as_it_was_before_anything_newer() {
    let (queue, failure, none) = (queue(), crash("shop", "web", 0), nothing_stored());
    queue.add_failure(&failure, false, None, at(1));
    let (id, batch) = queue.take_due(&none, 9, after(0)).remove(0);
    let token = batch.token.clone();
    queue.add_failure(&crash("shop", "web", 1), false, None, at(2));
    queue.retry(&id, batch, Duration::from_secs(600), after(0));
    assert!(queue.take_due(&none, 9, after(0)).is_empty());

    let (_, again) = queue.take_due(&none, 9, after(600)).remove(0);
    assert_eq!((&again.token, again.draft.count_entries.len()), (&token, 1));
    queue.finish(&id, None, after(600));
    assert_ne!(queue.take_due(&none, 9, after(600))[0].1.token, token);
}

#[test]
fn a_flood_in_one_namespace_does_not_delay_another() {
    let queue = queue();
    for workload in 0..50 {
        queue.add_failure(&crash("noisy", &workload.to_string(), 0), false, None, at(1));
    }
    queue.add_failure(&crash("quiet", "web", 0), false, None, at(1));
    assert!(queue.take_due(&nothing_stored(), 2, after(0)).iter().any(|(id, _)| id.namespace == "quiet"));
}

#[test]
fn a_failure_after_a_burst_across_namespaces_is_not_last_and_the_first_is_not_starved() {
    let queue = queue();
    for namespace in 100..150 {
        queue.add_failure(&crash(&namespace.to_string(), "web", 0), false, None, at(1));
    }
    let taken = [(); 4].map(|()| queue.take_due(&nothing_stored(), 1, after(0)).remove(0).0.namespace);
    assert_eq!(taken, ["100", "149", "101", "148"]);
}

#[test]
fn updates_leave_room_for_a_new_report() {
    let (queue, stored) = (queue(), nothing_stored());
    for workload in 0..50 {
        let failure = crash("a", &workload.to_string(), 0);
        stored.insert(Entry::clone(&holding(&failure).get(&failure.report).unwrap()));
        queue.add_failure(&failure, false, None, at(1));
    }
    assert_eq!(queue.take_due(&stored, 16, after(0)).len(), UPDATES_AT_ONCE);
    let new = crash("a", "new", 0);
    queue.add_failure(&new, false, None, at(1));
    assert_eq!(queue.take_due(&stored, 6, after(0)).into_iter().map(|(id, _)| id).collect::<Vec<_>>(), [new.report]);
}

#[test]
fn a_standby_lets_go_only_of_what_a_living_leader_has_stored() {
    let (queue, failure) = (queue(), crash("shop", "web", 0));
    queue.add_failure(&failure, false, None, at(1));
    queue.tidy(&holding(&failure), false, Some(after(0)), after(5000));
    queue.tidy(&nothing_stored(), false, Some(after(300)), after(300));
    assert!(!queue.is_empty());
    queue.tidy(&holding(&failure), false, Some(after(300)), after(300));
    assert!(queue.is_empty());
}

#[test]
fn deferred_captures_wait_only_for_a_writer_that_is_working_through_a_backlog() {
    let (queue, none, start) = (queue(), nothing_stored(), Instant::now());
    for workload in 0..BACKLOG * 2 {
        queue.add_failure(&crash("shop", &workload.to_string(), 0), false, None, at(1));
    }
    assert!(!queue.is_backed_up(start), "a standby takes nothing");
    let mut taken = queue.take_due(&none, 1, start);
    assert!(queue.is_backed_up(start));
    assert!(!queue.is_backed_up(start + WRITER_SILENCE));

    taken.extend(queue.take_due(&none, usize::MAX, start));
    for (id, batch) in taken {
        queue.retry(&id, batch, Duration::ZERO, start);
    }
    queue.take_due(&none, 1, start);
    assert!(!queue.is_backed_up(start), "refused reports hold nothing up");
}
