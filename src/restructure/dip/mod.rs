//! `solid-dip`: a class takes its collaborators through a constructor, and no longer builds them.

mod collaborators;
mod order;
mod owner;
mod quiet;
mod sites;
#[cfg(test)]
mod tests;
mod wiring;
mod writing;

use super::exempt;
use super::prelude::*;
use super::question::{Choice, Excerpt, Menu};
use owner::Owner;
use sites::Site;

const RULE: &str = "hard-wired-collaborator";
const REQUEST: &str = "This class creates these objects itself. Pick each that is a collaborator: \
    something that does work for the class, and that a test or another set-up may want to replace. \
    Do not pick a value, a container, or a detail of how the class works.";
const WHY: &str = "A class that builds its own collaborators can't be tested or set up with others. \
    A new constructor takes them. The existing one stays and passes the same objects as before, so \
    callers, tests and containers keep working.";
/// Of each class that a model is asked about.
const LINES_SHOWN: usize = 30;

pub(super) struct SolidDip;

impl Craft for SolidDip {
    fn stage(&self) -> Stage {
        Stage::SolidDip
    }

    fn rules(&self) -> &'static [&'static str] {
        &[RULE]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let classes = [Kind::ClassDeclaration, Kind::EnumDeclaration].into_iter();
        let classes = classes.flat_map(|kind| file.nodes(kind));
        let mut found: Vec<_> = classes.filter_map(|it| candidate(file, *it)).collect();
        found.sort_by_key(|it| it.range.start);
        found.retain(|_| !scene.follows_habits || wiring::injects_by_constructor(file.project));
        found
    }

    fn change(
        &self,
        _: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let class = candidate.declaration(file);
        exempt::only_ordinary(class, "it takes no collaborators")?;
        let all = sites::of(file, class);
        let chosen = chosen(&all, advice)?;
        let owner = Owner::of(file, class)?;
        let (movable, obstacles) = order::sort_out(file, &owner, &chosen);
        if movable.is_empty() {
            return Err(Declined::Unable(obstacles.join(" ")));
        }
        owner.check_overloads(movable.len())?;
        let mark = wiring::mark_for(file, &owner)?.map(|it| file.type_name(it, class));
        let edits = writing::edits(file, &owner, &movable, mark.as_ref().map(|it| &*it.written));
        let (before, after) = (chosen.len(), chosen.len() - movable.len());
        let figure = Figure { measure: "hard-wired collaborators", before, after };
        let mut change = Change::new(WHY, vec![figure]).editing(file, edits);
        change.title = Some(title(class, movable.iter().copied()));
        change.cautions = obstacles;
        Ok(mark.into_iter().fold(change, |change, it| change.importing(file, it)))
    }
}

fn candidate<'a>(file: &File<'a>, class: Node<'a>) -> Option<Candidate> {
    let sites = sites::of(file, class);
    let line = file.source().line_of(sites.first()?.creation.start());
    let names: Vec<String> = sites.iter().map(|it| format!("`{}`", it.class_name())).collect();
    let message = format!(
        "`{}` creates its own {}, so nothing else can take {} place.",
        class.name()?,
        names.join(", "),
        if sites.len() == 1 { "its" } else { "their" }
    );
    let is_unclear = sites.iter().any(|it| !it.is_clear);
    Some(Candidate {
        line,
        worth: sites.iter().map(|it| if it.is_clear { 3 } else { 1 }).sum(),
        question: is_unclear.then(|| Question::Choose(menu(file, &sites))),
        needs: wiring::need(file, class).into_iter().collect(),
        ..Candidate::new(RULE, file, class, title(class, sites.iter()), message)
    })
}

fn title<'s, 'a: 's>(class: Node<'_>, mut sites: impl Iterator<Item = &'s Site<'a>>) -> String {
    let only = sites.next().filter(|_| sites.next().is_none());
    let what = only.map_or("collaborators", Site::class_name);
    format!("Inject {what} into {}", class.name().unwrap_or_default())
}

fn menu<'a>(file: &File<'a>, sites: &[Site<'a>]) -> Menu {
    let choice = |it: &Site<'a>| Choice {
        key: it.name.clone(),
        shown: format!("{} = {}", it.name, it.creation.text()),
    };
    let excerpt = |site: &Site<'a>| {
        let created = file.resolve(site.creation.get(Role::Type)?)?;
        let (home, class) = file.locate(file.class(created.class_name()?)?.origin)?;
        let text = class.text().lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n");
        let line = home.unit.source.line_of(class.start());
        Some(Excerpt { path: home.path.to_string(), line, text })
    };
    let (clear, unclear): (Vec<_>, Vec<_>) = sites.iter().partition(|it| it.is_clear);
    Menu {
        request: REQUEST,
        options: clear.iter().chain(&unclear).map(|it| choice(it)).collect(),
        most: sites.len(),
        takes_names: false,
        context: unclear.into_iter().filter_map(excerpt).collect(),
    }
}

fn chosen<'s, 'a>(
    all: &'s [Site<'a>],
    advice: Option<&Advice>,
) -> Result<Vec<&'s Site<'a>>, Declined> {
    let Some(Advice::Picks(picks)) = advice else {
        let clear: Vec<_> = all.iter().filter(|it| it.is_clear).collect();
        let doubt = "It takes a model to tell a collaborator from a detail of this class.";
        return if clear.is_empty() { Err(Declined::Unable(doubt.to_owned())) } else { Ok(clear) };
    };
    if picks.is_empty() || picks.iter().any(|pick| all.iter().all(|it| it.name != pick.key)) {
        return Err(Declined::BadAdvice("Pick among the objects that are listed.".to_owned()));
    }
    Ok(all.iter().filter(|it| picks.iter().any(|pick| pick.key == it.name)).collect())
}
