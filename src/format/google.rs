//! google-java-format, for a project that has no formatter of its own.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Answer, Project, Tool, Version};
use crate::changes::is_handwritten;
use crate::config::FormatStyle;
use crate::finding::{Patch, Snapshot};
use crate::java::{Edit, Source};
use crate::jvm::formatter::GoogleFormatter;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::Launcher;
use crate::toolchain::data_dir;
use crate::toolchain::formatter::google;
use crate::toolchain::jacoco::Jacoco;
use crate::toolchain::jars::Release;
use crate::toolchain::jdk::Jdks;
use crate::toolchain::scratch::Scratch;

const NAME: &str = "google-java-format";
const NO_JDK: &str = "google-java-format needs a JDK, and this machine has none.\n\
                      Install JDK 17 or later and point JAVA_HOME at it, or leave `format` out.";
const BOM: &str = "\u{feff}";

pub(super) struct Google<'a> {
    project: Project<'a>,
    is_aosp: bool,
    worker: RefCell<Option<GoogleFormatter>>,
}

impl<'a> Google<'a> {
    pub(super) fn new(project: Project<'a>) -> Self {
        let is_aosp = match project.config.format.style {
            FormatStyle::Auto => indents_widely(project.ground.sources()),
            style => style == FormatStyle::Aosp,
        };
        Self { project, is_aosp, worker: RefCell::default() }
    }

    fn open(&self) -> Result<GoogleFormatter, String> {
        let (jdks, data_dir) = (Jdks::installed(), data_dir());
        let (jdk, release) = google::choose(&jdks, self.project.config.java).ok_or(NO_JDK)?;
        if !release.is_in(&data_dir) || Jacoco::find(&data_dir).is_none() {
            self.install(&release)?;
        }
        let jar = release.jars.first().map(|jar| release.path(&data_dir, jar)).unwrap_or_default();
        GoogleFormatter::new(&data_dir, self.project.door, jdk.clone(), jar, self.is_aosp)
            .map_err(|cause| cause.to_string())
    }

    /// With JaCoCo, which the worker is compiled against.
    fn install(&self, release: &Release) -> Result<(), String> {
        let Project { ground, layout, door, config, .. } = &self.project;
        let step = Step::start("setup", &format!("Fetching {NAME} {}", release.version));
        let launcher = Launcher::new(layout.tool, (*door).clone(), config.build.command.clone());
        // The copy is for the wrapper, which may be the only tool.
        let has_wrapper = layout.tool != crate::config::Tool::Plain;
        let copy = has_wrapper.then(|| Scratch::new(|top| ground.lay_out(&Patch::new(), top)));
        let copy = copy.transpose()?;
        let project = copy.as_ref().zip(layout.roots.first());
        let project = project.map(|(copy, root)| (&launcher, copy.top(), root.as_str()));
        let data_dir = data_dir();
        if !release.is_in(&data_dir) {
            release.install(&data_dir, door, project).map_err(|cause| cause.to_string())?;
        }
        if Jacoco::find(&data_dir).is_none() {
            Jacoco::install(&data_dir, door, project).map_err(|cause| cause.to_string())?;
        }
        step.finish(&format!("{NAME} is installed"));
        Ok(())
    }
}

impl Tool for Google<'_> {
    fn name(&self) -> String {
        if self.is_aosp { format!("{NAME} (AOSP style)") } else { NAME.to_owned() }
    }

    fn format(&self, versions: &[Version]) -> Result<Vec<(Version, Answer)>, String> {
        let mut worker = self.worker.take().map_or_else(|| self.open(), Ok)?;
        let step = Step::start("format", &format!("Running {}", self.name()));
        let mut answers = Vec::new();
        for version in versions {
            answers.push((version.clone(), format(&mut worker, &version.1)?));
        }
        let paths: BTreeSet<_> = versions.iter().map(|(path, _)| path).collect();
        step.finish(&format!("Looked at {}", count(paths.len(), "file")));
        self.worker.replace(Some(worker));
        Ok(answers)
    }
}

fn format(worker: &mut GoogleFormatter, bytes: &Arc<[u8]>) -> Result<Answer, String> {
    let mut format = |text: &str| {
        let bare = text.strip_prefix(BOM).unwrap_or(text);
        let mark = if bare.len() < text.len() { BOM } else { "" };
        match worker.format(bare).map_err(|cause| cause.to_string())? {
            Ok(formatted) => Ok(Ok(format!("{mark}{formatted}"))),
            Err(why) => Ok::<_, String>(Err(format!("{NAME} can't read it: {why}"))),
        }
    };
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(format(text)?.map(|text| text.into_bytes().into()));
    }
    let unsure = || "it could not be saved again in its own encoding".to_owned();
    let Ok(source) = Source::parse(bytes) else { return Ok(Err(unsure())) };
    let saved = |text: &str| source.edited(&[Edit::replace(0..source.text().len(), text)]);
    if saved(source.text()).as_ref() != Some(bytes) {
        return Ok(Err(unsure()));
    }
    Ok(format(source.text())?.and_then(|text| saved(&text).ok_or_else(unsure)))
}

/// Whether more blocks are indented by a tab or four spaces than by two.
pub(super) fn indents_widely(tree: &Snapshot) -> bool {
    let mut votes = 0_isize;
    for (_, bytes) in tree.files().filter(|(path, bytes)| is_handwritten(path, bytes)) {
        let lines = bytes.split(|byte| *byte == b'\n').filter(|it| !it.trim_ascii().is_empty());
        let width = |line: &[u8]| {
            let indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
            indent.map(|byte| if *byte == b'\t' { 4 } else { 1 }).sum::<isize>()
        };
        for (line, next) in lines.clone().zip(lines.skip(1)) {
            match width(next) - width(line) {
                _ if !line.trim_ascii_end().ends_with(b"{") => {}
                2 => votes -= 1,
                3.. => votes += 1,
                _ => {}
            }
        }
    }
    votes > 0
}
