//! The web page: read-only, rendered on the server, and thin over `query` and `view`.
//!
//! ```text
//! request ─▶ guard ─▶ source, as the visitor ─▶ now, incident, log, trends or problem ─▶ templates/
//! ```
//!
//! Text from a report reaches a template only as `view`'s plain text, which the template escapes, and a URL only through
//! `links`. No page has inline script or style, so the content security policy allows none.

mod frame;
mod guard;
mod incident;
mod links;
mod log;
mod now;
mod peer;
mod problem;
mod row;
mod source;
mod trends;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, http::header::CONTENT_TYPE, middleware, routing::get};
use tokio::net::TcpListener;

use self::guard::Guard;
pub use self::source::Source;
use crate::view::Context;

const PRUNE_EVERY: Duration = Duration::from_secs(30);

pub struct Site {
    source: Arc<Source>,
    guard: Arc<Guard>,
    address: SocketAddr,
}

impl Site {
    /// `context` says how the reader runs Coroner in a terminal.
    pub fn new(source: Source, context: Context, address: SocketAddr) -> io::Result<Self> {
        let guard = if source.takes_tokens() { Guard::open() } else { Guard::with_key(address.port())? };
        Ok(Self { source: Arc::new(source.read_with(context)), guard: Arc::new(guard), address })
    }

    /// All that a browser needs.
    pub fn url(&self) -> String {
        format!("http://{}/{}", self.address, self.guard.query())
    }

    pub async fn serve(self, listener: TcpListener) -> io::Result<()> {
        let asset = |kind: &'static str, text: &'static str| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
        let routes = Router::new()
            .route("/", get(now::page))
            .route("/trends", get(trends::page))
            .route("/reports/{namespace}/{name}", get(incident::page))
            .route("/reports/{namespace}/{name}/log", get(log::page))
            .route("/reports/{namespace}/{name}/log.txt", get(log::download))
            .route("/assets/style.css", asset("text/css; charset=utf-8", include_str!("web/assets/style.css")))
            .route("/assets/page.js", asset("text/javascript; charset=utf-8", include_str!("web/assets/page.js")))
            .route("/assets/icon.svg", asset("image/svg+xml", include_str!("web/assets/icon.svg")))
            .route("/healthz", asset("text/plain", "ok\n"))
            .fallback(|| async { problem::Problem::no_such_page() })
            .layer(middleware::from_fn_with_state(self.guard, guard::check))
            .with_state(self.source.clone());
        let pruning = async {
            loop {
                tokio::time::sleep(PRUNE_EVERY).await;
                self.source.prune();
            }
        };
        let routes = routes.into_make_service_with_connect_info::<peer::Connection>();
        tokio::select! {
            served = axum::serve(listener, routes).into_future() => served,
            never = pruning => never,
        }
    }
}
