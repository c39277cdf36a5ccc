//! What can be left out to stay within a bound. In snake case, these are the `reason` of `coroner_dropped_total`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Dropped {
    /// 1,000 captures were running and 10,000 waiting, so a failure was counted without evidence.
    CapturesFull,
    /// 300 deleted Pods were awaiting their Jobs' verdicts, so a Job was reported without its Pod.
    DeletedJobPods,
    /// A namespace's FailureRules went over a limit, and are not used.
    FailureRules,
    /// 64 Pods were being read because of Events, so a further Event was not acted on.
    InspectionsFull,
    /// 10,000 failed Pods, or 4 MiB of their secrets, were waiting for late Events, so a report goes without those.
    LateEvents,
    /// A log that was to be read again was given up, after an hour or because 500 others were waiting.
    LogRereads,
    /// The reports waiting to be written held 20 MiB, so a log was cut to 2 KiB; or 32 MiB, so it was left out.
    LogText,
    /// A report goes without looked-up facts. It may have 100 lookups in 8 rounds, each of 2,000 objects, 16 MiB, and 4
    /// MiB a page.
    Lookups,
    /// A report that was edited by hand held values that make no sense, which were ignored.
    MalformedValues,
    /// A new report could not be stored, because its namespace is terminating.
    NamespaceGone,
    /// 5,000 faults or 20,000 stops of Pods that wait on their nodes were known, so a further Event was passed over.
    NodeClues,
    /// 5,000 failures had been put down to nodes, so a further one is not reported if it outlasts its node's trouble.
    NodeVictims,
    /// A receiver refused a message five times, or was down while more than 2,000 incidents ended.
    Notifications,
    /// The ends of 20,000 successful or 20,000 failed retries of workflow steps were known, so the older half was
    /// forgotten.
    OldAttempts,
    /// The recent Events, at most 16 for each object, came to about 6 MiB, so the older half was forgotten.
    OldEvents,
    /// The latest successes of 20,000 owners were known, so the older half was forgotten.
    OldSuccesses,
    /// A cap on reports was full of failures that matter more, so this one got no report.
    OlderThanAllUnderACap,
    /// 5,000 failures were remembered in case their reports are deleted or an ignore is lifted, so a further one is
    /// reported only when it next fails.
    OngoingFailures,
    /// 5,000 reports were waiting to be written, so a failure was left for the next start-up to find.
    QueueFull,
    /// The Pods of 5,000 controllers were being refused, so a further one was not reported.
    Refusals,
    /// 2,000 states of remediations were waiting for their reports, so a further one shows only in an Event and the
    /// metrics.
    RemediationMirrors,
    /// 1,000 Services were waiting to be checked, so an edit went unchecked.
    ServiceChecks,
    /// A report could not be written for the whole of `reports.retention`, and was given up.
    Unwritable,
    /// 20,000 Pods were waiting on their nodes, so a further one was not held against its node.
    WaitingPods,
    /// 16 whole logs were waiting on one report, so an older one was not archived.
    WholeLogs,
}
