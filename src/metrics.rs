//! Prometheus instruments. No label holds a Pod's name, a run's name or log text.

pub mod pipeline;

use prometheus::{Histogram, HistogramOpts, IntCounterVec, IntGaugeVec, Opts, core::Collector};

/// Where each module registers its own instruments. Names are given without the `coroner_` prefix.
#[derive(Clone, Default)]
pub struct Registry(prometheus::Registry);

// Names and labels are constants, so a failure here is a bug that any test of the module shows.
#[expect(clippy::expect_used, reason = "not reachable from outside input")]
impl Registry {
    pub fn counters(&self, name: &str, help: &str, labels: &[&str]) -> IntCounterVec {
        self.add(IntCounterVec::new(options(name, help), labels).expect("the counter is well named"))
    }

    pub fn gauges(&self, name: &str, help: &str, labels: &[&str]) -> IntGaugeVec {
        self.add(IntGaugeVec::new(options(name, help), labels).expect("the gauge is well named"))
    }

    pub fn counter(&self, name: &str, help: &str) -> prometheus::IntCounter {
        self.counters(name, help, &[]).with_label_values::<&str>(&[])
    }

    pub fn gauge(&self, name: &str, help: &str) -> prometheus::IntGauge {
        self.gauges(name, help, &[]).with_label_values::<&str>(&[])
    }

    pub fn histogram(&self, name: &str, help: &str, buckets: &[f64]) -> Histogram {
        let options = HistogramOpts::from(options(name, help)).buckets(buckets.to_vec());
        self.add(Histogram::with_opts(options).expect("the histogram is well formed"))
    }

    pub fn register(&self, collector: impl Collector + 'static) {
        self.0.register(Box::new(collector)).expect("each instrument is registered once");
    }

    fn add<C: Collector + Clone + 'static>(&self, collector: C) -> C {
        self.register(collector.clone());
        collector
    }

    /// Everything, in the text exposition format.
    pub fn encode(&self) -> Result<String, prometheus::Error> {
        prometheus::TextEncoder::new().encode_to_string(&self.0.gather())
    }
}

fn options(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("coroner")
}

/// A counter for each value of one label, exported as zero from the start so that `increase()` sees the first step.
pub fn preset(counters: IntCounterVec, values: &[&str]) -> IntCounterVec {
    for value in values {
        counters.with_label_values(&[value]);
    }
    counters
}
