//! The JSON Schema that `--schema` prints.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use super::line::Line;

/// The schema that every line of `--json` satisfies.
pub static SCHEMA: LazyLock<String> = LazyLock::new(|| {
    let mut settings = SchemaSettings::draft2020_12().for_serialize().with_transform(RecursiveTransform(tighten));
    settings.inline_subschemas = true;
    let mut schema = json_schema!({
        "$schema": settings.meta_schema,
        "title": "A line of destrier --json",
        "type": "object",
        "properties": {
            "type": {"type": "string", "description": "The line's first word."},
            "request": {"type": "string", "pattern": "^[!-~]{1,64}$", "description": "The @ID of the command, if it has one."}
        }
    });
    for (key, value) in std::mem::take(settings.into_generator().into_root_schema_for::<Line>().ensure_object()) {
        schema.ensure_object().entry(key).or_insert(value);
    }
    format!("{:#}", schema.as_value())
});

/// Says that a key which may be left out is never `null`, and drops formats such as `uint64`, which are not standard.
fn tighten(schema: &mut Schema) {
    schema.remove("format");
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (key, property) in properties {
        if !required.contains(&json!(key))
            && let Some(Value::Array(types)) = property.get("type")
        {
            property["type"] = types[0].clone();
        }
    }
}
