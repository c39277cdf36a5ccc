//! The heap size that a container's environment or arguments set: the one fact derived from a variable's value.

use k8s_openapi::api::core::v1::Container;

use crate::api::{Heap, quantity};

/// The setting that wins: arguments come after the environment, and later options override earlier ones.
pub fn largest(container: &Container) -> Option<Heap> {
    let limits = container.resources.as_ref().and_then(|resources| resources.limits.as_ref());
    let limit = limits.and_then(|limits| quantity::parse(&limits.get("memory")?.0));
    let variables = container
        .env
        .iter()
        .flatten()
        .filter_map(|variable| Some((variable.name.as_str(), variable.value.as_deref()?)));
    let arguments =
        container.command.iter().chain(&container.args).flatten().map(|argument| ("args", argument.as_str()));
    let mut settings = variables.chain(arguments).filter_map(|(source, text)| {
        let in_options =
            || text.split_whitespace().filter_map(|word| option(word.trim_matches(['"', '\'']), limit)).next_back();
        let (runtime, bytes) = variable(source, text).or_else(in_options)?;
        Some(Heap { runtime: runtime.into(), bytes: bytes as i64, source: source.into() })
    });
    settings.rfind(|heap| heap.bytes > 0)
}

fn variable(name: &str, value: &str) -> Option<(&'static str, f64)> {
    match name {
        "GOMEMLIMIT" => Some(("Go", quantity::parse(value.trim_end_matches('B'))?)),
        "DOTNET_GCHeapHardLimit" | "COMPlus_GCHeapHardLimit" => {
            Some((".NET", u64::from_str_radix(value.trim_start_matches("0x"), 16).ok()? as f64))
        }
        "MAX_HEAP_SIZE" | "JVM_XMX" | "JVM_MAXIMUM_MEMORY" => Some(("JVM", java_size(value)?)),
        _ => None,
    }
}

fn option(word: &str, limit: Option<f64>) -> Option<(&'static str, f64)> {
    if let Some(size) = word.strip_prefix("-Xmx").or_else(|| word.strip_prefix("-XX:MaxHeapSize=")) {
        return Some(("JVM", java_size(size)?));
    }
    if let Some(percent) = word.strip_prefix("-XX:MaxRAMPercentage=") {
        return Some(("JVM", limit? * percent.parse::<f64>().ok()? / 100.0));
    }
    let mebibytes =
        word.strip_prefix("--max-old-space-size=").or_else(|| word.strip_prefix("--max_old_space_size="))?;
    Some(("Node.js", mebibytes.parse::<f64>().ok()? * 1_048_576.0))
}

/// The JVM's `k`, `m` and `g` are powers of 1024.
fn java_size(text: &str) -> Option<f64> {
    let suffix = if text.ends_with(|unit: char| unit.is_ascii_alphabetic()) { "i" } else { "" };
    quantity::parse(&format!("{}{suffix}", text.to_ascii_uppercase()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn heap(container: serde_json::Value) -> Option<(String, i64, String)> {
        largest(&serde_json::from_value(container).unwrap()).map(|heap| (heap.runtime, heap.bytes >> 20, heap.source))
    }

    #[test]
    fn reads_each_runtime() {
        for (name, value, runtime, mebibytes) in [
            ("JAVA_OPTS", "-Xms1g -Xmx2G -Dx=y", "JVM", 2048),
            ("JAVA_TOOL_OPTIONS", "-XX:MaxRAMPercentage=75.0", "JVM", 768),
            ("NODE_OPTIONS", "--max-old-space-size=4096", "Node.js", 4096),
            ("GOMEMLIMIT", "900MiB", "Go", 900),
            ("DOTNET_GCHeapHardLimit", "0x10000000", ".NET", 256),
        ] {
            let container =
                json!({"env": [{"name": name, "value": value}], "resources": {"limits": {"memory": "1Gi"}}});
            assert_eq!(heap(container), Some((runtime.into(), mebibytes, name.into())));
        }
    }

    #[test]
    fn arguments_override_the_environment() {
        let container =
            json!({"env": [{"name": "JAVA_OPTS", "value": "-Xmx1g"}], "args": ["-c", "java -Xmx512m -jar a.jar"]});
        assert_eq!(heap(container), Some(("JVM".into(), 512, "args".into())));
        assert_eq!(heap(json!({"args": ["-Xmx$(HEAP)"]})), None);
    }
}
