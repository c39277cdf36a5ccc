//! What can be left out to stay within a bound. In snake case, these are the `reason` of `coroner_dropped_total`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Dropped {
    CapturesFull,
    DeletedJobPods,
    FailureRules,
    InspectionsFull,
    LateEvents,
    LogRereads,
    LogText,
    Lookups,
    MalformedValues,
    NamespaceGone,
    NodeClues,
    NodeVictims,
    Notifications,
    OldAttempts,
    OldEvents,
    OldSuccesses,
    OlderThanAllUnderACap,
    OngoingFailures,
    QueueFull,
    Refusals,
    RemediationMirrors,
    ServiceChecks,
    Unwritable,
    WaitingPods,
    WholeLogs,
}
