//! The cluster and namespace that Helm or kubectl is told to use, which are the ones to watch.

use std::ffi::OsString;

use crate::cli::connection::Flags;

/// A setting's flags, and Helm's environment variable for it.
type Setting = (&'static [&'static str], Option<&'static str>);

struct Tool {
    namespace: Setting,
    context: Setting,
    cluster: Setting,
    server: Setting,
    user: Setting,
    token: Setting,
}

const KUBECONFIG: Setting = (&["--kubeconfig"], None);
const HELM: Tool = Tool {
    namespace: (&["-n", "--namespace"], Some("HELM_NAMESPACE")),
    context: (&["--kube-context"], Some("HELM_KUBECONTEXT")),
    cluster: (&[], None),
    server: (&["--kube-apiserver"], Some("HELM_KUBEAPISERVER")),
    user: (&[], None),
    token: (&["--kube-token"], Some("HELM_KUBETOKEN")),
};
const KUBECTL: Tool = Tool {
    namespace: (&["-n", "--namespace"], None),
    context: (&["--context"], None),
    cluster: (&["--cluster"], None),
    server: (&["-s", "--server"], None),
    user: (&["--user"], None),
    token: (&["--token"], None),
};

/// Coroner's own flags, with the command's in place of those that are absent.
pub fn follow(own: &Flags, program: &str, words: &[OsString], variable: impl Fn(&str) -> Option<String>) -> Flags {
    let mut flags = own.clone();
    let tool = match program.trim_end_matches(".exe") {
        "helm" => HELM,
        "kubectl" | "oc" => KUBECTL,
        _ => return flags,
    };
    let read = |(names, fallback): Setting| {
        value_of(names, words).map(str::to_owned).or_else(|| variable(fallback?)).filter(|value| !value.is_empty())
    };
    flags.namespace = flags.namespace.or_else(|| read(tool.namespace));
    flags.kubeconfig = flags.kubeconfig.or_else(|| read(KUBECONFIG).map(Into::into));
    // The credentials of one cluster must not be sent to the address of another.
    if own.context.is_some() || own.cluster.is_some() || own.server.is_some() {
        return flags;
    }
    let with_scheme = |server: String| if server.contains("://") { server } else { format!("https://{server}") };
    flags.context = read(tool.context);
    flags.cluster = read(tool.cluster);
    flags.server = read(tool.server).and_then(|server| with_scheme(server).parse().ok());
    // Elsewhere `--user` may mean something else, as it does to `kubectl create rolebinding`.
    if (flags.cluster.is_some() || flags.server.is_some()) && own.user.is_none() && own.token.is_none() {
        (flags.user, flags.token) = (read(tool.user), read(tool.token));
    }
    flags
}

/// The last value of a flag, written `--flag value`, `--flag=value` or `-fvalue`.
fn value_of<'a>(names: &[&str], words: &'a [OsString]) -> Option<&'a str> {
    let mut words = words.iter().filter_map(|word| word.to_str()).take_while(|word| *word != "--");
    let mut value = None;
    while let Some(word) = words.next() {
        let joined = |name: &&str| {
            let rest = word.strip_prefix(*name)?;
            rest.strip_prefix('=').or((!name.starts_with("--")).then_some(rest))
        };
        value = if names.contains(&word) { words.next() } else { names.iter().find_map(joined).or(value) };
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    fn followed(own: &Flags, line: &str, variables: &[(&str, &str)]) -> String {
        let (program, words) = line.split_once(' ').unwrap();
        let words: Vec<_> = words.split(' ').map(OsString::from).collect();
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let it = follow(own, program, &words, variable);
        let (file, server) = (it.kubeconfig.map(|path| path.display().to_string()), it.server.map(|it| it.to_string()));
        let names = ["namespace", "file", "context", "cluster", "server", "user", "token"];
        let all = names.iter().zip([it.namespace, file, it.context, it.cluster, server, it.user, it.token]);
        all.filter_map(|(name, value)| Some(format!("{name}={}", value?))).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_destination_is_taken_only_from_tools_whose_flags_are_known() {
        for (line, expected) in [
            ("helm upgrade shop ./chart -n shop --kube-context prod --wait", "namespace=shop context=prod"),
            ("helm.exe install --kubeconfig=ci.yaml", "file=ci.yaml"),
            ("helm install --kube-apiserver prod:6443 --kube-token t", "server=https://prod:6443/ token=t"),
            ("kubectl -n a rollout status deploy/x --namespace=b", "namespace=b"),
            ("kubectl -nshop --context=prod apply -f . --server-side", "namespace=shop context=prod"),
            ("oc --cluster prod --user ci apply", "cluster=prod user=ci"),
            ("kubectl create rolebinding x --clusterrole view --user ann", ""),
            ("kubectl exec web -- head -n 5", ""),
            ("make -n deploy --context prod", ""),
        ] {
            assert_eq!(followed(&Flags::default(), line, &[]), expected, "{line}");
        }
    }

    #[test]
    fn coroners_flags_come_before_the_commands_and_those_before_helms_variables() {
        let (none, variables) = (Flags::default(), [("HELM_NAMESPACE", "shop"), ("HELM_KUBECONTEXT", "prod")]);
        assert_eq!(followed(&none, "helm install", &variables), "namespace=shop context=prod");
        assert_eq!(followed(&none, "helm install --kube-context dev", &variables), "namespace=shop context=dev");
        assert_eq!(followed(&none, "kubectl apply", &variables), "");
        let mut own = none;
        (own.namespace, own.context) = (Some("a".into()), Some("viewer".into()));
        assert_eq!(followed(&own, "helm install --kube-apiserver prod", &variables), "namespace=a context=viewer");
    }
}
