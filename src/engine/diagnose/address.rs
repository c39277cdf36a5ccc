//! The address that an error line says could not be reached.

use crate::text::pattern::Fixed;

static HOST_AND_PORT: Fixed = Fixed::new(
    r#"(?:host=|server at |server on |host |onnect to )['"(]?(?P<host>[\w.-]+)['")]?(?: \([^)]*\))?,? port[= ](?P<port>\d+)"#,
);
static ADDRESS: Fixed = Fixed::new(
    r"(?P<it>(?:\[[0-9a-f:]+\]|\b[a-z][\w.-]*|\b\d{1,3}(?:\.\d{1,3}){3}):\d{2,5})(?:$|[^\w:.]|[:.](?:$|\D))",
);
/// As Python prints a socket's address.
static PAIR: Fixed = Fixed::new(r"\('(?P<host>\d+\.\d+\.\d+\.\d+)', (?P<port>\d{2,5})\)");
static HOST_AND_IP: Fixed = Fixed::new(r"onnect to (?P<it>[\w.-]+) \(\d+\.\d+\.\d+\.\d+\)");
static URL_HOST: Fixed = Fixed::new(r"\b[a-z+]+://(?:[^\s/@]*@)?(?P<it>[\w.-]+)");
static NAMED_HOST: Fixed =
    Fixed::new(r#"(?:server (?:at|on)|host(?:name)?(?: name)?[=:]?|resolve|lookup) ?['"(](?P<it>[\w.:-]+)['")]"#);
static SOURCE_FILE: Fixed = Fixed::new(r"\.(?:go|py|rb|rs|js|mjs|ts|java|kt|scala|cs|cc|cpp|c|h|php|ex|erl)(?::\d+)?$");
/// Words that come just before the address that was tried.
static TRIED: Fixed = Fixed::new(concat!(
    r"(?:\bdial(?:ing)?(?: (?:tcp|udp)[46]?)?|\bE(?:CONN[A-Z]+|TIMEDOUT|HOSTUNREACH|NETUNREACH)|onnect(?:ing|ion)? to",
    r#"|onnection refused:|\bupstream:) [\\'"\[]*(?:[a-z+]+://)?(?:[\w.-]*/)?(?P<it>[\w.-]+:\d{2,5})\b"#,
));

/// A structured line may name other addresses too, such as the program's own. A wrong one would give a wrong root, so
/// there is none where the line leaves it open.
pub fn address(line: &str) -> Option<String> {
    // Go prints both ends of a connection, as `read tcp SOURCE->DESTINATION`.
    let is_ends = |(source, _): &(&str, &str)| source.ends_with(|c: char| c.is_ascii_digit());
    if let Some((_, destination)) = line.split_once("->").filter(is_ends) {
        return all_in(destination).first().map(|first| (*first).to_owned()).or_else(|| in_parts(&PAIR, destination));
    }
    let named = in_parts(&HOST_AND_PORT, line);
    let all = all_in(line);
    if let Some((tried, _)) = TRIED.every(line).find(|(tried, _)| all.contains(tried)) {
        let named = named.filter(|named| is_ip(tried) && port(named) == port(tried));
        return named.or_else(|| Some(name_of(tried, line).unwrap_or(tried).to_owned()));
    }
    match all.first() {
        _ if named.is_some() => named,
        Some(first) if all.iter().all(|other| port(other) == port(first)) => Some((*first).to_owned()),
        _ => in_parts(&PAIR, line),
    }
}

pub fn host(line: &str) -> Option<String> {
    [&NAMED_HOST, &HOST_AND_IP, &URL_HOST].into_iter().find_map(|pattern| pattern.group(line, "it")).map(str::to_owned)
}

fn all_in(text: &str) -> Vec<&str> {
    ADDRESS.every(text).map(|(address, _)| address).filter(|address| !SOURCE_FILE.is_match(address)).collect()
}

fn in_parts(pattern: &Fixed, line: &str) -> Option<String> {
    Some(format!("{}:{}", pattern.group(line, "host")?, pattern.group(line, "port")?))
}

/// The name that an IP address was resolved from, where the same message gives it just before.
fn name_of<'t>(tried: &str, line: &'t str) -> Option<&'t str> {
    let before = line.split_once(tried).filter(|_| is_ip(tried))?.0;
    let (name, between) = ADDRESS.every(before).last()?;
    let is_other_field = between.contains('=') || between.contains("\":\"") || between.contains("\": \"");
    (port(name) == port(tried) && !is_ip(name) && !is_other_field).then_some(name)
}

fn port(address: &str) -> &str {
    address.rsplit(':').next().unwrap_or_default()
}

fn is_ip(address: &str) -> bool {
    !address.starts_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_addresses_from_times_and_source_lines() {
        let klog = "E0310 09:55:05.027 1 main.go:232] dial tcp 192.0.2.1:443: i/o timeout";
        assert_eq!(address(klog).as_deref(), Some("192.0.2.1:443"));
        assert_eq!(address("HTTPConnectionPool(host='api', port=80): Max retries").as_deref(), Some("api:80"));
        assert_eq!(address("read tcp 10.1.0.4:51234->10.2.0.9:5432: i/o timeout").as_deref(), Some("10.2.0.9:5432"));
        assert_eq!(address("curl: (7) Failed to connect to api port 80 after 1 ms").as_deref(), Some("api:80"));
        assert_eq!(address("Connect call failed ('10.96.4.2', 5432)").as_deref(), Some("10.96.4.2:5432"));
        assert_eq!(host("rsync: failed to connect to files (10.96.4.2): Connection refused").as_deref(), Some("files"));
        assert_eq!(address("2026-03-10T09:55:05Z failed"), None);
    }

    #[test]
    fn of_several_addresses_it_is_the_one_that_was_tried() {
        for (line, expected) in [
            (r#"addr=cache:6379 error="dial tcp db.data:5432: connect: connection refused""#, Some("db.data:5432")),
            (
                r#"{"db":"db:5432","error":"Get \"https://pay/v1\": dial tcp 192.0.2.1:443: i/o timeout"}"#,
                Some("192.0.2.1:443"),
            ),
            (r#"{"self":"web:80","error":"connect ECONNREFUSED 10.0.0.9:80"}"#, Some("10.0.0.9:80")),
            (r#"self=web:80 error="dial tcp 10.0.0.9:80: connection refused""#, Some("10.0.0.9:80")),
            (r#"host=db port=5432 error="dial tcp cache:6379: connection refused""#, Some("cache:6379")),
            ("listening on 0.0.0.0:8080, but Connection refused: db/10.0.0.5:5432", Some("10.0.0.5:5432")),
            (
                r#"connect() failed (111: Connection refused), upstream: "http://10.0.0.5:8080/", host: "shop:80""#,
                Some("10.0.0.5:8080"),
            ),
            (r#"Get "http://api:80/x": dial tcp 10.96.1.2:80: connect: connection refused"#, Some("api:80")),
            ("connect to host=db port=5432: dial tcp 10.96.1.2:5432: connection refused", Some("db:5432")),
            ("brokers kafka-0:9092,kafka-1:9092: connection refused", Some("kafka-0:9092")),
            (r#"listen=web:8080 store=db:5432 error="connection refused""#, None),
        ] {
            assert_eq!(address(line).as_deref(), expected, "{line}");
        }
    }
}
