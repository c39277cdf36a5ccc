//! When a webhook's news is sent, and whether as one message each or as a digest.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// News waits until none has been added for this long, so that a storm is seen to be one.
const SETTLE: Duration = Duration::from_millis(1500);
const LONGEST_GATHERING: Duration = Duration::from_secs(4);
/// Past this many incidents in a minute, those that wait together go together.
const MOST_APART: usize = 5;
const MOST_IN_A_MINUTE: usize = 10;
const MINUTE: Duration = Duration::from_secs(60);
const AFTER_A_DIGEST: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    /// On the most pressing incident.
    Single,
    /// On all of them.
    Digest,
}

#[derive(Default)]
pub struct Pace {
    waiting: usize,
    /// When the news that is waiting began to gather, and when it last grew.
    gathering: Option<(Instant, Instant)>,
    /// The last minute's messages, and how many incidents each told of.
    sent: VecDeque<(Instant, usize)>,
    quiet_until: Option<Instant>,
}

impl Pace {
    /// What to send, given how many incidents have news.
    pub fn due(&mut self, waiting: usize, now: Instant) -> Option<Message> {
        self.gathering = match self.gathering {
            _ if waiting == 0 => None,
            None => Some((now, now)),
            Some((began, _)) if waiting > self.waiting => Some((began, now)),
            unchanged => unchanged,
        };
        self.waiting = waiting;
        self.sent.retain(|(at, _)| now.duration_since(*at) < MINUTE);
        let (began, grew) = self.gathering?;
        let has_gathered = now.duration_since(grew) >= SETTLE || now.duration_since(began) >= LONGEST_GATHERING;
        let may_speak = self.sent.len() < MOST_IN_A_MINUTE && self.quiet_until.is_none_or(|until| now >= until);
        let told: usize = self.sent.iter().map(|(_, count)| count).sum();
        let is_storm = waiting > 1 && told + waiting > MOST_APART;
        (has_gathered && may_speak).then_some(if is_storm { Message::Digest } else { Message::Single })
    }

    pub fn note_sent(&mut self, message: Message, now: Instant) {
        let count = if message == Message::Digest { self.waiting } else { 1 };
        // One small digest may be the end of it, and must not hold up the next failure.
        let storm_goes_on = count > MOST_APART || (count > 1 && self.sent.iter().any(|(_, earlier)| *earlier > 1));
        self.sent.push_back((now, count));
        self.waiting = self.waiting.saturating_sub(count);
        self.gathering = self.gathering.filter(|_| self.waiting > 0);
        self.quiet_until = storm_goes_on.then(|| now + AFTER_A_DIGEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second at which each message goes, and how many failures it tells of, when they come at these seconds.
    fn play(arrivals: &[f64]) -> Vec<(f64, usize)> {
        let (start, mut pace, mut told, mut sent) = (Instant::now(), Pace::default(), 0, Vec::new());
        for second in (0..2000).map(|tick| f64::from(tick) / 2.0) {
            let (now, waiting) =
                (start + Duration::from_secs_f64(second), arrivals.partition_point(|at| *at <= second));
            if let Some(message) = pace.due(waiting - told, now) {
                let count = if message == Message::Digest { waiting - told } else { 1 };
                pace.note_sent(message, now);
                told += count;
                sent.push((second, count));
            }
        }
        assert_eq!(told, arrivals.len());
        sent
    }

    fn spread(count: u32, seconds: f64) -> Vec<f64> {
        (0..count).map(|number| f64::from(number) * seconds / f64::from(count)).collect()
    }

    #[test]
    fn a_few_failures_get_a_message_each_within_seconds() {
        assert_eq!(play(&[0.0, 20.0]), [(1.5, 1), (21.5, 1)]);
        assert_eq!(play(&spread(5, 5.0)), [(4.0, 1), (4.5, 1), (5.0, 1), (5.5, 1), (6.0, 1)]);
    }

    #[test]
    fn a_storm_becomes_digests_however_fast_it_comes() {
        assert_eq!(play(&spread(200, 2.0)), [(3.5, 200)]);
        assert_eq!(play(&spread(200, 60.0)).len(), 3);
        assert!(play(&spread(200, 600.0)).len() <= 30);
    }

    #[test]
    fn a_storm_that_comes_a_few_at_a_time_becomes_digests_from_its_second_wave() {
        let waves = [0.0, 5.0, 10.0, 15.0, 20.0].map(|second| [second; 4]).concat();
        assert_eq!(play(&waves), [(1.5, 1), (2.0, 1), (2.5, 1), (3.0, 1), (6.5, 4), (11.5, 4), (41.5, 8)]);
    }

    #[test]
    fn a_lone_failure_waits_for_no_digest() {
        let lone = spread(10, 50.0);
        assert_eq!(play(&lone), lone.iter().map(|second| (second + 1.5, 1)).collect::<Vec<_>>());
        assert_eq!(play(&[0.0, 0.0, 0.0, 0.0, 5.0, 5.0, 10.0])[4..], [(6.5, 2), (11.5, 1)]);
    }
}
