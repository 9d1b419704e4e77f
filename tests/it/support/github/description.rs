//! Holds requests to GitHub's OpenAPI description.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::published::{CLOUD_API, ENTERPRISE_API};

pub(super) struct Operation {
    document: &'static Value,
    described: &'static Value,
    /// From the path and the query.
    pub parameters: BTreeMap<String, String>,
}

impl Operation {
    pub(super) fn find(enterprise: bool, method: &str, path: &str, query: &str) -> Option<Self> {
        let document: &Value = if enterprise { &ENTERPRISE_API } else { &CLOUD_API };
        let candidates = document["paths"].as_object()?.iter().filter_map(|(template, item)| {
            Some((item.get(method.to_lowercase())?, path_parameters(template, path)?))
        });
        // `/pulls/comments` is not `/pulls/{pull_number}`.
        let (described, mut parameters) = candidates.min_by_key(|(_, found)| found.len())?;
        parameters.extend(url::form_urlencoded::parse(query.as_bytes()).into_owned());
        Some(Self { document, described, parameters })
    }

    pub(super) fn id(&self) -> &'static str {
        self.described["operationId"].as_str().unwrap_or_default()
    }

    /// GitHub's example of a successful answer.
    pub(super) fn example(&self) -> &'static Value {
        let answers = &self.described["responses"];
        let answer = answers.get("200").or(answers.get("201")).unwrap_or(&answers["202"]);
        let examples = answer["content"]["application/json"]["examples"].as_object();
        let example = examples.and_then(|all| all.values().next());
        example.map_or(&Value::Null, |example| &self.follow(example)["value"])
    }

    /// Every way in which the request breaks the description.
    pub(super) fn violations(&self, body: Option<&Value>) -> Vec<String> {
        let mut found = Vec::new();
        let described = self.described["parameters"].as_array().into_iter().flatten();
        let described: Vec<_> = described.map(|parameter| self.follow(parameter)).collect();
        for (name, text) in &self.parameters {
            let Some(parameter) = described.iter().find(|it| it["name"] == name.as_str()) else {
                found.push(format!("there is no parameter `{name}`"));
                continue;
            };
            let is_number = self.follow(&parameter["schema"])["type"] == "integer";
            let number = text.parse::<u64>().ok().filter(|_| is_number);
            let value = number.map_or_else(|| json!(text), Value::from);
            found.extend(self.errors(&parameter["schema"], &value));
        }

        let wanted = &self.described["requestBody"];
        match (body, wanted["content"]["application/json"].get("schema")) {
            (Some(body), Some(schema)) => found.extend(self.errors(schema, body)),
            (Some(_), None) => found.push("it takes no body".into()),
            (None, _) if wanted["required"] == true => found.push("it needs a JSON body".into()),
            (None, _) => {}
        }
        found
    }

    fn errors(&self, schema: &Value, value: &Value) -> Vec<String> {
        let validator = jsonschema::draft4::new(&self.strict(schema)).expect("the schema compiles");
        validator.iter_errors(value).map(|error| error.to_string()).collect()
    }

    /// Plain JSON Schema that also refuses unknown keys, which GitHub would silently ignore.
    fn strict(&self, schema: &Value) -> Value {
        match self.follow(schema) {
            Value::Array(items) => items.iter().map(|item| self.strict(item)).collect(),
            Value::Object(keys) => {
                let mut strict: Value =
                    keys.iter().map(|(key, value)| (key.clone(), self.strict(value))).collect();
                if strict["type"] == "object" && keys.contains_key("properties") {
                    let others = keys.get("additionalProperties").map(|it| self.strict(it));
                    strict["additionalProperties"] = others.unwrap_or(json!(false));
                }
                match strict["nullable"].as_bool() {
                    Some(true) => json!({ "anyOf": [strict, { "type": "null" }] }),
                    _ => strict,
                }
            }
            other => other.clone(),
        }
    }

    fn follow<'a>(&self, value: &'a Value) -> &'a Value {
        let pointer = value["$ref"].as_str().and_then(|target| target.strip_prefix('#'));
        pointer.and_then(|pointer| self.document.pointer(pointer)).unwrap_or(value)
    }
}

fn path_parameters(template: &str, path: &str) -> Option<BTreeMap<String, String>> {
    let mut parameters = BTreeMap::new();
    let mut segments = path.split('/');
    for part in template.split('/') {
        let segment = segments.next()?;
        if let Some(name) = part.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
            let (decoded, _) = url::form_urlencoded::parse(segment.as_bytes()).next()?;
            parameters.insert(name.to_owned(), decoded.into_owned());
        } else if part != segment {
            return None;
        }
    }
    segments.next().is_none().then_some(parameters)
}
