//! The calls that give a dossier its prose.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{DESCRIBE, How, Json, Purpose};

pub(crate) const RESPONSIBILITIES: Purpose<Json<Responsibilities>> =
    Purpose::new(How { skill: "describe-class", ..DESCRIBE.how });

pub(crate) const ACCOUNT: Purpose<Json<Account>> =
    Purpose::new(How { skill: "describe-method", ..DESCRIBE.how });

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Responsibilities {
    #[schemars(length(max = 5), inner(length(max = 240)))]
    pub responsibilities: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Account {
    #[schemars(length(max = 600))]
    pub account: String,
}
