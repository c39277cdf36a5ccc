//! Generates `docs/reference/configuration.md` from the configuration's types.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::Config;

const INTRODUCTION: &str = "\
# Configuration

<!-- Generated from src/config by `make generate`. -->

Coroner reads one YAML file, given with `--config`. The chart renders it from its `config` value and restarts the
operator when it changes. Every key is optional, `{}` is valid, and an unknown key is an error that names it.
Durations are written `30s`, `5m`, `1h30m` or `7d`; sizes `64Ki` or `32Mi`.

```yaml
watch:
  excludeNamespaces: [\"preview-*\"]
thresholds:
  stuckAfter: 10m
```
";

/// The reference page, in Markdown.
pub fn reference() -> String {
    let generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
    let schema = generator.into_root_schema_for::<Config>().to_value();
    let mut page = INTRODUCTION.to_owned();
    for (name, section) in properties(&schema) {
        page +=
            &format!("\n## `{name}`\n\n{}\n\n| key | default | meaning |\n| --- | --- | --- |\n", description(section));
        write_children(&mut page, "", section);
    }
    page
}

fn write_children(page: &mut String, prefix: &str, schema: &Value) {
    for (name, child) in properties(schema.get("items").unwrap_or(schema)) {
        let default = match &child["default"] {
            Value::Null | Value::Object(_) => String::new(),
            Value::String(text) if !text.is_empty() => format!("`{text}`"),
            other => format!("`{other}`"),
        };
        *page += &format!("| `{prefix}{name}` | {default} | {} |\n", description(child));
        let list = if child.get("items").is_some() { "[]" } else { "" };
        write_children(page, &format!("{prefix}{name}{list}."), child);
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|")
}
