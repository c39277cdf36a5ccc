//! Opens the store that a URL names, and names what goes into it.

use std::{collections::BTreeMap, str::FromStr, time::Duration};

use object_store::{
    ObjectStore, RetryConfig, aws::AmazonS3Builder, azure::MicrosoftAzureBuilder, gcp::GoogleCloudStorageBuilder,
    local::LocalFileSystem, path::Path,
};
use url::Url;

use super::Error;

pub const REPORT: &str = "report.json";

pub struct Store {
    pub objects: Box<dyn ObjectStore>,
    pub prefix: Path,
    base: String,
}

impl Store {
    /// Options add to what the environment says.
    pub fn open(url: &str, options: &BTreeMap<String, String>) -> Result<Self, Error> {
        let url = Url::parse(url).map_err(|error| Error::Url(error.to_string()))?;
        if url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
            return Err(Error::Url("it is shown in reports, so it may hold no password, query or fragment".into()));
        }
        // The spool tries again for as long as it takes, so the client need not.
        let retry = RetryConfig { max_retries: 2, retry_timeout: Duration::from_secs(10), ..RetryConfig::default() };
        let objects: Box<dyn ObjectStore> = match (url.scheme(), url.has_host()) {
            ("s3", true) => {
                let builder = AmazonS3Builder::from_env().with_url(url.as_str()).with_retry(retry);
                Box::new(configure(builder, options, AmazonS3Builder::with_config)?.build()?)
            }
            ("gs", true) => {
                let builder = GoogleCloudStorageBuilder::from_env().with_url(url.as_str()).with_retry(retry);
                Box::new(configure(builder, options, GoogleCloudStorageBuilder::with_config)?.build()?)
            }
            ("az" | "abfs" | "abfss", true) => {
                let builder = MicrosoftAzureBuilder::from_env().with_url(url.as_str()).with_retry(retry);
                Box::new(configure(builder, options, MicrosoftAzureBuilder::with_config)?.build()?)
            }
            ("file", false) => Box::new(LocalFileSystem::new()),
            _ => return Err(Error::Url("write s3://BUCKET, gs://BUCKET, az://CONTAINER or file:///FOLDER".into())),
        };
        let prefix = Path::from_url_path(url.path()).map_err(|error| Error::Url(error.to_string()))?;
        let base = url.as_str().strip_suffix('/').unwrap_or(url.as_str()).to_owned();
        Ok(Self { objects, prefix, base })
    }

    pub fn path(&self, key: &str) -> Path {
        self.prefix.parts().chain(key.split('/').map(Into::into)).collect()
    }

    pub fn url(&self, key: &str) -> String {
        format!("{}/{key}", self.base)
    }
}

pub fn configure<Builder, Key: FromStr>(
    builder: Builder,
    options: &BTreeMap<String, String>,
    set: fn(Builder, Key, String) -> Builder,
) -> Result<Builder, Error> {
    options.iter().try_fold(builder, |builder, (name, value)| {
        let key = name.to_ascii_lowercase().parse().map_err(|_| Error::Option(name.clone()))?;
        Ok(set(builder, key, value.clone()))
    })
}

/// Where a later version of a report goes in a store that will not replace the first. The names sort by time.
pub fn later_version(key: &str, now: jiff::Timestamp) -> Option<String> {
    Some(format!("{}report-{}.json", key.strip_suffix(REPORT)?, now.strftime("%Y%m%dT%H%M%S%.3fZ")))
}

/// An object's name under the prefix, in characters that mean the same in a URL, a key and a file name.
pub fn key(parts: [&str; 3]) -> String {
    let is_safe = |character: char| character.is_ascii_alphanumeric() || matches!(character, '-' | '.' | '_');
    let safe = |part: &str| match part {
        "" | "." | ".." => "_".to_owned(),
        _ => part.replace(|character| !is_safe(character), "_"),
    };
    parts.map(safe).join("/")
}
