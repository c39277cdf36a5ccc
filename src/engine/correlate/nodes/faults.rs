//! The ways of failing that a node can cause, told from those that a Pod's own spec causes.

use crate::model::Pod;

pub(super) const MESSAGE_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fault {
    Mount,
    Device,
    Sandbox,
    Runtime,
    Disk,
}

impl Fault {
    pub const ALL: [Self; 5] = [Self::Mount, Self::Device, Self::Sandbox, Self::Runtime, Self::Disk];

    pub fn shows_in_probe(self) -> bool {
        !matches!(self, Self::Mount | Self::Device)
    }

    /// How many unrelated workloads must suffer it. Two may well share one broken file server.
    pub fn quorum(self) -> usize {
        if self == Self::Mount { 3 } else { 2 }
    }

    pub fn of_event(reason: &str, message: &str) -> Option<Self> {
        const POD_SANDBOX: [&str; 6] =
            ["no runtime for", "runtimeclass", "runtimehandler", "network-attachment-definition", "sysctl", "hostport"];
        const POD_MOUNT: [&str; 12] = [
            "\" not found",
            "not registered",
            "non-existent",
            "multi-attach",
            "hostpath type check",
            "access denied",
            "permission denied",
            "permissiondenied",
            "does not exist",
            "bad option",
            "secretproviderclass",
            "unmounted volumes=",
        ];
        let text = || message.to_lowercase();
        let (fault, own) = match reason {
            "FailedCreatePodSandBox" | "NetworkNotReady" | "FailedCreatePodContainer" => {
                (Self::Sandbox, &POD_SANDBOX[..])
            }
            "FailedMount" | "FailedAttachVolume" | "FailedMapVolume" => (Self::Mount, &POD_MOUNT[..]),
            _ => return None,
        };
        match text() {
            text if mentions(&text, &DISK) => Some(Self::Disk),
            text => (!mentions(&text, own)).then_some(fault),
        }
    }

    /// The fault that the Pod's status shows, with the kubelet's reason and message.
    pub fn of_status(pod: &Pod) -> Option<(Self, &str, &str)> {
        let status = &pod.status;
        if status.reason == "UnexpectedAdmissionError" {
            return Some((Self::Device, &status.reason, &status.message));
        }
        let stopped = pod.containers().map(|(_, status)| status).filter(|status| status.state.running.is_none());
        let mut complaints = stopped.flat_map(|status| {
            let waiting = status.state.waiting.iter().map(|waiting| (&waiting.reason, &waiting.message));
            let ended = status.state.terminated.as_ref().or(status.last_state.terminated.as_ref());
            waiting.chain(ended.map(|ended| (&ended.reason, &ended.message)))
        });
        complaints.find_map(|(reason, message)| Some((Self::of_container(reason, message)?, &**reason, &**message)))
    }

    fn of_container(reason: &str, message: &str) -> Option<Self> {
        const DEVICE: [&str; 3] =
            ["nvml", "nvidia-container-cli: initialization", "nvidia-container-cli: device error"];
        const RUNTIME: [&str; 9] = [
            "context deadline exceeded",
            "failed to reserve container name",
            "ttrpc",
            "containerd.sock",
            "crio.sock",
            "too many open files",
            "resource temporarily unavailable",
            "unable to apply cgroup configuration",
            "failed to start shim",
        ];
        let is_start =
            matches!(reason, "CreateContainerError" | "RunContainerError" | "StartError" | "ContainerCannotRun");
        if !is_start && !matches!(reason, "ErrImagePull" | "ImagePullBackOff" | "ImageInspectError") {
            return None;
        }
        match message.to_lowercase() {
            text if mentions(&text, &DISK) => Some(Self::Disk),
            text if is_start && mentions(&text, &DEVICE) => Some(Self::Device),
            text if is_start && mentions(&text, &RUNTIME) => Some(Self::Runtime),
            _ => None,
        }
    }
}

const DISK: [&str; 3] = ["no space left on device", "input/output error", "structure needs cleaning"];

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}
