//! The value of a constant expression (JLS 15.29).

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Constant {
    Boolean(bool),
    /// Of a `byte`, `short` or `int`.
    Int(i32),
    Char(u16),
    Long(i64),
    Float(f32),
    Double(f64),
    /// In UTF-16, since a Java string may hold half of a surrogate pair.
    String(Vec<u16>),
}
