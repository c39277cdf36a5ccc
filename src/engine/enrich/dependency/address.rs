//! What an address could mean in a cluster.

use core::net::IpAddr;

use crate::engine::services::{USUAL_DOMAIN, is_near, unusual_domain};

pub struct Address {
    pub host: Host,
    pub port: Option<u16>,
    pub has_misspelt_domain: bool,
}

pub enum Host {
    Ip(String),
    /// In the order in which a Pod's resolver tries them, but with the likeliest first.
    Name(Vec<Reading>),
    /// A name that no Service could have.
    Outside,
}

/// One way to read a name as a Service's.
pub struct Reading {
    /// One Pod of a headless Service.
    pub pod: Option<String>,
    pub service: String,
    /// Absent for the client's own.
    pub namespace: Option<String>,
    /// Whether it has `.svc`, and so can mean nothing else.
    pub is_qualified: bool,
}

impl Address {
    /// Gives nothing for the Pod's own address.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let with_port = text.rsplit_once(':').filter(|_| text.parse::<IpAddr>().is_err());
        let (host, port) = with_port.map_or((text.as_str(), None), |(host, port)| (host, port.parse().ok()));
        let host = host.trim_matches(['[', ']', '.']);
        let labels: Vec<&str> = host.split('.').collect();
        let ip = match labels.as_slice() {
            [dashed, _, "pod", ..] => dashed.replace('-', ".").parse().ok(),
            _ => host.parse::<IpAddr>().ok(),
        };
        let host = match ip {
            Some(ip) if ip.is_loopback() || ip.is_unspecified() => return None,
            Some(ip) => Host::Ip(ip.to_string()),
            None if host == "localhost" || host.is_empty() => return None,
            None => readings(&labels).map_or(Host::Outside, Host::Name),
        };
        let has_misspelt_domain = unusual_domain(&text).is_some_and(|domain| is_near(&domain, USUAL_DOMAIN));
        Some(Self { host, port, has_misspelt_domain })
    }
}

fn readings(labels: &[&str]) -> Option<Vec<Reading>> {
    let reading = |pod: Option<&str>, service: &str, namespace: Option<&str>, is_qualified| Reading {
        pod: pod.map(Into::into),
        service: service.into(),
        namespace: namespace.map(Into::into),
        is_qualified,
    };
    Some(match *labels {
        // A Service of many clusters, whose endpoints may all be in the others.
        [.., "svc", "clusterset", "local"] => return None,
        [service] => vec![reading(None, service, None, false)],
        [service, namespace, "svc", ..] => vec![reading(None, service, Some(namespace), true)],
        [pod, service, namespace, "svc", ..] => vec![reading(Some(pod), service, Some(namespace), true)],
        [first, second] => vec![reading(None, first, Some(second), false), reading(Some(first), second, None, false)],
        [pod, service, namespace] if pod.ends_with(|c: char| c.is_ascii_digit()) => {
            vec![reading(Some(pod), service, Some(namespace), false)]
        }
        _ => return None,
    })
}
