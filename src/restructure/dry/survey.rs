//! The project's groups of copies. Look-alikes are found at once, and examined file by file.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::groups::groups_among;
use super::index::Index;
use super::place::{Files, Place, Spot};
use super::repeats::{maximal, without_overlaps};
use crate::java::Project;
use crate::restructure::prelude::*;

struct Survey {
    index: Index,
    /// By the least number of tokens.
    found: Mutex<BTreeMap<usize, Arc<ByPath>>>,
}

type ByPath = BTreeMap<Arc<str>, Vec<Arc<LookAlikes>>>;

struct LookAlikes {
    spots: Vec<Spot>,
    groups: OnceLock<Vec<Vec<Spot>>>,
}

/// The groups whose first place is in `file`, in source order, without places that may not change.
pub(super) fn groups_from(scene: &Scene<'_>, file: &File<'_>) -> Vec<Vec<Spot>> {
    let (project, least) = (file.project, scene.config.clone_tokens.get());
    let survey = project.survey(|it| Survey { index: Index::of(it), found: Mutex::default() });
    let by_path = {
        let mut found = survey.found.lock().unwrap_or_else(PoisonError::into_inner);
        let find = || Arc::new(look_alikes(project, &survey.index, least));
        Arc::clone(found.entry(least).or_insert_with(find))
    };
    let path = |spot: &Spot| project.homes().get(spot.home).map_or("", |it| &*it.path);
    let near = by_path.get(&file.home.path).into_iter().flatten();
    let mut groups: Vec<_> = near.flat_map(|it| it.groups(project, least)).cloned().collect();
    groups.retain_mut(|spots| {
        spots.retain(|it| (scene.may_edit)(path(it)));
        spots.len() > 1 && spots.first().is_some_and(|it| *path(it) == *file.home.path)
    });
    groups.sort_by_key(|spots| spots.first().and_then(|it| it.statements.first().copied()));
    groups
}

fn look_alikes(project: &Project, index: &Index, least: usize) -> ByPath {
    let mut by_path = ByPath::new();
    for repeat in without_overlaps(index, maximal(index, least)) {
        let spot = |start: &usize| {
            let run = index.run(*start, repeat.length);
            Some(Spot {
                home: run.first()?.home,
                statements: run.iter().map(|it| it.node).collect(),
            })
        };
        let mut spots: Vec<Spot> = repeat.starts.iter().filter_map(spot).collect();
        spots.sort_by_key(|it| (it.home, it.statements.first().copied()));
        let found = Arc::new(LookAlikes { spots, groups: OnceLock::new() });
        let files = found.spots.chunk_by(|a, b| a.home == b.home);
        for home in files.filter_map(|spots| project.homes().get(spots.first()?.home)) {
            by_path.entry(Arc::clone(&home.path)).or_default().push(Arc::clone(&found));
        }
    }
    by_path
}

impl LookAlikes {
    fn groups(&self, project: &Project, least: usize) -> &[Vec<Spot>] {
        self.groups.get_or_init(|| {
            let files = Files::of(project, &self.spots);
            let groups = groups_among(&files.places(&self.spots), least);
            groups.iter().map(|group| group.iter().map(Place::spot).collect()).collect()
        })
    }
}
