//! Small models often write a call of a tool as their answer's text, where the server misses it.

use serde_json::Value;

use super::backend::ToolSpec;

/// The tool's name and the arguments. Among prose only a call of one of `tools` counts, since an
/// answer may quote JSON of the same shape.
pub(super) fn written_call(text: &str, tools: &[ToolSpec]) -> Option<(String, Value)> {
    let (before, json) = text.split_at(text.find('{')?);
    let value = serde_json::Deserializer::from_str(json).into_iter::<Value>().next()?.ok()?;
    let call = ["next", "function"].iter().find_map(|key| value.get(key)).unwrap_or(&value);
    let name = ["name", "tool"].iter().find_map(|key| call.get(key)?.as_str())?;
    let arguments = match ["arguments", "parameters"].iter().find_map(|key| call.get(key)) {
        Some(Value::String(quoted)) => serde_json::from_str(quoted).ok()?,
        Some(arguments) => arguments.clone(),
        None => value.get("next").map(|_| Value::Null)?,
    };
    let is_markup = |word: &str| word.starts_with(['<', '[']) || word.starts_with("```");
    let is_meant =
        before.split_whitespace().all(is_markup) || tools.iter().any(|tool| tool.name == name);
    (is_meant && !tools.is_empty()).then(|| (name.to_owned(), arguments))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{ToolSpec, written_call};

    fn call_in(text: &str) -> Option<(String, Value)> {
        written_call(text, &[ToolSpec { name: "read", description: "", parameters: json!({}) }])
    }

    #[test]
    fn a_call_is_found_in_the_forms_that_models_write() {
        for text in [
            r#"<tool_call> {"name": "read", "arguments": {"path": "A"}} </tool_call>"#,
            r#"[TOOL_CALLS][{"name": "read", "arguments": "{\"path\": \"A\"}"}]"#,
            r#"Let me look. {"name": "read", "parameters": {"path": "A"}} {"name": "read"}"#,
            r#"{"next": {"tool": "read", "arguments": {"path": "A"}}}"#,
        ] {
            assert_eq!(call_in(text), Some(("read".into(), json!({ "path": "A" }))), "{text}");
        }
    }

    #[test]
    fn an_answer_may_quote_json_of_the_same_shape() {
        let job = "```json\n{\"name\": \"export\", \"arguments\": {}}\n```";
        assert_eq!(call_in(&format!("A job looks like this:\n{job}")), None);
        assert!(call_in(job).is_some());
    }
}
