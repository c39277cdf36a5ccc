//! Chooses the proxy as kubectl does, so that the plugin reaches whatever kubectl reaches.
//!
//! kube's own choice differs: it lets `NO_PROXY` override `proxy-url`, does not match subdomains, sends loopback to the
//! proxy, and refuses an empty entry or a proxy with no scheme.

use std::net::IpAddr;

use http::Uri;

/// `stated` is the kubeconfig's `proxy-url`, and `variable` reads the environment.
pub fn choose(
    server: &Uri,
    stated: Option<&str>,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Uri>, String> {
    let either_case = |name: &str| {
        [name.to_owned(), name.to_lowercase()].iter().find_map(|name| variable(name).filter(|it| !it.is_empty()))
    };
    let is_plain = server.scheme_str() == Some("http");
    let name = if is_plain { "HTTP_PROXY" } else { "HTTPS_PROXY" };
    let host = server.host().unwrap_or_default().trim_matches(['[', ']']).to_lowercase();
    let port = server.port_u16().unwrap_or(if is_plain { 80 } else { 443 });
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    let is_exempt =
        || either_case("NO_PROXY").is_some_and(|list| list.split(',').any(|entry| exempts(entry, &host, port)));
    let (origin, proxy) = match (stated.filter(|url| !url.is_empty()), either_case(name)) {
        (Some(url), _) => ("proxy-url", url.to_owned()),
        (None, Some(url)) if !is_local && !is_exempt() => (name, url),
        (None, _) => return Ok(None),
    };
    let url = if proxy.contains("://") { proxy } else { format!("http://{proxy}") };
    let is_usable = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https" | "socks5" | "socks5h"));
    // The URL may hold a password, so it is not repeated.
    url.trim()
        .parse()
        .ok()
        .filter(is_usable)
        .map(Some)
        .ok_or_else(|| format!("{origin} is not an http, https or socks5 URL"))
}

fn exempts(entry: &str, host: &str, port: u16) -> bool {
    let entry = entry.trim().to_lowercase();
    if let Some((network, length)) = entry.split_once('/') {
        return is_within(host, network, length).unwrap_or(false);
    }
    let with_port = entry.rsplit_once(':').filter(|(name, _)| !name.contains(':') || name.ends_with(']'));
    let (name, is_its_port) = with_port.map_or((entry.as_str(), true), |(name, own)| (name, own.parse() == Ok(port)));
    let name = name.trim_matches(['[', ']']);
    let is_its_host = match (name.parse::<IpAddr>(), host.parse::<IpAddr>()) {
        (Ok(exempt), Ok(address)) => exempt == address,
        (Err(_), Err(_)) => match name.strip_prefix("*.").or(name.strip_prefix('.')) {
            Some(domain) => host.ends_with(&format!(".{domain}")),
            None => !name.is_empty() && (host == name || host.ends_with(&format!(".{name}"))),
        },
        _ => false,
    };
    entry == "*" || (is_its_host && is_its_port)
}

fn is_within(host: &str, network: &str, length: &str) -> Option<bool> {
    let (shared, bits) = match (host.parse().ok()?, network.parse().ok()?) {
        (IpAddr::V4(host), IpAddr::V4(network)) => ((host.to_bits() ^ network.to_bits()).leading_zeros(), 32),
        (IpAddr::V6(host), IpAddr::V6(network)) => ((host.to_bits() ^ network.to_bits()).leading_zeros(), 128),
        _ => return None,
    };
    length.parse().ok().filter(|length| *length <= bits).map(|length: u32| shared >= length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(server: &str, stated: Option<&str>, variables: &[(&str, &str)]) -> Result<Option<String>, String> {
        let variable = |name: &str| variables.iter().find(|(own, _)| *own == name).map(|(_, value)| value.to_string());
        choose(&server.parse().unwrap(), stated, variable).map(|proxy| proxy.map(|url| url.to_string()))
    }

    #[test]
    fn no_proxy_is_read_as_go_reads_it() {
        let rows = [
            ("https://api.corp.example:6443", "corp.example", false),
            ("https://api.corp.example:6443", ",.Corp.Example, ", false),
            ("https://api.corp.example:6443", "<local>,*.corp.example:6443", false),
            ("https://api.corp.example:6443", "corp.example:443", true),
            ("https://api.corp.example:6443", "rp.example,", true),
            ("https://corp.example", ".corp.example", true),
            ("https://corp.example", "a,*", false),
            ("https://10.2.3.4", "10.0.0.0/8", false),
            ("https://10.2.3.4", "10.2.3.4:443", false),
            ("https://10.2.3.4", "10.2.4.0/24,3.4,10.2.3.4/33", true),
            ("https://[fd00::1]:6443", "fd00::/8", false),
            ("https://[fd00::1]:6443", "[fd00::1]:6443", false),
            ("https://[fd00::1]:6443", "fd00::2", true),
            ("https://127.0.0.1:6443", "", false),
            ("https://localhost:6443", "", false),
        ];
        for (server, list, is_proxied) in rows {
            let proxy = chosen(server, None, &[("https_proxy", "proxy:3128"), ("no_proxy", list)]).unwrap();
            assert_eq!(proxy.as_deref(), is_proxied.then_some("http://proxy:3128/"), "{server} with {list}");
        }
    }

    #[test]
    fn the_kubeconfigs_proxy_comes_first_and_a_bad_one_is_not_quoted() {
        let variables = [("HTTPS_PROXY", "ftp://ann:swordfish@proxy"), ("NO_PROXY", "*")];
        let stated = chosen("https://127.0.0.1", Some("socks5://bastion:1080"), &variables);
        assert_eq!(stated.unwrap().as_deref(), Some("socks5://bastion:1080/"));
        assert_eq!(chosen("http://api", None, &variables[..1]), Ok(None));
        assert_eq!(
            chosen("https://api", None, &variables[..1]).unwrap_err(),
            "HTTPS_PROXY is not an http, https or socks5 URL"
        );
    }
}
