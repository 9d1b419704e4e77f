//! The locals that flow into and out of a region.

use std::collections::BTreeMap;

use super::liveness::Uses;
use super::{Exit, Obstacle, Region, TypeText};
use crate::java::Access;
use crate::java::symbols::Constant;
use crate::restructure::prelude::{File, Kind, Node, Role};

#[derive(Debug, Clone)]
pub(in crate::restructure) struct Local<'a> {
    pub declaration: Node<'a>,
    pub name: &'a str,
    pub written: TypeText<'a>,
    /// Whether the region assigns it.
    pub is_assigned: bool,
}

/// The locals of one method or constructor.
pub(in crate::restructure) struct Body<'a> {
    pub(super) member: Node<'a>,
    /// Each use with its declaration, in source order.
    uses: Vec<(Node<'a>, Node<'a>)>,
    /// By the number of the declaration.
    uses_of: BTreeMap<u32, Vec<Node<'a>>>,
    pub(super) local_types: Vec<Node<'a>>,
}

impl<'a> Body<'a> {
    pub(in crate::restructure) fn of(file: &File<'a>, member: Node<'a>) -> Result<Self, Obstacle> {
        if !matches!(member.kind(), Kind::MethodDeclaration | Kind::ConstructorDeclaration) {
            return Err("A compact constructor assigns its parameters to the fields.".into());
        }
        if member.outermost_member() != Some(member) || member.enclosing(Kind::TypeBody).is_none() {
            return Err("It is not in a named class.".into());
        }
        if member.annotations().any(|it| it.annotation_name() == Some("SneakyThrows")) {
            return Err("`@SneakyThrows` hides what it throws.".into());
        }
        let local_types = member.descendants().filter(|it| it.kind().is_type_declaration());
        let local_types = local_types.collect();
        let mut body = Self { member, uses: Vec::new(), uses_of: BTreeMap::new(), local_types };
        for name in member.descendants().filter(|it| it.is_used_as_value()) {
            // Where an unknown superclass might hide the local, passing it does no harm.
            let declaration = match file.meaning(name) {
                Some(_) => file.local(name),
                None => file
                    .local_in_scope(name.text(), name)
                    .ok_or_else(|| format!("It is unclear what `{}` means.", name.text()))?,
            };
            if let Some(declaration) = declaration {
                body.uses.push((name, declaration));
                body.uses_of.entry(declaration.number()).or_default().push(name);
            }
        }
        Ok(body)
    }

    pub(in crate::restructure) fn uses_of(&self, declaration: Node<'a>) -> &[Node<'a>] {
        self.uses_of.get(&declaration.number()).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Region<'a> {
    pub(super) fn find_variables(
        &mut self,
        file: &File<'a>,
        body: &Body<'a>,
    ) -> Result<(), Obstacle> {
        let from = body.uses.partition_point(|(it, _)| it.number() < self.first.number());
        let used = body.uses.iter().skip(from).take_while(|(it, _)| self.contains(*it));
        let declared = self.nodes().filter(|it| it.declares_local());
        let all = used.map(|(_, declaration)| *declaration).chain(declared);
        let all: BTreeMap<u32, Node<'a>> = all.map(|it| (it.number(), it)).collect();
        for declaration in all.into_values() {
            let uses = Uses { file, declaration, all: body.uses_of(declaration) };
            if !self.contains(declaration) {
                self.add_outer(&uses)?;
            } else if uses.all.last().is_some_and(|it| !self.contains(*it)) {
                self.add_declared(&uses)?;
            }
        }
        if let Some(output) = &self.output {
            self.result = Some(output.written.clone());
        }
        Ok(())
    }

    fn add_outer(&mut self, uses: &Uses<'_, 'a>) -> Result<(), Obstacle> {
        let inside = uses.between(self.first, self.last);
        let writes = inside.iter().filter(|it| it.access() != Access::Read).count();
        let local = local_of(uses, writes > 0)?;
        let name = local.name;
        check_constant(uses, inside)?;
        let run = uses.through(self.first, self.last);
        let is_output = writes > 0
            && self.exit == Exit::FallsThrough
            && uses.is_live_after(self.first, self.last);
        // Nothing can throw between the last statement's assignment and the end.
        let is_assigned_last = is_output
            && writes == 1
            && self.final_assignment().is_some_and(|(target, _)| inside.contains(&target));
        if writes > 0 && !is_assigned_last && uses.is_read_after_failure(self.first) {
            return Err(format!("`{name}` is read after an exception that may interrupt it."));
        }
        if run.reads_old_value || (is_output && !run.assigns) {
            if !uses.is_assigned_before(self.first) {
                return Err(format!("`{name}` may have no value yet."));
            }
            self.inputs.push(local.clone());
        } else {
            self.scratch.push(local.clone());
        }
        if is_output { self.set_output(local) } else { Ok(()) }
    }

    /// For a local that is declared inside and named afterwards.
    fn add_declared(&mut self, uses: &Uses<'_, 'a>) -> Result<(), Obstacle> {
        let (declaration, local) = (uses.declaration, local_of(uses, true)?);
        let has_value =
            declaration.get(Role::Value).is_some() || uses.through(self.first, self.last).assigns;
        let is_plain =
            declaration.annotations().all(|it| it.annotation_name() == Some("SuppressWarnings"));
        if !(declaration.is(Kind::VariableDeclarator) && has_value && is_plain)
            || self.exit == Exit::Returns
            || !uses.is_live_after(self.first, self.last)
        {
            return Err(format!("The code after it needs its declaration of `{}`.", local.name));
        }
        let after = uses.all.partition_point(|it| self.contains(*it));
        check_constant(uses, uses.all.get(after..).unwrap_or_default())?;
        self.set_output(local)
    }

    fn set_output(&mut self, local: Local<'a>) -> Result<(), Obstacle> {
        let name = local.name;
        self.output.replace(local).map_or(Ok(()), |other| {
            Err(format!("The code after it needs both `{}` and `{name}`.", other.name))
        })
    }

    /// The two sides of the last statement, if that is a plain assignment.
    pub(super) fn final_assignment(&self) -> Option<(Node<'a>, Node<'a>)> {
        let assignment = self.last.of(Kind::ExpressionStatement)?.first_part()?;
        assignment.operator().filter(|it| *it == "=")?;
        assignment.get(Role::Left).zip(assignment.get(Role::Right))
    }
}

fn local_of<'a>(uses: &Uses<'_, 'a>, is_assigned: bool) -> Result<Local<'a>, Obstacle> {
    let declaration = uses.declaration;
    let name = declaration.declared_name().map_or("", Node::text);
    let written = TypeText::of_variable(uses.file, declaration)
        .ok_or_else(|| format!("The type of `{name}` can't be written down."))?;
    Ok(Local { declaration, name, written, is_assigned })
}

/// A constant that is passed or returned is a constant no more. That matters to `case` labels,
/// narrowing, the type of `?:`, reachability and the identity of strings.
fn check_constant<'a>(uses: &Uses<'_, 'a>, moved: &[Node<'a>]) -> Result<(), Obstacle> {
    let file = uses.file;
    let is_harmless = |used: &Node<'a>| {
        let may_be_constant = |it: &Node<'a>| file.is_constant(*it) != Some(false);
        let whole = used.ancestors().take_while(may_be_constant).last().unwrap_or(*used);
        let is_string = matches!(file.constant(whole), Some(Constant::String(_)) | None);
        let is_boolean = matches!(file.constant(whole), Some(Constant::Boolean(_)));
        let takes_any_value = whole.parent().is_some_and(|it| match it.kind() {
            Kind::ArgumentList | Kind::ArrayAccess | Kind::DimensionsExpr => true,
            Kind::MethodInvocation => true,
            Kind::BinaryExpression => !(is_string && matches!(it.operator(), Some("==" | "!="))),
            _ => false,
        });
        takes_any_value && !is_boolean && (!is_string || whole.bare() == *used)
    };
    match moved.first().filter(|it| file.is_constant(**it) != Some(false)) {
        Some(name) if !moved.iter().all(is_harmless) => {
            Err(format!("`{}` would no longer be a constant.", name.text()))
        }
        _ => Ok(()),
    }
}
