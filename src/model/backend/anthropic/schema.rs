//! The part of JSON Schema that Anthropic's structured output takes. The door checks the rest.

use serde_json::{Map, Value};

/// `None` if leaving things out would forbid answers that `schema` allows, as for a map: every
/// object must be closed. Schemas are our own, so their depth is small.
pub(super) fn supported(schema: &Value) -> Option<Value> {
    let mut kept = Map::new();
    for (keyword, value) in schema.as_object()? {
        let value = match keyword.as_str() {
            "type" | "required" | "enum" | "const" | "description" | "title" | "$ref" => {
                value.clone()
            }
            "items" => supported(value)?,
            "anyOf" | "oneOf" | "allOf" => {
                value.as_array()?.iter().map(supported).collect::<Option<_>>()?
            }
            "properties" | "$defs" | "definitions" => {
                let named = |(name, it): (&String, _)| Some((name.clone(), supported(it)?));
                value.as_object()?.iter().map(named).collect::<Option<Map<_, _>>>()?.into()
            }
            "additionalProperties" if *value == false => value.clone(),
            "additionalProperties" | "patternProperties" | "prefixItems" => return None,
            _ => continue,
        };
        kept.insert(if keyword == "oneOf" { "anyOf".into() } else { keyword.clone() }, value);
    }
    if kept.contains_key("properties") {
        kept.insert("additionalProperties".into(), false.into());
    }
    let is_open = schema["type"] == "object" && !kept.contains_key("additionalProperties");
    (!is_open).then(|| kept.into())
}
