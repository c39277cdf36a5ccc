//! Cron expressions as Kubernetes reads them, which is with robfig/cron. Croner evaluates them, once the few places
//! where the two differ have been rewritten.

use std::cmp::Ordering;

use croner::{CivilDateTime, Cron, CronDateTime, CronError, Resolution, Weekday};
use jiff::{SignedDuration, civil::DateTime};

/// They bound the search for a date that never comes, such as 31 February.
const YEARS: &str = "2000-2100";

pub struct Pattern(Cron);

impl Pattern {
    pub fn parse(schedule: &str) -> Option<Self> {
        let schedule = match schedule.trim() {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            fields => fields,
        };
        let [minute, hour, day, month, weekday] = schedule.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let fields = [(minute, 0, 59), (hour, 0, 23), (day, 1, 31), (month, 1, 12), (weekday, 0, 6)];
        let fields = fields.map(|(field, lowest, highest)| explicit(field, lowest, highest)).join(" ");
        format!("0 {fields} {YEARS}").parse().ok().map(Self)
    }

    pub fn matches(&self, time: DateTime) -> bool {
        self.0.is_time_matching(&WallClock(time)).unwrap_or(false)
    }

    pub fn next(&self, after: DateTime) -> Option<DateTime> {
        self.0.find_next_occurrence(&WallClock(after), false).ok().map(|time| time.0)
    }
}

/// Spells out each step's range. A day must fit both day fields if either is a star and else only one of them, and a
/// field is a star if any of its items is `*` or `?` with no step above 1.
fn explicit(field: &str, lowest: u8, highest: u8) -> String {
    let mut items = Vec::new();
    for item in field.split(',').filter(|item| !item.is_empty()) {
        let (range, step) = item.split_once('/').map_or((item, None), |(range, step)| (range, Some(step)));
        let is_all = matches!(range.split('-').next(), Some("*" | "?"));
        items.push(match step {
            _ if is_all && step.is_none_or(|step| step.parse() == Ok(1)) => return "*".into(),
            Some(step) if is_all => format!("{lowest}-{highest}/{step}"),
            Some(step) if !range.contains('-') => format!("{range}-{highest}/{step}"),
            _ => item.to_owned(),
        });
    }
    items.join(",")
}

/// Croner's own adapter is for another major version of jiff than the Kubernetes crates use.
#[derive(Clone)]
struct WallClock(DateTime);

impl CronDateTime for WallClock {
    fn to_civil(&self) -> CivilDateTime {
        let time = self.0;
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| part as u32);
        CivilDateTime::from_ymd_hms_opt(time.year().into(), month, day, hour, minute, second)
            .unwrap_or_else(|| Self(DateTime::constant(9999, 1, 1, 0, 0, 0, 0)).to_civil())
    }

    fn civil_weekday(&self) -> Weekday {
        Weekday::from_days_from_sunday(self.0.weekday().to_sunday_zero_offset() as u32)
    }

    fn resolve_civil(&self, civil: CivilDateTime) -> Result<Resolution<Self>, CronError> {
        let [month, day, hour, minute, second] =
            [civil.month(), civil.day(), civil.hour(), civil.minute(), civil.second()].map(|part| part as i8);
        let time = DateTime::new(civil.year() as i16, month, day, hour, minute, second, 0);
        time.map(|time| Resolution::Single(Self(time))).map_err(|_| CronError::InvalidDate)
    }

    fn checked_add_seconds(&self, seconds: i64) -> Option<Self> {
        self.0.checked_add(SignedDuration::from_secs(seconds)).ok().map(Self)
    }

    fn cmp_instant(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}
