//! A person's AWS profile, which the store's client does not read.
//!
//! Keys that are written in it are read here. Whatever takes a login or a role, such as SSO, is left to AWS's own
//! command line.

use std::{collections::BTreeMap, path::PathBuf, process::Stdio, time::Duration};

use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey as Key};
use serde_json::Value;

use super::{Error, store::configure};

/// Long enough to type a one-time code.
const EXPORT_TIMEOUT: Duration = Duration::from_secs(120);

type Settings = BTreeMap<String, String>;

/// Adds what the profile says, where the options and the environment are silent.
pub async fn complete(url: &str, options: &mut Settings) -> Result<(), Error> {
    if !url.starts_with("s3://") {
        return Ok(());
    }
    let given = configure(AmazonS3Builder::from_env(), options, AmazonS3Builder::with_config)?;
    let is_given = |key| given.get_config_value(&key).is_some_and(|value| value != "false");
    let has_credentials = is_given(Key::AccessKeyId) || is_given(Key::SkipSignature);
    let named = variable("AWS_PROFILE").or_else(|| variable("AWS_DEFAULT_PROFILE"));
    let name = named.as_deref().unwrap_or("default");
    let Some(profile) = read(name) else {
        let is_missed = named.is_some() && !has_credentials;
        return if is_missed {
            Err(Error::Profile(name.into(), "it is in neither of AWS's files".into()))
        } else {
            Ok(())
        };
    };
    let mut set = |key: Key, value: &str| options.insert(key.as_ref().into(), value.into());
    if let Some(region) = profile.get("region").filter(|_| !is_given(Key::Region)) {
        set(Key::Region, region);
    }
    if let Some(endpoint) =
        profile.get("endpoint_url").filter(|_| !is_given(Key::Endpoint) && !is_given(Key::S3Endpoint))
    {
        set(Key::Endpoint, endpoint);
        if endpoint.starts_with("http://") {
            set(Key::Client(object_store::ClientConfigKey::AllowHttp), "true");
        }
    }
    let has_identity =
        [Key::WebIdentityTokenFile, Key::ContainerCredentialsRelativeUri, Key::ContainerCredentialsFullUri];
    if has_credentials || (named.is_none() && has_identity.into_iter().any(is_given)) {
        return Ok(());
    }
    let takes_a_login =
        |key: &String| key.starts_with("sso_") || matches!(&**key, "role_arn" | "credential_process" | "login_session");
    let keys = if profile.keys().any(takes_a_login) {
        let exported = export(name).await.map_err(|reason| Error::Profile(name.into(), reason))?;
        ["AccessKeyId", "SecretAccessKey", "SessionToken"].map(|key| exported[key].as_str().map(str::to_owned))
    } else {
        ["aws_access_key_id", "aws_secret_access_key", "aws_session_token"].map(|key| profile.get(key).cloned())
    };
    for (key, value) in [Key::AccessKeyId, Key::SecretAccessKey, Key::Token].into_iter().zip(keys) {
        value.map(|value| set(key, &value));
    }
    Ok(())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn read(name: &str) -> Option<Settings> {
    let text = |variable_name, file| {
        let path =
            variable(variable_name).map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".aws").join(file)));
        path.and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default()
    };
    profile(&text("AWS_CONFIG_FILE", "config"), &text("AWS_SHARED_CREDENTIALS_FILE", "credentials"), name)
}

fn profile(config: &str, credentials: &str, name: &str) -> Option<Settings> {
    let sections = [
        section(config, &["profile", name]),
        section(config, &[name]).filter(|_| name == "default"),
        section(credentials, &[name]),
    ];
    sections.into_iter().flatten().reduce(|earlier, later| earlier.into_iter().chain(later).collect())
}

fn section(text: &str, title: &[&str]) -> Option<Settings> {
    let is_wanted = |line: &str| {
        let inner = line.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        inner.is_some_and(|(words, _)| shlex::split(words).is_some_and(|words| words.join(" ") == title.join(" ")))
    };
    let mut lines = text.trim_start_matches('\u{feff}').lines().skip_while(|line| !is_wanted(line));
    lines.next()?;
    let own = lines.take_while(|line| !line.trim_start().starts_with('['));
    let (mut settings, mut is_nested) = (Settings::new(), false);
    for line in own.filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        // A key with no value, such as `s3`, has settings of its own under it.
        let Some((key, value)) = line.split_once('=').filter(|_| !(is_nested && line.starts_with([' ', '\t']))) else {
            continue;
        };
        is_nested = value.trim().is_empty();
        settings.extend((!is_nested).then(|| (key.trim().to_lowercase(), value.trim().to_owned())));
    }
    Some(settings)
}

async fn export(name: &str) -> Result<Value, String> {
    let mut aws = tokio::process::Command::new("aws");
    aws.args(["configure", "export-credentials", "--format=process"]).arg(format!("--profile={name}"));
    let run = aws.stdin(Stdio::inherit()).kill_on_drop(true).output();
    let output = tokio::time::timeout(EXPORT_TIMEOUT, run).await.map_err(|_| "`aws` did not answer in time")?;
    let output =
        output.map_err(|error| format!("it needs version 2.9 or later of `aws`, which cannot be run: {error}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    match serde_json::from_slice::<Value>(&output.stdout) {
        Ok(exported) if output.status.success() && exported["AccessKeyId"].is_string() => Ok(exported),
        _ if said.to_lowercase().contains("invalid choice") => Err("it needs version 2.9 or later of `aws`".into()),
        _ => Err(format!("`aws configure export-credentials` says: {}", crate::text::cut_end(said.trim(), 500))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_is_gathered_from_both_files() {
        let config = "[default]\nregion=us-east-2\n[profile \"ops\"]\r\n# region = no\nregion = eu-west-1\ns3 =\n  region = nested\n\
                      aws_access_key_id = old\n[ops]\nrole_arn = not a profile";
        let credentials =
            "[ops] ; mine\n  AWS_ACCESS_KEY_ID = new\n  aws_secret_access_key = a=b\n[other]\naws_session_token = c";
        let pairs = [("aws_access_key_id", "new"), ("aws_secret_access_key", "a=b"), ("region", "eu-west-1")];
        assert_eq!(
            profile(config, credentials, "ops"),
            Some(pairs.map(|(key, value)| (key.into(), value.into())).into())
        );
        assert_eq!(profile(config, credentials, "default").unwrap()["region"], "us-east-2");
        assert_eq!(profile(config, credentials, "absent"), None);
    }
}
