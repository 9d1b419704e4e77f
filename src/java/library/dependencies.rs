//! The classes on a project's class paths, each read when it is first asked for.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::class_file;
use super::outline::outer_variables;
use crate::java::symbols::{Class, Flags};

/// A jar, or a folder of classes.
pub(crate) trait ClassFiles: Send + Sync {
    /// Of its class files, such as `org/shop/Cart$Line.class`.
    fn paths(&self) -> Vec<Cow<'_, str>>;

    fn read(&self, path: &str) -> Option<Vec<u8>>;
}

#[derive(Default)]
pub(crate) struct Dependencies {
    jars: Vec<Box<dyn ClassFiles>>,
    /// Each lists places in `jars`, in the order in which the compiler searches them.
    class_paths: Vec<Vec<usize>>,
    pub(super) is_complete: bool,
    /// By binary name with a dot for each `/` and `$`, which is nearly always the canonical name.
    classes: FxHashMap<Box<str>, Entry>,
    /// The jars that have a class in each package.
    packages: FxHashMap<Box<str>, Vec<usize>>,
}

#[derive(Default)]
struct Entry {
    copies: Vec<Place>,
    agreed: OnceLock<Agreed>,
}

struct Place {
    jar: usize,
    path: Box<str>,
}

/// What all the copies that some compiler may see have in common.
#[derive(Default)]
struct Agreed {
    class: Option<Arc<Class>>,
    /// The canonical name, if all are public and top-level.
    public_name: Option<Arc<str>>,
}

impl Dependencies {
    /// `is_complete` says that these are all of the project's class paths, and that none lacks a jar.
    pub(crate) fn new(
        jars: Vec<Box<dyn ClassFiles>>,
        class_paths: Vec<Vec<usize>>,
        is_complete: bool,
    ) -> Self {
        let mut it = Self { class_paths, is_complete, ..Self::default() };
        for (jar, files) in jars.iter().enumerate() {
            files.paths().iter().for_each(|path| it.add(jar, path));
        }
        Self { jars, ..it }
    }

    fn add(&mut self, jar: usize, path: &str) {
        let Some(binary) = without_release(path).unwrap_or(path).strip_suffix(".class") else {
            return;
        };
        let (folder, simple) = binary.rsplit_once('/').unwrap_or(("", binary));
        let is_anonymous = simple.rsplit_once('$').is_some_and(|it| it.1.parse::<u32>().is_ok());
        if is_anonymous || binary.contains('-') {
            return;
        }
        let name = binary.replace(['/', '$'], ".");
        if !simple.contains('$') {
            let jars = self.packages.entry(folder.replace('/', ".").into()).or_default();
            jars.extend((jars.last() != Some(&jar)).then_some(jar));
        }
        let copies = &mut self.classes.entry(name.into()).or_default().copies;
        copies.reserve_exact(1);
        copies.push(Place { jar, path: path.into() });
    }

    pub(super) fn class(&self, name: &str) -> Option<&Arc<Class>> {
        self.agreed(name)?.class.as_ref().filter(|class| &*class.name == name)
    }

    pub(super) fn may_have(&self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    /// Code that imports from `package` is compiled against a class path that has some of it.
    pub(super) fn declares(&self, package: &str, simple: &str) -> Option<bool> {
        let holders = self.packages.get(package)?;
        let name =
            if package.is_empty() { simple.to_owned() } else { format!("{package}.{simple}") };
        let Some((_, entry)) = self.entry(&name) else {
            return self.is_complete.then_some(false);
        };
        let agreed = self.agreed(&name)?;
        if agreed.public_name.as_deref() != Some(&name) {
            return (self.is_complete && agreed.class.is_some()).then_some(false);
        }
        let mut relevant =
            self.class_paths.iter().filter(|it| it.iter().any(|jar| holders.contains(jar)));
        relevant.all(|it| it.iter().any(|jar| entry.is_surely_in(*jar))).then_some(true)
    }

    fn entry(&self, name: &str) -> Option<(&str, &Entry)> {
        let key = if name.contains('$') { name.replace('$', ".").into() } else { Cow::from(name) };
        self.classes.get_key_value(&*key).map(|(key, entry)| (&**key, entry))
    }

    fn agreed(&self, name: &str) -> Option<&Agreed> {
        let (key, entry) = self.entry(name)?;
        Some(entry.agreed.get_or_init(|| self.compare(key, entry).unwrap_or_default()))
    }

    fn compare(&self, key: &str, entry: &Entry) -> Option<Agreed> {
        let read = |copy: &Place| self.jars.get(copy.jar)?.read(&copy.path);
        let mut files = self.visible(entry).into_iter().map(read).collect::<Option<Vec<_>>>()?;
        files.dedup();
        let mut versions =
            files.iter().map(|it| class_file::read(it)).collect::<Option<Vec<_>>>()?;
        // A file in the wrong place could make a class its own outer class.
        let (first, nesting) = versions.pop().filter(|it| it.0.name.replace('$', ".") == key)?;
        let others = || versions.iter().map(|version| &version.0);
        let is_public = others()
            .chain([&first])
            .all(|it| it.name == first.name && it.flags.has(Flags::PUBLIC) && it.is_top_level());
        let public_name = is_public.then(|| Arc::clone(&first.name));
        if !others().all(|other| other.offers_the_same_as(&first)) {
            return Some(Agreed { class: None, public_name });
        }
        let outer = outer_variables(&first, &|name| self.class(name));
        let class = first.resolve(&|binary| nesting.canonical(binary), &outer).map(Arc::new);
        Some(Agreed { class, public_name })
    }

    /// On each class path the first copy hides the later ones.
    fn visible<'a>(&self, entry: &'a Entry) -> Vec<&'a Place> {
        let mut jars = Vec::new();
        for class_path in &self.class_paths {
            for jar in class_path.iter().filter(|jar| entry.copies.iter().any(|it| it.jar == **jar))
            {
                jars.push(*jar);
                if entry.is_surely_in(*jar) {
                    break;
                }
            }
        }
        let is_anywhere = jars.iter().any(|jar| entry.is_surely_in(*jar));
        entry.copies.iter().filter(|copy| is_anywhere && jars.contains(&copy.jar)).collect()
    }
}

impl Entry {
    /// Whether a compiler sees a multi-release jar's further copies depends on its release.
    fn is_surely_in(&self, jar: usize) -> bool {
        self.copies.iter().any(|copy| copy.jar == jar && without_release(&copy.path).is_none())
    }
}

fn without_release(path: &str) -> Option<&str> {
    path.strip_prefix("META-INF/versions/")?.split_once('/').map(|it| it.1)
}
