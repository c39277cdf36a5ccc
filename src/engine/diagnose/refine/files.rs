//! Errors about a path: which volume holds it, and what the security context has to do with it.

use crate::{
    api::{Cause, Confidence, Evidence, Mount},
    config::RuleTag,
    engine::diagnose::{
        candidate::{Candidate, Weight},
        input::DiagnosisInput,
        values::Values,
    },
    text::pattern::Fixed,
};

static PART_OF_IMAGE: Fixed = Fixed::new(r"/s?bin/|/lib(?:64)?/.*\.\w+$|node_modules|\.(?:so|jar|dll|sh)\b");
static WRITING: Fixed = Fixed::new(r"mkdir|makedirs|creat|writ|touch|mktemp|temp(?:orary)? ?(?:dir|file)");

fn describe_mount(input: &DiagnosisInput, mount: &Mount) -> (String, Evidence) {
    let volume = input.volume(mount);
    let backing = volume.map(|volume| format!(" ({})", format!("{} {}", volume.kind, volume.source).trim()));
    let name = format!("volume {}{}", mount.volume, backing.unwrap_or_default());
    let evidence = input.spec_quote(&format!(
        "{name} is mounted at {}{}",
        mount.path,
        if mount.read_only { ", readOnly: true" } else { "" }
    ));
    (name, evidence)
}

pub fn files(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let path = values.read("path").unwrap_or_default();
    let mount = input.mount_of(&path);
    let security = &input.container.security;
    let cause = candidate.finding.cause.clone();
    // A missing program or library is a fault of the image, and is mended differently.
    let is_part_of_image = cause == Cause::MissingFile && PART_OF_IMAGE.is_match(&path);
    let candidate = if is_part_of_image { candidate.at_most(Confidence::Medium) } else { candidate };
    if values.has_tag(RuleTag::ServiceAccountToken) {
        let mounted = input.mount_of("/var/run/secrets/kubernetes.io/serviceaccount").is_some();
        let absent = (!mounted && !input.container.name.is_empty())
            .then(|| input.spec_quote("nothing is mounted at /var/run/secrets/kubernetes.io/serviceaccount"));
        return candidate.citing(absent);
    }

    // Libraries that try one directory after another report the last error, or none, rather than EROFS.
    let found_nowhere = values.has_tag(RuleTag::NowhereToWrite);
    let hides_it = found_nowhere || (cause == Cause::MissingFile && WRITING.is_match(values.line));
    if security.read_only_root_filesystem && mount.is_none() && (cause == Cause::ReadOnlyFilesystem || hides_it) {
        // Without a whole path, any of the container's volumes may be the one that was meant.
        let is_unmounted = path.starts_with('/') || input.own_mounts().next().is_none();
        let unmounted = if is_unmounted { ", and no volume is mounted for it" } else { "" };
        let summary = format!(
            "{} cannot write{}: readOnlyRootFilesystem is set{unmounted}.",
            input.who(),
            values.phrase("to", "path")
        );
        let limit = if cause == Cause::MissingFile || !is_unmounted { Confidence::Medium } else { Confidence::High };
        let mut candidate = candidate
            .restated(Cause::ReadOnlyFilesystem, summary)
            .citing([input.spec_quote("securityContext.readOnlyRootFilesystem: true")])
            .suggesting(format!("Mount an emptyDir volume on the directory that it writes to{}, and keep the root filesystem read-only.", values.phrase("for", "path")));
        // The spec bears out what the line only suggested.
        if found_nowhere && candidate.weight == Weight::Stated {
            let was_guess = candidate.finding.confidence == Confidence::Low;
            candidate.finding.confidence = if was_guess { Confidence::Medium } else { Confidence::High };
        }
        return candidate.at_most(limit);
    }

    let mounted = mount.filter(|_| !values.withheld);
    let user = security.run_as_user.filter(|_| cause == Cause::PermissionDenied).map(|user| {
        let group = security.fs_group.map_or("no fsGroup".into(), |group| format!("fsGroup: {group}"));
        input.spec_quote(&format!("runAsUser: {user}, {group}"))
    });
    let Some(mount) = mounted else { return candidate.citing(user) };
    let (volume, evidence) = describe_mount(input, mount);
    let advice = match cause {
        Cause::MissingFile => format!(
            "The path is inside {volume}: check that it holds that name, and that the mount does not hide the image's own files."
        ),
        Cause::ReadOnlyFilesystem => format!(
            "The path is inside {volume}. ConfigMap and Secret volumes are always read-only, so copy the files to an emptyDir; for others, drop readOnly or check the storage for errors."
        ),
        _ if input.volume(mount).is_some_and(|it| matches!(&*it.kind, "secret" | "configMap")) => format!(
            "The path is inside {volume}, which cannot be written to. To read it, the container's user needs a wider defaultMode or an fsGroup."
        ),
        _ if security.fs_group.is_none() => format!(
            "The path is inside {volume}: set the Pod's securityContext.fsGroup to the program's group, or change the owner in an init container."
        ),
        _ => format!(
            "The path is inside {volume}. fsGroup does not apply to hostPath or most NFS volumes, so change the owner there."
        ),
    };
    candidate.citing([evidence]).citing(user).first_suggesting(advice)
}

pub fn full_volume(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let Some(mount) = values.get("path").and_then(|path| input.mount_of(&path)) else { return candidate };
    let (volume, evidence) = describe_mount(input, mount);
    candidate
        .citing([evidence])
        .first_suggesting(format!("Enlarge {volume}. If you delete data from it instead, copy that first."))
}

/// A program that refuses a path for being open to others is made worse by wider access.
pub fn too_open(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let Some(mount) = values.get("path").and_then(|path| input.mount_of(&path)) else { return candidate };
    let (volume, evidence) = describe_mount(input, mount);
    let is = |kinds: &[&str]| input.volume(mount).is_some_and(|volume| kinds.contains(&volume.kind.as_str()));
    let advice = match input.container.security.fs_group {
        _ if is(&["secret", "configMap", "projected"]) => {
            format!("Give {volume} a narrower defaultMode, such as 0400.")
        }
        _ if is(&["emptyDir"]) => format!(
            "An emptyDir such as {volume} is writable by all and has no sticky bit. Have an init container make a private directory in it, or chmod it, and point the program there."
        ),
        Some(group) => format!(
            "fsGroup: {group} makes {volume} group-writable at every mount. Narrow the mode before the program starts, in its command or an init container."
        ),
        None => format!("The path is inside {volume}: narrow its mode in an init container."),
    };
    candidate.citing([evidence]).first_suggesting(advice)
}

/// Names the volume that holds the data, if the error or the spec leaves no doubt.
pub fn stored_data(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let named = values.get("path").and_then(|path| input.mount_of(&path));
    let mut lasting = input.lasting_mounts();
    let only = lasting.next().filter(|_| lasting.next().is_none());
    candidate.citing(named.or(only).map(|mount| describe_mount(input, mount).1))
}
