//! Tells apart what the grammar lumps together, and gives roles where it has none.

use super::{Kind, Node, Role, Tree};

impl Tree {
    /// Parents come first, so each node is judged within a parent that is already right.
    pub(super) fn reshape(&mut self) {
        for number in 1..self.slots.len() {
            self.detach_from_switch(number as u32);
            let node = self.node(number as u32);
            let Some(parent) = node.parent() else { continue };
            let (kind, role) = (kind_of(node, parent), role_of(node, parent));
            self.slots[number].kind = kind;
            self.slots[number].role = role;
        }
    }

    /// A `;` after a switch statement belongs to the nearest list of statements.
    fn detach_from_switch(&mut self, number: u32) {
        let mut holder = self.slots[number as usize].parent;
        if !self.node(holder).is(Kind::SwitchStatement) || self.node(number).text() != ";" {
            return;
        }
        let end = self.slots[number as usize - 1].end;
        while !matches!(self.node(holder).kind(), Kind::Block | Kind::SwitchGroup | Kind::Program)
            && self.slots[holder as usize].after == number + 1
        {
            let slot = &mut self.slots[holder as usize];
            (slot.after, slot.end, holder) = (number, end, slot.parent);
        }
        self.slots[number as usize].parent = holder;
    }
}

fn kind_of(node: Node<'_>, parent: Node<'_>) -> Kind {
    let is_first = node.number() == parent.number() + 1;
    match (node.kind(), parent.kind()) {
        (Kind::Token, _) if node.end() - node.start() == 1 && node.text() == ";" => {
            if stands_as_statement(node, parent) || is_stray_member(node, parent) {
                Kind::EmptyStatement
            } else {
                Kind::Token
            }
        }
        (Kind::SwitchExpression, _) if stands_as_statement(node, parent) => Kind::SwitchStatement,
        // Respelled after a misreading.
        (Kind::BinaryExpression, _) if node.operator() == Some(".") => Kind::FieldAccess,
        (Kind::IntegerLiteral, _) if !node.text().starts_with(|it: char| it.is_ascii_digit()) => {
            Kind::Identifier
        }
        (Kind::Identifier, Kind::RecordPattern) => Kind::TypeIdentifier,
        (Kind::Identifier, Kind::SwitchLabel) if node.text() == "default" => Kind::Token,
        // Before `::` a name may be a variable's.
        (Kind::TypeIdentifier, Kind::MethodReference | Kind::FieldAccess) => Kind::Identifier,
        (Kind::ScopedTypeIdentifier, Kind::MethodReference | Kind::FieldAccess)
            if is_first && !node.text().contains(['<', '@']) =>
        {
            Kind::FieldAccess
        }
        (kind, _) => kind,
    }
}

fn stands_as_statement(node: Node<'_>, parent: Node<'_>) -> bool {
    match parent.kind() {
        Kind::Block | Kind::SwitchGroup | Kind::LabeledStatement | Kind::Program => true,
        Kind::IfStatement => matches!(node.role(), Some(Role::Consequence | Role::Alternative)),
        kind => kind.is_loop() && node.role() == Some(Role::Body),
    }
}

/// An enum's first `;` ends its constants.
fn is_stray_member(node: Node<'_>, body: Node<'_>) -> bool {
    let ends_constants = || {
        body.parent().is_some_and(|owner| owner.is(Kind::EnumDeclaration))
            && body.token(";") == Some(node)
    };
    body.is(Kind::TypeBody) && !ends_constants()
}

fn role_of(node: Node<'_>, parent: Node<'_>) -> Option<Role> {
    let is_first = node.number() == parent.number() + 1;
    let is_token = node.is(Kind::Token);
    Some(match (parent.kind(), node.kind()) {
        (Kind::FieldAccess, _) if is_token => return None,
        (Kind::UpdateExpression, _) if is_token => Role::Operator,
        (Kind::UpdateExpression, _) => Role::Operand,
        (Kind::MethodReference | Kind::FieldAccess | Kind::ObjectCreationExpression, _)
            if is_first && !is_token =>
        {
            Role::Object
        }
        (Kind::MethodReference | Kind::FieldAccess, Kind::Identifier | Kind::TypeIdentifier)
        | (Kind::TypePattern, Kind::Identifier)
        | (Kind::TypeParameter, Kind::TypeIdentifier) => Role::Name,
        (Kind::ObjectCreationExpression, Kind::TypeBody) => Role::Body,
        (Kind::InterfaceDeclaration, Kind::TypeClause) if node.role().is_none() => Role::Interfaces,
        (Kind::RecordPattern, _) if is_first => Role::Type,
        (Kind::TypePattern | Kind::InstanceofExpression, kind) if kind.is_type() => Role::Type,
        _ => return node.role(),
    })
}
