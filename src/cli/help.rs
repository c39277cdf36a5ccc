//! What `--help` prints after a command's options. `docs/reference/cli.md` is made from it.

pub const LIST: &str = "\
States:
  Active         The workload or node has not recovered
  Retrying       The run has failed attempts, or is stuck, and is still trying
  Failed         The run failed for good, whether or not it has been deleted since
  Succeeded      The run succeeded on a retry
  Recovered      It is healthy again, or a later run succeeded
  Removed        It was deleted without recovering
  Superseded     A report on its node explains it
  NeedsApproval  A remediation waits for `approve`

A row counts the failures since its report was last reopened, and a count such as 14+ is a lower bound. --summary also \
counts the earlier ones. --since never leaves out what is still failing. --watch prints the oldest first, and then a \
row whenever a cause, count or state changes.";

pub const EXPLAIN: &str = "\
In a name, * matches anything, and so does the … in one that `list` shortened. Of several reports, an active one on a \
long-running workload is shown, or else the newest. A Pod that no report names is matched to a workload by the form of \
its name. Without -n, a name that is in exactly one other namespace is found there.

Reports on Nodes are in the operator's namespace. Name that with -n, unless you may list reports in all namespaces.

It exits with 1 if there is no such report, or none within --since. If a newer Job or Pod has the same name, it says so \
first.";

pub const LOGS: &str = "\
It finds the report as `explain` does. A report keeps the first attempt, the latest, and one for each distinct way of \
failing, and --attempt counts those. Standard output holds only the log.

--full takes credentials from variables such as AWS_ACCESS_KEY_ID, or else from your AWS profile. For a profile with \
SSO or a role, it runs `aws`, version 2.9 or later.";

pub const APPROVE: &str = "\
It sets coroner.dev/approve on the Node or Job, so you must be allowed to patch that. It approves one proposal, refuses \
an object that has been replaced since the report, and looks for a Job only in the given or current namespace.";

pub const MUTE: &str = "\
It sets coroner.dev/muted-until, so you must be allowed to patch what holds that:
  A Deployment, StatefulSet, DaemonSet or CronJob  The object, even before it fails
  A Job, with the other runs of the same work      The Job and its reports
  A namespace, with all its workloads              The Namespace
  A node, with the failures that it explains       The Node
  Any other kind, or something that is gone        Its reports, for as long as it has any

A Pod or a report stands for its workload. Muting again replaces the time. `unmute` takes the same names, and leaves a \
mute on the owner or the namespace in place.";

pub const DIAGNOSE: &str = "\
Exit codes:
  0  It ran, whatever it found
  1  --check found something; a log on its own counts only if a cause is found in it
  2  The usage or some of the input is bad, or the cluster cannot be read

A Pod in the files that something definite blocks, such as a lack of room, is reported as if that had lasted, unless \
you give --at.";

pub const WATCH: &str = "\
It exits with the command's code: 128 plus the signal if one killed it, 127 if it was not found, and 126 if it could \
not be run. The command keeps standard input and output, and Coroner writes to standard error.

Coroner never stops the command, and passes on SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1 and SIGUSR2. In a terminal's \
foreground it leaves the first SIGINT and SIGQUIT to the terminal, so that Ctrl-C arrives once; to interrupt it there \
with `kill`, send the signal twice.

The command waits up to 15s for the watching to start, and runs even if the cluster cannot be watched. The explanation \
afterwards may take up to 45s, and a signal cuts it short.";

pub const COMPLETIONS: &str = r#"To load it in bash:
  source <(coroner completions bash)

To complete `kubectl coroner`, with causes and the names of what has failed, in kubectl 1.26 or later:
  cd ~/.local/bin
  printf '#!/bin/sh\nexec kubectl-coroner __complete "$@"\n' > kubectl_complete-coroner
  chmod +x kubectl_complete-coroner"#;
