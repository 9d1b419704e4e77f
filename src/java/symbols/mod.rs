//! Types and declarations as plain data, the same for a source file and a class file.

mod class;
mod constant;
mod ty;

pub(crate) use class::{Class, ClassKind, Field, Flags, Method, Origin};
pub(crate) use constant::Constant;
pub(crate) use ty::{Bound, Name, Primitive, Type, TypeVariable};
