//! Java's types (JLS 4), and what can be said of them without looking a class up.

use std::fmt;
use std::sync::Arc;

/// A class goes by its canonical name, such as `java.util.Map.Entry`. One that has none, being
/// local or anonymous, gets a name with a `#` in it.
pub(crate) type Name = Arc<str>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Type {
    Primitive(Primitive),
    Void,
    Null,
    /// Without arguments it is raw, or not generic.
    Class(Name, Vec<Type>),
    Array(Arc<Type>),
    Variable(Arc<TypeVariable>),
    /// Only as a type argument. `?` extends `Object`.
    Wildcard(Bound, Arc<Type>),
    /// Some subtype of this one, as the elements of a `List<? extends Number>` have.
    Captured(Arc<Type>),
    /// Only inside another type or a declaration: no expression is said to have it. Since two
    /// unknown types compare equal, use [`Type::is_same`] to learn whether types are the same.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Extends,
    Super,
}

/// In the order of widening, `Boolean` and `Char` aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Debug, Clone, Eq)]
pub(crate) struct TypeVariable {
    pub name: Name,
    /// The class that declares it, or for a method's variable that class's name and `()`.
    pub owner: Name,
    /// At least one. A variable inside a bound has only erased bounds, which ends the recursion.
    pub bounds: Vec<Type>,
}

impl PartialEq for TypeVariable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.owner == other.owner
    }
}

const PRIMITIVES: [(Primitive, &str, &str); 8] = [
    (Primitive::Boolean, "boolean", "java.lang.Boolean"),
    (Primitive::Byte, "byte", "java.lang.Byte"),
    (Primitive::Short, "short", "java.lang.Short"),
    (Primitive::Char, "char", "java.lang.Character"),
    (Primitive::Int, "int", "java.lang.Integer"),
    (Primitive::Long, "long", "java.lang.Long"),
    (Primitive::Float, "float", "java.lang.Float"),
    (Primitive::Double, "double", "java.lang.Double"),
];

impl Primitive {
    pub(crate) fn named(keyword: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|row| row.1 == keyword).map(|row| row.0)
    }

    pub(crate) fn keyword(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }

    /// The name of its box, such as `java.lang.Integer`.
    pub(crate) fn wrapper(self) -> &'static str {
        PRIMITIVES[self as usize].2
    }

    pub(crate) fn is_integral(self) -> bool {
        (Self::Byte..=Self::Long).contains(&self)
    }

    pub(crate) fn is_floating(self) -> bool {
        self >= Self::Float
    }

    /// Whether it is `other`, or becomes it without a cast.
    pub(crate) fn widens_to(self, other: Self) -> bool {
        self == other || (self < other && self != Self::Boolean && other != Self::Char)
    }
}

impl Type {
    pub(crate) const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    pub(crate) const INT: Self = Self::Primitive(Primitive::Int);
    pub(crate) const OBJECT: &'static str = "java.lang.Object";
    pub(crate) const STRING: &'static str = "java.lang.String";

    /// A class without type arguments.
    pub(crate) fn named(name: &str) -> Self {
        Self::Class(name.into(), Vec::new())
    }

    pub(crate) fn array_of(self, dimensions: usize) -> Self {
        (0..dimensions).fold(self, |element, _| Self::Array(Arc::new(element)))
    }

    pub(crate) fn class_name(&self) -> Option<&str> {
        match self {
            Self::Class(name, _) => Some(name),
            _ => None,
        }
    }

    /// Whether it is the class `name`, with any type arguments.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.class_name() == Some(name)
    }

    pub(crate) fn is_string(&self) -> bool {
        self.is(Self::STRING)
    }

    pub(crate) fn arguments(&self) -> &[Self] {
        match self {
            Self::Class(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub(crate) fn element(&self) -> Option<&Self> {
        match self {
            Self::Array(element) => Some(element),
            _ => None,
        }
    }

    pub(crate) fn primitive(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            _ => None,
        }
    }

    pub(crate) fn is_reference(&self) -> bool {
        !matches!(self, Self::Primitive(_) | Self::Void | Self::Unknown)
    }

    /// The primitive that it is, or that it unboxes to.
    pub(crate) fn unboxed(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            Self::Class(name, _) => PRIMITIVES.iter().find(|row| row.2 == &**name).map(|row| row.0),
            Self::Captured(bound) => bound.unboxed(),
            Self::Variable(variable) => variable.bounds.first()?.unboxed(),
            _ => None,
        }
    }

    pub(crate) fn boxed(&self) -> Self {
        self.primitive().map_or_else(|| self.clone(), |it| Self::named(it.wrapper()))
    }

    pub(crate) fn erased(&self) -> Self {
        match self {
            Self::Class(name, _) => Self::Class(Arc::clone(name), Vec::new()),
            Self::Array(element) => element.erased().array_of(1),
            Self::Variable(variable) => variable.bounds.first().map_or(Self::Unknown, Self::erased),
            Self::Wildcard(Bound::Super, _) => Self::named(Self::OBJECT),
            Self::Wildcard(_, bound) | Self::Captured(bound) => bound.erased(),
            plain => plain.clone(),
        }
    }

    /// Whether `test` holds for it or for a type inside it. Bounds of variables don't count.
    pub(crate) fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Class(_, arguments) => arguments.iter().any(|it| it.contains(test)),
                Self::Array(inner) | Self::Wildcard(_, inner) | Self::Captured(inner) => {
                    inner.contains(test)
                }
                _ => false,
            }
    }

    /// Whether all of it is known, and no part is a capture.
    pub(crate) fn is_exact(&self) -> bool {
        !self.contains(&|it| matches!(it, Self::Unknown | Self::Captured(_)))
    }

    /// Whether the two are surely the same type.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self == other && self.is_exact()
    }
}

/// As Java would write it, with simple names.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(primitive) => out.write_str(primitive.keyword()),
            Self::Void => out.write_str("void"),
            Self::Null => out.write_str("null"),
            Self::Class(name, arguments) => {
                out.write_str(name.rsplit(['.', '#']).next().unwrap_or(name))?;
                if arguments.is_empty() {
                    return Ok(());
                }
                let arguments: Vec<String> = arguments.iter().map(Self::to_string).collect();
                write!(out, "<{}>", arguments.join(", "))
            }
            Self::Array(element) => write!(out, "{element}[]"),
            Self::Variable(variable) => out.write_str(&variable.name),
            Self::Wildcard(Bound::Super, bound) => write!(out, "? super {bound}"),
            Self::Wildcard(_, bound) | Self::Captured(bound) if !bound.is(Self::OBJECT) => {
                write!(out, "? extends {bound}")
            }
            Self::Wildcard(..) | Self::Captured(_) | Self::Unknown => out.write_str("?"),
        }
    }
}
