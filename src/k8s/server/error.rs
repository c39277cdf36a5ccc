//! The one error that a request can end in.

/// A failed request, in words that cannot include the contents of any object.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("the API server answered {code}: {message}")]
    Refused { code: u16, reason: String, message: String, invalid_fields: Vec<String> },
    #[error("the API server cannot be reached: {0}")]
    Unreachable(String),
    /// The client failed by itself, as when a credential plugin does. `detail` is for a person at a terminal.
    #[error("the API server cannot be reached: {cause}")]
    Client { cause: String, detail: String },
    #[error("the API server did not answer in time")]
    TimedOut,
    #[error("the API server's answer could not be decoded")]
    Undecodable,
    #[error("this replica does not lead")]
    NotLeader,
}

impl Error {
    pub fn code(&self) -> Option<u16> {
        if let Self::Refused { code, .. } = self { Some(*code) } else { None }
    }

    pub fn is_not_found(&self) -> bool {
        self.code() == Some(404)
    }

    pub fn is_conflict(&self) -> bool {
        self.code() == Some(409)
    }

    /// Whether it takes a person to put this right, and not just another try.
    pub fn is_lasting(&self) -> bool {
        matches!(self.code(), Some(400 | 401 | 403 | 413 | 422))
    }

    /// Whether a write that named its object's UID found the object gone, or another in its place.
    pub fn is_gone_or_replaced(&self) -> bool {
        let Self::Refused { code, invalid_fields, .. } = self else { return false };
        matches!(code, 404 | 409) || invalid_fields.iter().any(|field| field == "metadata.uid")
    }
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::from(*status),
            kube::Error::SerdeError(_) | kube::Error::FromUtf8(_) => Self::Undecodable,
            kube::Error::Service(error) if error.is::<Self>() => error.downcast().map_or(Self::TimedOut, |own| *own),
            kube::Error::Service(source) if source.is::<kube::client::AuthError>() => {
                let detail = source.to_string();
                Self::Client { cause: root_cause(&kube::Error::Service(source)), detail }
            }
            kube::Error::Service(_) | kube::Error::HyperError(_) => Self::Unreachable(root_cause(&error)),
            other => Self::Client { cause: root_cause(&other), detail: other.to_string() },
        }
    }
}

fn root_cause(error: &kube::Error) -> String {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

impl From<kube::core::Status> for Error {
    fn from(status: kube::core::Status) -> Self {
        // A validation error quotes the offending value, which may be from a Pod.
        let fields = status.details.iter().flat_map(|details| &details.causes).map(|cause| cause.field.as_str());
        let fields: Vec<&str> = fields.filter(|field| status.code == 422 && !field.is_empty()).take(5).collect();
        let message = if fields.is_empty() {
            status.message.trim().chars().take(400).collect()
        } else {
            format!("invalid {}", fields.join(", "))
        };
        let invalid_fields = fields.into_iter().map(str::to_owned).collect();
        Self::Refused { code: status.code, reason: status.reason, message, invalid_fields }
    }
}
