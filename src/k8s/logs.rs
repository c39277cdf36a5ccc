//! The Pod log endpoint.
//!
//! A request names a Pod and a container, never an instance, and the kubelet puts its own errors in a 200 body. So
//! every request asks for timestamps: they tell the container's lines from the kubelet's, and one run from the next.

mod body;
pub mod identity;

use std::pin::Pin;

pub use body::Received;
use futures::{AsyncBufRead, AsyncBufReadExt};
use kube::{api::LogParams, core::Request};

use crate::model::{ContainerInstance, Pod};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Forbidden(String),
    /// The kubelet knows the Pod, but has no such instance.
    #[error("{0}")]
    NoInstance(String),
    #[error("{0}")]
    Throttled(String),
    #[error("{0}")]
    Unreachable(String),
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        let kube::Error::Api(status) = error else { return Self::Unreachable(error.to_string()) };
        match status.code {
            404 => Self::NotFound(status.message),
            // The API server passes on a kubelet's refusal with this after it.
            401 | 403 if status.message.contains("( pods/log ") => Self::Unreachable(format!(
                "the kubelet does not accept the API server's credentials: {}",
                status.message
            )),
            401 | 403 => Self::Forbidden(status.message),
            400 => Self::NoInstance(status.message),
            429 => Self::Throttled(status.message),
            _ => Self::Unreachable(status.message),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub previous: bool,
    pub follow: bool,
    /// The limit is in lines because `limitBytes` cuts off the end.
    pub tail_lines: usize,
}

/// An open response.
pub struct Body(Pin<Box<dyn AsyncBufRead + Send>>);

impl Body {
    /// Hands the next chunk to `take` and gives its length, which is zero at the end.
    pub async fn next(&mut self, take: impl FnOnce(&[u8])) -> std::io::Result<usize> {
        let chunk = self.0.fill_buf().await?;
        let length = chunk.len();
        take(chunk);
        self.0.consume_unpin(length);
        Ok(length)
    }
}

fn pods(instance: &ContainerInstance) -> Request {
    Request::new(format!("/api/v1/namespaces/{}/pods", instance.namespace))
}

/// Opens the log. The caller sets the deadline.
pub async fn open(client: &kube::Client, instance: &ContainerInstance, query: Query) -> Result<Body, Error> {
    let parameters = LogParams {
        container: Some(instance.container.clone()),
        follow: query.follow,
        previous: query.previous,
        tail_lines: query.tail_lines.try_into().ok(),
        timestamps: true,
        ..LogParams::default()
    };
    send(client, instance, &parameters).await
}

/// Opens the running instance's log at a point in time. The caller sets the deadline.
pub async fn open_since(
    client: &kube::Client,
    instance: &ContainerInstance,
    since: jiff::Timestamp,
    max_bytes: usize,
) -> Result<Body, Error> {
    let parameters = LogParams {
        container: Some(instance.container.clone()),
        since_time: Some(since),
        limit_bytes: max_bytes.try_into().ok(),
        timestamps: true,
        ..LogParams::default()
    };
    send(client, instance, &parameters).await
}

async fn send(client: &kube::Client, instance: &ContainerInstance, parameters: &LogParams) -> Result<Body, Error> {
    let request = pods(instance).logs(&instance.pod, parameters).map_err(kube::Error::BuildRequest)?;
    Ok(Body(Box::pin(client.request_stream(request).await?)))
}

/// How the instance stands in the Pod that now has its Pod's name.
pub async fn target(client: &kube::Client, instance: &ContainerInstance) -> Result<identity::LogTarget, Error> {
    let request = pods(instance).get(&instance.pod, &Default::default()).map_err(kube::Error::BuildRequest)?;
    // Decoded here because the client would log a Pod that it cannot decode.
    match client.request_text(request).await.map_err(Error::from) {
        Ok(json) => match serde_json::from_str::<Pod>(&json) {
            Ok(pod) => Ok(identity::LogTarget::of(instance, &pod)),
            Err(_) => Err(Error::Unreachable("the Pod cannot be decoded".to_owned())),
        },
        Err(Error::NotFound(_)) => Ok(identity::LogTarget::PodGone),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kubelets_refusal_of_the_api_server_is_not_a_missing_permission() {
        let is_own = |code, message: &str| {
            let status = kube::core::Status { code, message: message.into(), ..Default::default() };
            matches!(Error::from(kube::Error::Api(Box::new(status))), Error::Forbidden(_))
        };
        assert!(!is_own(401, "the server has asked for the client to provide credentials ( pods/log api-1)"));
        assert!(!is_own(
            403,
            "Forbidden (user=kube-apiserver, verb=get, resource=nodes, subresource=proxy) ( pods/log a)"
        ));
        assert!(is_own(403, r#"pods "a" is forbidden: User "u" cannot get resource "pods/log" in API group """#));
    }
}
