//! The entries of a kubeconfig that the flags choose.

use base64::{Engine, prelude::BASE64_STANDARD};
use kube::config::{AuthInfo, Cluster, Kubeconfig, KubeconfigError};
use rustls::pki_types::{CertificateDer, pem::PemObject};

use super::Flags;

pub struct Chosen {
    pub cluster: Option<Cluster>,
    pub user: Option<AuthInfo>,
    namespace: Option<String>,
}

impl Flags {
    pub(super) fn file(&self) -> Result<Kubeconfig, KubeconfigError> {
        self.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from)
    }

    pub(super) fn chosen(&self, file: &Kubeconfig) -> Chosen {
        let name = self.context.as_ref().or(file.current_context.as_ref());
        let context = file.contexts.iter().find(|it| Some(&it.name) == name).and_then(|it| it.context.as_ref());
        let cluster = self.cluster.as_ref().or(context.map(|context| &context.cluster));
        let user = self.user.as_ref().or(context.and_then(|context| context.user.as_ref()));
        Chosen {
            cluster: file.clusters.iter().find(|it| Some(&it.name) == cluster).and_then(|it| it.cluster.clone()),
            user: file.auth_infos.iter().find(|it| Some(&it.name) == user).and_then(|it| it.auth_info.clone()),
            namespace: context.and_then(|context| context.namespace.clone()),
        }
    }

    /// The flags that make kubectl choose the same entries.
    pub(super) fn for_kubectl(&self) -> Vec<String> {
        let kubeconfig = self.kubeconfig.as_ref().map(|path| path.display().to_string());
        let server = self.server.as_ref().map(ToString::to_string);
        let flags = [
            ("kubeconfig", &kubeconfig),
            ("context", &self.context),
            ("cluster", &self.cluster),
            ("user", &self.user),
            ("server", &server),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value.as_ref()?))).collect()
    }
}

impl Chosen {
    /// What kube makes of the entries, for when it gives up over a proxy variable that kubectl accepts.
    pub fn config(&self) -> Option<kube::Config> {
        let cluster = self.cluster.as_ref()?;
        let mut config = kube::Config::new(cluster.server.as_ref()?.parse().ok()?);
        let authorities = match (&cluster.certificate_authority_data, &cluster.certificate_authority) {
            (Some(data), _) => Some(BASE64_STANDARD.decode(data.trim()).ok()?),
            (None, Some(path)) => Some(std::fs::read(path).ok()?),
            (None, None) => None,
        };
        if let Some(pem) = authorities {
            let certificates = CertificateDer::pem_slice_iter(&pem).map(|parsed| Some(parsed.ok()?.to_vec()));
            config.root_cert = Some(certificates.collect::<Option<_>>()?);
        }
        config.accept_invalid_certs = cluster.insecure_skip_tls_verify == Some(true);
        config.tls_server_name.clone_from(&cluster.tls_server_name);
        config.default_namespace = self.namespace.clone().unwrap_or(config.default_namespace);
        config.auth_info = self.user.clone().unwrap_or_default();
        if let Some(plugin) = config.auth_info.exec.as_mut().filter(|plugin| plugin.provide_cluster_info) {
            plugin.cluster = Some(cluster.try_into().ok()?);
        }
        Some(config)
    }
}
