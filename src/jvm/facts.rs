//! What the worker tells of compiled code and of tests.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

/// A digest that ignores line numbers, local names and the order of the constant pool.
pub(crate) type Digest = String;

/// A class, since two modules may each have one of the same name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClassId {
    /// An index into `Model::modules`.
    pub module: usize,
    /// The binary name, such as `a.b.Outer$Inner`.
    pub name: String,
}

/// All that the compiler makes of one tree. Clones share what they can.
#[derive(Debug, Clone, Default)]
pub(crate) struct Output {
    pub classes: BTreeMap<ClassId, Arc<Class>>,
    /// By path from the top. Only files of the repository.
    pub sources: BTreeMap<String, Arc<SourceFacts>>,
    /// Whatever else annotation processors wrote, but for Java sources: by module and path.
    /// Two outputs agree here exactly if full compilations of their trees would.
    pub resources: BTreeMap<(usize, String), Digest>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Class {
    /// From the top. `None` for generated code.
    pub source: Option<String>,
    pub is_test: bool,
    /// Of all but method bodies, private methods that have no annotation, and the lists of inner
    /// classes: version, flags, supertypes, fields with their constants and order, the other
    /// methods' headers and parameter names, and every annotation.
    pub shape: Digest,
    /// Of the whole class, the parameter names of all methods that aren't synthetic included.
    pub whole: Digest,
    /// By name and descriptor, such as `total(Ljava/util/List;)I`, `<init>()V` or `<clinit>()V`.
    pub methods: BTreeMap<String, Method>,
    /// What code outside the package can use, one readable line each: the class's header, each
    /// supertype, and each public or protected member with its modifiers (but not `synchronized`,
    /// `native` or `strictfp`), generic signature, exceptions and constant value. Empty unless
    /// the class and all around it are public or protected, or a public class inherits from it.
    pub api: BTreeSet<String>,
    /// For a serialisable class that isn't an enum: its `serialVersionUID`, declared or computed,
    /// and its serialised fields, in readable text.
    pub serial_form: Option<String>,
    /// A top-level class that a test framework would run.
    pub has_tests: bool,
    /// For a test class that needs Spring. Equal for classes that would share a context.
    pub spring_context: Option<Digest>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Method {
    /// Of its header and code.
    pub digest: Digest,
    /// The source lines that have instructions.
    pub lines: BTreeSet<usize>,
}

/// What class files don't show.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct SourceFacts {
    /// Each annotation as written in the source, of any retention: the declaration that it is on
    /// or in, its qualified type and its arguments without layout. Sorted, with repeats.
    pub annotations: Vec<String>,
    /// Lines of which javac may drop some code, because a condition is or holds a constant.
    pub maybe_dead: Vec<RangeInclusive<usize>>,
}

/// Test classes that run together in one fresh class loader. That is one class, so that no test
/// hides behind what another has initialised, except that classes which would share a Spring
/// context share a unit.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TestUnit {
    pub module: usize,
    /// An index into the module's `test_runs`.
    pub run: usize,
    pub classes: Vec<String>,
    pub needs_spring: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct UnitRun {
    /// Counted as `TestRun::passed` is.
    pub passed: BTreeMap<String, usize>,
    /// One line each, as "`a.b.Test.method`: message". A hang, exit or crash is one too.
    pub failures: Vec<String>,
    pub reach: Reach,
    pub probes: Probes,
}

/// The JaCoCo probes that were hit, by production class.
pub(crate) type Probes = BTreeMap<ClassId, BTreeSet<usize>>;

/// What of the project's own classes, tests included, a unit used.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reach {
    /// Each class that was loaded or read as a resource, with the methods that were entered,
    /// even if they threw at once.
    pub classes: BTreeMap<ClassId, BTreeSet<String>>,
    /// By source path, the lines that JaCoCo saw run.
    pub lines: BTreeMap<String, BTreeSet<usize>>,
    /// Those of `lines` of which some instructions did not run.
    pub partly: BTreeMap<String, BTreeSet<usize>>,
}
