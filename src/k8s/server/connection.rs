//! The operator's connections to the API server.
//!
//! A log can vanish in the time that a TLS handshake takes, and kube's own client needs one for each request that finds
//! no idle connection. So brief requests share one HTTP/2 connection that is kept open. What lasts, or must not depend
//! on that connection, has an HTTP/1 connection to itself.

use std::{sync::Arc, time::Duration};

use http::{Request, Uri};
use http_body_util::BodyExt;
use hyper_rustls::HttpsConnectorBuilder;
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use kube::{
    Client,
    client::{Body, ConfigExt},
};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};
use tower::{BoxError, ServiceBuilder, ServiceExt};

use super::{buffered::Buffered, call};

/// The API server allows 100 on a connection, and any more would wait behind kubelets that hang.
const SHARED_AT_ONCE: u32 = 64;
/// For each response. Left alone, a connection that has carried a list or a busy watch keeps up to 800 kB.
const BUFFER_BYTES: u32 = 64 << 10;
/// The responses' own windows bound the memory. h2 also allows small frames, such as lines of logs, in proportion to this.
const CONNECTION_WINDOW_BYTES: u32 = 64 << 20;
/// The shared connection is pinged when it has been silent for this long.
const SILENCE: Duration = Duration::from_secs(2);
/// It is given up if that gets no answer, for which a starved API server may need seconds.
const PING_DEADLINE: Duration = Duration::from_secs(8);
/// It includes the TLS handshake, which goes on in the background when its request has been given up.
const CONNECT_DEADLINE: Duration = Duration::from_secs(30);
/// The API server closes a connection that has had no request for 90 seconds.
const KEEP_OPEN_EVERY: Duration = Duration::from_secs(30);

/// A client that never retries. Through a proxy, or under another server name, it is kube's own.
pub fn connect(config: kube::Config) -> kube::Result<Client> {
    if config.proxy_url.is_some() || config.tls_server_name.is_some() {
        let mut config = config;
        config.default_retry = false;
        return Client::try_from(config);
    }
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    // Shared among the addresses of a name, so that one that is silent leaves time for the next.
    tcp.set_connect_timeout(Some(CONNECT_DEADLINE));
    let tcp = tcp.map_response(Buffered::new);
    let tls = config.rustls_client_config()?;
    let https = || HttpsConnectorBuilder::new().with_tls_config(tls.clone()).https_or_http().enable_http1();

    let mut pools = legacy::Client::builder(TokioExecutor::new());
    pools.timer(TokioTimer::new()).pool_timer(TokioTimer::new()).http1_max_buf_size(BUFFER_BYTES as usize);
    pools.http2_initial_stream_window_size(BUFFER_BYTES);
    pools.http2_initial_connection_window_size(CONNECTION_WINDOW_BYTES);
    pools.http2_keep_alive_interval(SILENCE).http2_keep_alive_timeout(PING_DEADLINE).http2_keep_alive_while_idle(true);
    let [own, shared] = [https().wrap_connector(tcp.clone()), https().enable_http2().wrap_connector(tcp)]
        .map(|connector| pools.build(connector.map_future(|connecting| Box::pin(in_time(connecting)))));

    let places = Arc::new(Semaphore::new(SHARED_AT_ONCE as usize));
    let send = move |request: Request<Body>| {
        let place = may_share(request.uri()).then(|| places.clone().try_acquire_owned().ok()).flatten();
        let response = if place.is_some() { &shared } else { &own }.request(request);
        // The place is taken for as long as the body lives.
        let hold = move |frame| {
            let _place = &place;
            frame
        };
        async move { Ok::<_, legacy::Error>(response.await?.map(|body| body.map_frame(hold))) }
    };
    let service = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(config.auth_layer()?)
        .layer(config.extra_headers_layer()?)
        .map_err(BoxError::from)
        .service_fn(send);
    Ok(Client::new(service, config.default_namespace))
}

async fn in_time<T>(connecting: impl Future<Output = Result<T, BoxError>>) -> Result<T, BoxError> {
    timeout(CONNECT_DEADLINE, connecting).await?
}

/// Keeps the shared connection open, and opens it again after the API server has restarted. It never returns.
pub async fn keep_open(client: Client) {
    loop {
        sleep(KEEP_OPEN_EVERY).await;
        // Any answer will do, and the watches say when there is none.
        let _ = call(client.apiserver_version()).await;
    }
}

/// The Lease is renewed sooner than a dead shared connection would be noticed.
fn may_share(uri: &Uri) -> bool {
    let lasts = |parameter: &str| matches!(parameter, "watch=true" | "follow=true") || parameter.starts_with("limit=");
    !uri.query().unwrap_or_default().split('&').any(lasts) && !uri.path().contains("/coordination.k8s.io/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_share_but_streams_lists_and_the_lease_do_not() {
        for (uri, expected) in [
            ("/api/v1/namespaces/a/pods/b/log?&container=c&tailLines=9&timestamps=true", true),
            ("/api/v1/namespaces/a/pods/b/log?&container=c&limitBytes=9", true),
            ("/apis/coroner.dev/v1alpha1/namespaces/a/failurereports?&fieldManager=coroner", true),
            ("/api/v1/namespaces/a/pods/b/log?&container=c&follow=true", false),
            ("/api/v1/pods?&watch=true&resourceVersion=1", false),
            ("/api/v1/pods?&limit=500", false),
            ("/apis/coordination.k8s.io/v1/namespaces/a/leases/coroner", false),
        ] {
            assert_eq!(may_share(&uri.parse().unwrap()), expected, "{uri}");
        }
    }
}
