//! What is wrong with the code whatever the target, counted.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Debt;
use crate::insight::Dossier;
use crate::insight::dossier::{COMPLEX, Class, Hazard};

const LONG_CLASS: u32 = 1_000;
const MOST_NAMED: usize = 3;

pub(super) fn of(dossier: &Dossier) -> Vec<Debt> {
    let debt = |what: &str, elsewhere: usize, share: &dyn Fn(&Class) -> usize| {
        let mut having: Vec<(usize, &Class)> =
            dossier.production().map(|it| (share(it), it)).filter(|it| it.0 > 0).collect();
        having.sort_by_key(|(count, class)| Reverse((*count, class.own.complexity)));
        Debt {
            what: what.to_owned(),
            count: elsewhere + having.iter().map(|it| it.0).sum::<usize>(),
            worst: having.iter().take(MOST_NAMED).map(|it| it.1.own.name.clone()).collect(),
        }
    };
    let kinds: BTreeSet<Hazard> = dossier.risks().map(|it| it.kind).collect();
    let of_kind = |kind: Hazard| {
        let in_files = dossier.file_risks.iter().filter(|it| it.kind == kind).count();
        debt(kind.title(), in_files, &|class| {
            class.risks.iter().filter(|it| it.kind == kind).count()
        })
    };
    let cyclic: BTreeSet<&String> = dossier.cycles.iter().flat_map(|it| &it.classes).collect();
    let scripts = dossier.views.iter().map(|it| it.java_lines as usize).sum();
    let mut all: Vec<Debt> = kinds.into_iter().map(of_kind).collect();
    all.extend([
        debt("Vulnerabilities and secrets, whose places are withheld", dossier.withheld, &|_| 0),
        debt(&format!("Methods of complexity {COMPLEX} or more"), 0, &|it| {
            it.complex_methods().count()
        }),
        debt(&format!("Classes of {LONG_CLASS} lines or more"), 0, &|it| {
            (it.own.lines >= LONG_CLASS).into()
        }),
        debt("Classes in cycles", 0, &|it| cyclic.contains(&it.own.name).into()),
        debt("Classes with logic that no test names", 0, &|it| {
            (it.tests.is_empty() && it.own.complexity > 0).into()
        }),
        debt("Classes that nothing names", 0, &|it| it.is_unused.into()),
        debt("Lines of Java in JSPs", scripts, &|_| 0),
    ]);
    all.retain(|it| it.count > 0);
    all
}
