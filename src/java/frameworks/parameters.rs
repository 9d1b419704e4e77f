//! Whether a framework may read the name of a parameter, from `-parameters` or debug information.

use super::annotations::{Power, power_over_signature};
use crate::java::File;
use crate::java::symbols::Origin;
use crate::java::syntax::{Kind, Node};

impl<'a> File<'a> {
    /// For a parameter of a method or a constructor.
    pub(crate) fn is_parameter_name_exposed(&self, parameter: Node<'a>) -> bool {
        self.is_parameter_name_private(parameter) != Some(true)
    }

    fn is_parameter_name_private(&self, parameter: Node<'a>) -> Option<bool> {
        let callable = parameter.ancestors().nth(1).filter(|it| it.kind().is_callable())?;
        let (body, survey) = (callable.parent()?, self.survey());
        // Lombok puts the name into the message of its check.
        let is_checked = parameter.annotations().any(|it| it.annotation_name() == Some("NonNull"))
            && self.source().text().contains("lombok.");
        if is_checked
            || survey.reads_parameter_names
            || power_over_signature(callable) > Power::None
        {
            return Some(false);
        }
        let is_constructor = callable.is(Kind::ConstructorDeclaration);
        if callable.has_modifier("private") && !is_constructor {
            return Some(true);
        }
        let name = parameter.name()?;
        if is_managed(callable) || self.is_in_resources(name) || survey.has_name(name) {
            return Some(false);
        }
        if is_constructor {
            let is_record = body.parent()?.is(Kind::RecordDeclaration);
            return Some(!is_record && !survey.has_binders && !self.are_fields_listed(body));
        }
        // A library may implement an interface by a proxy, as for queries and remote calls.
        if survey.has_binders && body.parent()?.is(Kind::InterfaceDeclaration) {
            return Some(false);
        }
        // The annotations of an overridden method apply to this one's parameters.
        let overridden = self.overridden_by(callable)?;
        let is_plain = |origin| match self.locate(origin) {
            Some((_, method)) => !is_managed(method),
            None => matches!(origin, Origin::Jdk { .. }),
        };
        Some(overridden.is_complete && overridden.found.iter().all(|it| is_plain(it.method.origin)))
    }
}

fn is_managed(callable: Node<'_>) -> bool {
    power_over_signature(callable) > Power::None
        || callable.ancestors().nth(1).is_some_and(Node::is_marked_for_framework)
}
