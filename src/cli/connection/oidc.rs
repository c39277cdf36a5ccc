//! Keeps the token of a kubeconfig's `oidc` provider fresh, by way of kubectl.
//!
//! kube can refresh one, but does not save the refresh token that comes back. A provider that accepts each only once
//! would then log the person out of kubectl. Nor does kube use the provider's own CA, or a proxy.

use std::process::{Command, Stdio};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::{SignedDuration, Timestamp};
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use serde_json::{Value, json};

use super::Flags;

const API_VERSION: &str = "client.authentication.k8s.io/v1";
/// kubectl refreshes a token that has less than this left.
const MARGIN: SignedDuration = SignedDuration::from_secs(10);

/// Makes this program its own credential plugin, so that a long command outlasts a token.
pub fn arrange(flags: &Flags, user: &mut AuthInfo) {
    let Some(provider) = user.auth_provider.as_mut().filter(|provider| provider.name == "oidc") else { return };
    let program = std::env::current_exe().ok().and_then(|path| path.into_os_string().into_string().ok());
    let Some(program) = program.filter(|_| credential(flags).is_some()) else {
        // It is left to kube, which wants a secret even of a public client.
        provider.config.entry("client-secret".into()).or_default();
        return;
    };
    user.auth_provider = None;
    user.exec = Some(ExecConfig {
        api_version: Some(API_VERSION.into()),
        command: Some(program),
        args: Some(["oidc-token".into()].into_iter().chain(flags.for_kubectl()).collect()),
        interactive_mode: Some(ExecInteractiveMode::Never),
        ..ExecConfig::default()
    });
}

/// An ExecCredential with a token that has not expired.
pub fn credential(flags: &Flags) -> Option<Value> {
    let (token, expiry) = saved_token(flags).or_else(|| {
        // Any request makes kubectl refresh the token and save it. Whether the request succeeds is no matter.
        let mut kubectl = Command::new("kubectl");
        kubectl.args(flags.for_kubectl()).args(["get", "--raw=/version", "--request-timeout=20s"]);
        kubectl.stdin(Stdio::null()).output().ok().and_then(|_| saved_token(flags))
    })?;
    let status = json!({"token": token, "expirationTimestamp": expiry});
    Some(json!({"apiVersion": API_VERSION, "kind": "ExecCredential", "status": status}))
}

fn saved_token(flags: &Flags) -> Option<(String, Timestamp)> {
    let user = flags.chosen(&flags.file().ok()?).user?;
    let token = user.auth_provider?.config.remove("id-token")?;
    let claims = BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?.trim_end_matches('=')).ok()?;
    let expiry = Timestamp::from_second(serde_json::from_slice::<Value>(&claims).ok()?["exp"].as_f64()? as i64).ok()?;
    (expiry.duration_since(Timestamp::now()) > MARGIN).then_some((token, expiry))
}
