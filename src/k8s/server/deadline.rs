//! How long a whole request may take, its body and any wait for a `Retry-After` included.

use std::time::Duration;

use tokio::time::timeout;

use super::error::Error;

#[derive(Clone, Copy)]
pub struct Deadline(pub Duration);

impl Deadline {
    /// For work that nobody is waiting on.
    pub const USUAL: Self = Self(Duration::from_secs(90));

    pub async fn call<T>(self, request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
        Ok(timeout(self.0, request).await.map_err(|_| Error::TimedOut)??)
    }

    /// The same, for something that need not exist.
    pub async fn call_optional<T>(self, request: impl Future<Output = kube::Result<T>>) -> Result<Option<T>, Error> {
        match self.call(request).await {
            Err(error) if error.is_not_found() => Ok(None),
            other => other.map(Some),
        }
    }
}

/// Makes a request with the usual deadline.
pub async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
    Deadline::USUAL.call(request).await
}

/// The same, for something that need not exist.
pub async fn call_optional<T>(request: impl Future<Output = kube::Result<T>>) -> Result<Option<T>, Error> {
    Deadline::USUAL.call_optional(request).await
}
