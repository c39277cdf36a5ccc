//! kubectl's flags, and what to tell a person when the cluster cannot be used.

mod kubeconfig;
pub mod oidc;
mod proxy;

use std::path::PathBuf;

use kube::config::{KubeConfigOptions, KubeconfigError};

use crate::{
    config::Period,
    query::cluster::{self, Action, Cluster, Error, Options},
    view,
};

const DEFAULT_TIMEOUT: Period = Period::seconds(30);

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Cluster options", next_display_order = 100)]
pub struct Flags {
    /// The namespace [default: the context's]
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
    /// Look in every namespace
    #[arg(short = 'A', long, global = true)]
    pub all_namespaces: bool,
    /// The kubeconfig file [default: $KUBECONFIG, or ~/.kube/config]
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) kubeconfig: Option<PathBuf>,
    /// The kubeconfig context
    #[arg(long, global = true, value_name = "NAME")]
    pub(super) context: Option<String>,
    /// The kubeconfig cluster
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    pub(super) cluster: Option<String>,
    /// The kubeconfig user
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    pub(super) user: Option<String>,
    /// The API server's address
    #[arg(short, long, global = true, value_name = "URL", hide_short_help = true)]
    pub(super) server: Option<http::Uri>,
    /// A bearer token, in place of the kubeconfig's credentials
    #[arg(long, global = true, hide_short_help = true)]
    pub(super) token: Option<String>,
    /// Do not check the API server's certificate
    #[arg(long, global = true, hide_short_help = true)]
    insecure_skip_tls_verify: bool,
    /// The user to impersonate
    #[arg(long = "as", global = true, value_name = "USER", hide_short_help = true)]
    impersonate: Option<String>,
    /// A group to impersonate; may be repeated
    #[arg(long, global = true, value_name = "GROUP", requires = "impersonate", hide_short_help = true)]
    as_group: Vec<String>,
    /// How long to wait for each request [default: 30s]
    #[arg(long, global = true, value_name = "DURATION", hide_short_help = true)]
    request_timeout: Option<Period>,
    /// Whether standard input is a protocol's, which a credential plugin must not read.
    #[arg(skip)]
    pub is_unattended: bool,
}

impl Flags {
    pub async fn open(&self) -> Result<Cluster, Error> {
        self.open_with(self.config().await?)
    }

    /// The same cluster, with no credentials at all.
    pub async fn open_anonymously(&self) -> Result<Cluster, Error> {
        let mut config = self.config().await?;
        config.auth_info = kube::config::AuthInfo::default();
        self.open_with(config)
    }

    fn open_with(&self, config: kube::Config) -> Result<Cluster, Error> {
        Cluster::open(Options {
            config,
            namespace: self.namespace.clone(),
            all_namespaces: self.all_namespaces,
            timeout: self.request_timeout.unwrap_or(DEFAULT_TIMEOUT),
        })
    }

    /// The flags that choose the cluster, for commands that a person is told to run next.
    pub fn repeated(&self) -> String {
        let kubeconfig = self.kubeconfig.as_ref().map(|path| path.display().to_string());
        let flags = [("kubeconfig", &kubeconfig), ("context", &self.context), ("as", &self.impersonate)];
        let given = flags.into_iter().filter_map(|(flag, value)| Some((flag, value.as_deref()?)));
        given.map(|(flag, value)| format!(" --{flag} {}", view::shell_word(value))).collect()
    }

    /// Which cluster these flags choose, for a person to check.
    pub fn cluster_in_words(&self) -> String {
        let current = || {
            self.kubeconfig
                .as_ref()
                .map_or_else(kube::config::Kubeconfig::read, kube::config::Kubeconfig::read_from)
                .ok()?
                .current_context
        };
        let server = self.server.as_ref().and_then(http::Uri::host).map(|host| format!("the cluster at {host}"));
        server
            .or_else(|| self.cluster.as_ref().map(|name| format!("cluster {name}")))
            .or_else(|| self.context.clone().or_else(current).map(|name| format!("context {name}")))
            .unwrap_or_else(|| "this Pod's cluster".into())
    }

    async fn config(&self) -> Result<kube::Config, Error> {
        let options =
            KubeConfigOptions { context: self.context.clone(), cluster: self.cluster.clone(), user: self.user.clone() };
        let is_chosen =
            self.kubeconfig.is_some() || self.context.is_some() || self.cluster.is_some() || self.user.is_some();
        let file = self.file();
        let chosen = file.as_ref().ok().map(|file| self.chosen(file));
        let loaded = match file {
            Ok(file) => kube::Config::from_custom_kubeconfig(file, &options).await,
            Err(error) => Err(error),
        };
        let mut is_own_cluster = false;
        let mut config = match (loaded, &self.server) {
            (Ok(config), _) => config,
            (Err(KubeconfigError::ParseNoProxy(_) | KubeconfigError::ParseProxyUrl(_)), _) => {
                let config = chosen.as_ref().and_then(kubeconfig::Chosen::config);
                config.ok_or_else(|| Error::Kubeconfig("the cluster's certificate authority cannot be read".into()))?
            }
            (Err(_), Some(server)) if !is_chosen => kube::Config::new(server.clone()),
            (Err(error), _) => {
                let may_be_in_pod = !is_chosen && std::env::var_os("KUBECONFIG").is_none();
                let own = may_be_in_pod.then(kube::Config::incluster).and_then(Result::ok);
                is_own_cluster = self.server.is_none();
                own.ok_or_else(|| Error::Kubeconfig(error.to_string()))?
            }
        };
        if let Some(server) = &self.server {
            config.cluster_url = server.clone();
        }
        if let Some(token) = &self.token {
            config.auth_info = kube::config::AuthInfo { token: Some(token.clone().into()), ..Default::default() };
        }
        let stated = chosen.as_ref().and_then(|chosen| chosen.cluster.as_ref()?.proxy_url.as_deref());
        // A Pod's proxy is for leaving the cluster.
        let proxy =
            proxy::choose(&config.cluster_url, stated, |name| std::env::var(name).ok().filter(|_| !is_own_cluster));
        config.proxy_url =
            proxy.map_err(|reason| Error::Unreachable { server: config.cluster_url.to_string(), reason })?;
        oidc::arrange(self, &mut config.auth_info);
        if let Some(user) = &self.impersonate {
            config.auth_info.impersonate = Some(user.clone());
            config.auth_info.impersonate_groups = Some(self.as_group.clone());
        }
        if let Some(plugin) = config.auth_info.exec.as_mut().filter(|_| self.is_unattended) {
            plugin.interactive_mode = Some(kube::config::ExecInteractiveMode::Never);
        }
        config.accept_invalid_certs |= self.insecure_skip_tls_verify;
        Ok(config)
    }
}

/// What went wrong, and what to do about it.
pub fn in_words(error: &Error) -> String {
    match error {
        Error::Kubeconfig(reason) => {
            format!("cannot tell which cluster to use: {reason}\nSet KUBECONFIG, or pass --kubeconfig and --context.")
        }
        Error::Name(name) => format!("{name:?} is not a valid name"),
        Error::NotInstalled => format!(
            "Coroner is not installed in this cluster: it has no FailureReport resource (failurereports.coroner.dev).\n\
             To look at what is failing now, with nothing installed, run: {} diagnose",
            super::program()
        ),
        Error::Forbidden { action, said } => {
            format!("you do not have permission to {action}.\n{}\nThe API server said: {said}", advice(action))
        }
        Error::Unauthorised { server } => {
            format!("the cluster at {server} does not accept your credentials. Log in again, or check --context.")
        }
        Error::Unreachable { server, reason } => format!("cannot reach the cluster at {server}: {reason}"),
        Error::Timeout { action, server, timeout } => {
            format!("cannot {action}: {server} did not answer within {timeout}. Try a longer --request-timeout.")
        }
        Error::Failed { action, source } if cluster::reason(source).contains("OIDC") => {
            format!("cannot {action}: {}\nLog in again, or check --context.", cluster::reason(source))
        }
        Error::Failed { action, source } => format!("cannot {action}: {}", cluster::reason(source)),
    }
}

fn advice(refused: &Action) -> &'static str {
    if refused.is_in_all_namespaces() {
        "Name a namespace with -n, or ask an administrator for access to all of them."
    } else if refused.is_on_reports() && refused.only_reads() {
        "Ask an administrator for get, list and watch on failurereports.coroner.dev."
    } else {
        "Ask an administrator for that permission."
    }
}
