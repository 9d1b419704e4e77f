//! All that is known of a project, as `analysis.json` holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::Plan;
pub(crate) use super::risks::{Hazard, Level, Risk};
use super::{Layer, Stereotype};
use crate::finding::Unread;

pub(crate) const SCHEMA: u32 = 1;
/// From this cognitive complexity on, a method counts as complex.
pub(crate) const COMPLEX: u32 = 15;
const MOST_HOT_SPOTS: usize = 15;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Dossier {
    pub schema: u32,
    /// The release that the build names.
    pub java: Option<u16>,
    /// Top-level types, by name.
    pub classes: Vec<Class>,
    pub unread: Vec<Unread>,
    /// Calls that may go to a method of the project, and whose target isn't known.
    pub unresolved_calls: usize,
    pub modules: Vec<Module>,
    pub technologies: Vec<Technology>,
    /// What descriptors and annotations expect of the server.
    pub resources: Vec<Resource>,
    pub views: Vec<View>,
    pub entry_points: Vec<EntryPoint>,
    pub tables: Vec<Table>,
    /// The largest first.
    pub cycles: Vec<Cycle>,
    pub package_cycles: Vec<Vec<String>>,
    /// Uses of a layer by one below it.
    pub inversions: Vec<Link>,
    /// Those outside Java sources.
    pub file_risks: Vec<Risk>,
    /// Vulnerabilities and secrets that were taken out, since anyone may read this.
    pub withheld: usize,
    pub hot_spots: Vec<HotSpot>,
    pub plan: Plan,
    /// What wrote the prose.
    pub model: Option<String>,
    /// What is missing or to be wary of, as sentences.
    pub remarks: Vec<String>,
    /// How many folders below the project's top the pages lie. Without it they link to no source.
    pub depth: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub path: String,
    pub line: u32,
}

/// A top-level type. Its figures, dependencies and risks include those of the types inside it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Class {
    #[serde(flatten)]
    pub own: Declared,
    pub path: String,
    pub module: String,
    pub layer: Layer,
    /// Each with the first line that uses it.
    pub technologies: BTreeMap<String, u32>,
    pub risks: Vec<Risk>,
    pub nested: Vec<Declared>,
    /// The tests that use it.
    pub tests: Vec<String>,
    /// No code, descriptor or page names it, and no framework is known to call it.
    pub is_unused: bool,
    /// A model's words.
    pub responsibilities: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub name: String,
    pub kind: String,
    pub role: Stereotype,
    pub line: u32,
    pub lines: u32,
    pub complexity: u32,
    /// As they are written.
    pub supertypes: Vec<String>,
    /// Top-level types of the project.
    pub depends_on: Vec<String>,
    pub dependents: Vec<String>,
    pub members: Vec<Member>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub name: String,
    pub is_method: bool,
    pub signature: String,
    pub line: u32,
    pub lines: u32,
    pub complexity: u32,
    /// How many places in the project use it.
    pub uses: u32,
    /// A model's words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Module {
    /// Its folder, or `.` for the top.
    pub name: String,
    pub classes: usize,
    pub lines: usize,
    pub tests: usize,
    pub depends_on: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Technology {
    pub name: String,
    pub classes: usize,
    /// Descriptors and pages.
    pub files: usize,
    pub evidence: Vec<Place>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Resource {
    pub name: String,
    pub kind: String,
    pub place: Place,
}

/// A JSP or a Facelet.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct View {
    pub path: String,
    pub java_lines: u32,
    pub uses: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct EntryPoint {
    pub kind: String,
    /// A route, a queue or a schedule. Empty if none is known.
    pub trigger: String,
    pub class: String,
    pub place: Place,
    /// A few chains of calls, each as `Class.method`, to where tables are used.
    pub flows: Vec<Vec<String>>,
    /// How many classes its calls reach.
    pub reach: usize,
    /// Whether it reaches more than was followed.
    pub is_cut: bool,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    pub name: String,
    pub entities: Vec<String>,
    pub readers: Vec<String>,
    pub writers: Vec<String>,
    /// Its definition, or else its mapping or a use.
    pub place: Option<Place>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Cycle {
    pub classes: Vec<String>,
    /// Without these it would be none. The lightest first.
    pub cuts: Vec<Link>,
}

/// One class's use of another.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub from: String,
    pub to: String,
    /// The number of lines that have it.
    pub uses: usize,
    pub place: Place,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct HotSpot {
    pub class: String,
    pub commits: u32,
    pub authors: u32,
    pub complexity: u32,
}

impl Dossier {
    pub(crate) fn production(&self) -> impl Iterator<Item = &Class> + Clone {
        self.classes.iter().filter(|it| it.layer != Layer::Test)
    }

    pub(crate) fn risks(&self) -> impl Iterator<Item = &Risk> + Clone {
        self.classes.iter().flat_map(|it| &it.risks).chain(&self.file_risks)
    }

    pub(crate) fn uses(&self, technology: &str) -> bool {
        self.technologies.iter().any(|it| it.name == technology)
    }

    /// It must come before the plan, whose figures would give the places away.
    pub(crate) fn withhold_vulnerabilities(&mut self) {
        self.withheld += self.risks().filter(|it| it.kind.is_sensitive()).count();
        let lists = self.classes.iter_mut().map(|it| &mut it.risks).chain([&mut self.file_risks]);
        lists.for_each(|risks| risks.retain(|it| !it.kind.is_sensitive()));
    }

    /// `changes` gives the numbers of a file's commits and authors.
    pub(crate) fn find_hot_spots(&mut self, changes: impl Fn(&str) -> Option<(u32, u32)>) {
        let spot = |class: &Class| {
            let (commits, authors) = changes(&class.path)?;
            let (class, complexity) = (class.own.name.clone(), class.own.complexity);
            (commits > 1 && complexity > 0).then_some(HotSpot {
                class,
                commits,
                authors,
                complexity,
            })
        };
        let mut spots: Vec<HotSpot> = self.production().filter_map(spot).collect();
        spots.sort_by_key(|it| std::cmp::Reverse(u64::from(it.commits) * u64::from(it.complexity)));
        spots.truncate(MOST_HOT_SPOTS);
        self.hot_spots = spots;
    }
}

impl Class {
    pub(crate) fn at(&self, line: u32) -> Place {
        Place { path: self.path.clone(), line }
    }

    /// Itself, and the types inside it.
    pub(crate) fn types(&self) -> impl Iterator<Item = &Declared> + Clone {
        std::iter::once(&self.own).chain(&self.nested)
    }

    pub(crate) fn complex_methods(&self) -> impl Iterator<Item = &Member> + Clone {
        self.types().flat_map(|it| &it.members).filter(|it| it.complexity >= COMPLEX)
    }
}
