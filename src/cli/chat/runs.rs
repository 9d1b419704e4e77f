//! `/refactor`, `/coverage`, `/audit` and `/analyze`.

use super::{Chat, Turn};
use crate::cli::run::{View, results};
use crate::cli::sandbox::Setting;
use crate::cli::{Failure, analyze, output};
use crate::config::{self, Config, Overrides};
use crate::pipeline::{self, Family, Job, Operator, Order, Scope};
use crate::review::command::{Request, RunKind};
use crate::store::folder::Folder;

impl Chat<'_> {
    pub(super) fn run(&self, request: &Request) -> Turn {
        if request.suggests || request.commit.is_some() {
            return self.screen.say(
                "`--suggest` and a commit's id are for pull requests. Here a run starts from HEAD.",
            );
        }
        if request.kind == RunKind::Analyze {
            return self.analyze(request);
        }
        let (place, repo, base) = (self.place, self.place.repo()?, self.place.base()?);
        let (file, paths) = (place.folder.read(config::FILE_NAME)?, repo.paths(base.commit)?);
        let order = Order::read(request, file.as_deref(), &self.args.shared.overrides(), &paths);
        let Order { config, overrides, files } = order.map_err(Failure::usage)?;
        let folder = place
            .named
            .strip_prefix(place.folder.root())
            .map(|it| it.to_string_lossy().into_owned());
        let job = Job {
            repo,
            ledger: &place.ledger()?,
            base,
            family: Family::DefaultBranch,
            scope: files.map_or(Scope::Under(folder.unwrap_or_default()), Scope::Files),
            host: None,
            opens_pull_requests: false,
            operator: &self.operator(overrides)?,
            watch: None,
        };
        output::text(&results(&pipeline::run(&job, &config)?, View::Terminal))
    }

    fn analyze(&self, request: &Request) -> Turn {
        let (place, config) = (self.place, self.config()?);
        let top = place.folder.root();
        let target = match &request.names[..] {
            [] => place.named.clone(),
            [only] => top.join(only),
            _ => return self.screen.say("`/analyze` takes one folder at most."),
        };
        // The repository chooses the folder, and may have made it a link.
        let out = &config.analyze.folder;
        place.working_files().read(&format!("{out}/README.md")).map_err(|cause| {
            Failure::usage(format!(
                "{out} can't take the dossier: {cause}.\nSet `analyze.folder` in burnish.toml."
            ))
        })?;
        analyze::write(&Folder::open(&target)?, &config, self.model.as_ref(), &top.join(out))
    }

    /// From the working copy, as it is now.
    pub(super) fn config(&self) -> Result<Config, Failure> {
        self.args.shared.config_of(&self.place.folder)
    }

    /// Each piece of work has its own, since a time limit starts with it.
    pub(super) fn operator(&self, overrides: Overrides) -> Result<Operator, Failure> {
        let operator = self.args.operator.operator(
            overrides,
            None,
            Setting::Local(Some(&self.place.named)),
        )?;
        Ok(Operator { model: self.model.clone(), ..operator })
    }
}
