//! What XML descriptors add to the sources: roles, routes, mappings and the server's resources.

mod kinds;
mod xml;

use std::collections::BTreeMap;

use super::Stereotype;
use super::dossier::{Place, Resource};
use super::technologies::{JAVAX, VENDOR};
use xml::Document;

const VENDORS: [&str; 6] = ["ibm-", "weblogic", "jboss", "glassfish-", "sun-web", "sun-ejb"];

#[derive(Default)]
pub(super) struct Descriptors {
    pub technologies: Vec<(&'static str, Place)>,
    pub registrations: Vec<Registration>,
    pub mappings: Vec<Mapping>,
    /// The name and the text of each named statement.
    pub queries: Vec<(String, String)>,
    pub resources: Vec<Resource>,
    /// The class of each Spring bean, by its id.
    beans: BTreeMap<String, String>,
}

/// A class that a container is told to call.
pub(super) struct Registration {
    pub class: String,
    pub role: Stereotype,
    pub trigger: String,
    pub method: Option<String>,
    pub place: Place,
}

pub(super) struct Mapping {
    pub class: String,
    /// What queries call it.
    pub entity: String,
    pub table: String,
    pub place: Place,
}

struct Reader<'a> {
    path: &'a str,
    found: Descriptors,
}

impl Descriptors {
    /// The error is a clause about the file.
    pub(super) fn of(path: &str, text: &str) -> Result<Self, String> {
        let document = Document::parse(text)?;
        let mut reader = Reader { path, found: Self::default() };
        let Some(root) = document.root() else { return Ok(reader.found) };
        let name = path.rsplit('/').next().unwrap_or(path);
        let technology = match root.name() {
            _ if VENDORS.iter().any(|it| name.starts_with(it)) => Some(VENDOR),
            "server" if root.value("featureManager").is_some() => Some(VENDOR),
            "web-app" | "web-fragment" => Some(reader.web(root)),
            "ejb-jar" => Some(reader.ejb(root)),
            "struts-config" => Some(reader.struts_1(root)),
            "struts" => Some(reader.struts_2(root)),
            "faces-config" => Some(reader.faces(root)),
            "beans" if text.contains("springframework") => Some(reader.spring(root)),
            "beans" => Some("CDI"),
            "hibernate-mapping" | "hibernate-configuration" => {
                Some(reader.mappings(root, "Hibernate"))
            }
            "entity-mappings" | "persistence" => Some(reader.mappings(root, "JPA")),
            "mapper" | "sqlMap" => Some(reader.statements(root)),
            "endpoints" | "webservices" => Some(reader.soap(root)),
            _ => None,
        };
        let is_javax = root.attribute("xmlns").is_some_and(|it| {
            it.contains("//java.sun.com/xml/ns/") || it.contains("//xmlns.jcp.org/xml/ns/")
        });
        let place = reader.place(root);
        let all = technology.into_iter().chain(is_javax.then_some(JAVAX));
        reader.found.technologies.extend(all.map(|it| (it, place.clone())));
        Ok(reader.found)
    }

    pub(super) fn join(all: impl Iterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for one in all {
            whole.technologies.extend(one.technologies);
            whole.registrations.extend(one.registrations);
            whole.mappings.extend(one.mappings);
            whole.queries.extend(one.queries);
            whole.resources.extend(one.resources);
            whole.beans.extend(one.beans);
        }
        // With Spring, Struts 2 names a bean for the class, and Struts 1 a bean named as its path.
        for it in &mut whole.registrations {
            if let Some(class) = whole.beans.get(&it.class).or(whole.beans.get(&it.trigger)) {
                it.class.clone_from(class);
            }
        }
        whole.registrations.sort_by(|a, b| a.class.cmp(&b.class));
        whole
    }

    pub(super) fn registrations_of(&self, class: &str) -> &[Registration] {
        let all = &self.registrations;
        let rest = &all[all.partition_point(|it| it.class.as_str() < class)..];
        &rest[..rest.partition_point(|it| it.class == class)]
    }
}
