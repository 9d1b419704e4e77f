//! Valid Java that the grammar reads as other valid Java. It is parsed again from a text that is
//! respelled to leave no choice, and `reshape` then restores the kinds.

use super::{Kind, Node, Role, Tree};

impl Tree {
    /// Respells each misread place in `plain`, and gives the offset of the first.
    pub(super) fn respell_misreadings(&self, plain: &mut [u8]) -> Option<usize> {
        let misread = self.node(0).descendants().filter(|node| match node.kind() {
            Kind::CastExpression => is_sum(*node),
            Kind::YieldStatement => node.jump_target().is_none(),
            _ => false,
        });
        let mut first = None;
        for node in misread {
            first = first.or(Some(node.start()));
            match node.get(Role::Type) {
                // Before Java 14, a method could be called `yield`.
                None => plain[node.start()] = b'Y',
                Some(name) => match name.token(".") {
                    Some(dot) => plain[dot.start()] = b'*',
                    None => plain[name.range()].fill(b'1'),
                },
            }
        }
        first
    }
}

/// `(a.b) - c` is no cast, since only a primitive type may stand before a sign (JLS 15.16).
fn is_sum(cast: Node<'_>) -> bool {
    cast.exactly().is_some_and(|[written, value]| {
        matches!(written.kind(), Kind::TypeIdentifier | Kind::ScopedTypeIdentifier)
            && value.text().starts_with(['+', '-'])
    })
}
