//! JSON schemas for answers and for tools' arguments.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::telemetry::text::shorten;

/// In one piece, since not every server follows references.
pub(super) fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

pub(super) fn check(schema: &Value, value: &Value) -> Result<(), String> {
    let validator = jsonschema::validator_for(schema).map_err(|cause| cause.to_string())?;
    validator.validate(value).map_err(|fault| {
        let at = fault.instance_path().to_string();
        let at = if at.is_empty() { at } else { format!(" at {at}") };
        shorten(&format!("it doesn't fit the schema{at}: {}", fault.masked()), 300)
    })
}

/// The parser has bounded the depth.
pub(super) fn rewrite_strings(
    value: &mut Value,
    rewrite: &dyn Fn(&str) -> Result<String, String>,
) -> Result<(), String> {
    match value {
        Value::String(text) => rewrite(text).map(|new| *text = new),
        Value::Array(items) => items.iter_mut().try_for_each(|it| rewrite_strings(it, rewrite)),
        Value::Object(fields) => {
            fields.values_mut().try_for_each(|it| rewrite_strings(it, rewrite))
        }
        _ => Ok(()),
    }
}
