//! The working copy against the saved project, the baseline, another file or another variant.

mod answer;

use std::sync::{Arc, OnceLock};

use egui::Ui;

use super::runner::{Question, Runner};
use super::{About, Given, Tool};
use crate::analysis::{Comparison, Run, compare};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::{FIRST_SEED, vary};
use crate::gui::names::{variant_name, variant_options};
use crate::gui::theme::Text;
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Project};

const PICKER_WIDTH: f32 = 170.0;

#[derive(Default)]
pub struct Compare {
    runner: Runner<Versions>,
    source: Source,
    /// The old side's variant, or none to follow the new side's.
    variant: Option<Option<Id>>,
    file: Option<(String, Project)>,
    /// Where the file that is being chosen will arrive.
    arriving: Arc<OnceLock<(String, Project)>>,
}

/// Where the old side comes from.
#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Saved,
    Baseline,
    WorkingCopy,
    File,
    ChooseFile,
}

#[derive(Clone, PartialEq)]
struct Side {
    title: String,
    variant: Option<Id>,
    /// With its variant set.
    project: Project,
}

impl Side {
    fn new(title: &str, project: &Project, variant: Option<&Id>) -> Result<Self, String> {
        let project =
            vary(project, variant).map_err(|problem| format!("{title}: {}", problem.message))?;
        let named = variant.map(|id| format!(", {}", variant_name(&project, Some(id))));
        Ok(Self {
            title: format!("{title}{}", named.unwrap_or_default()),
            variant: variant.cloned(),
            project,
        })
    }
}

#[derive(Clone, PartialEq)]
struct Versions {
    old: Side,
    new: Side,
    battles: u64,
}

impl Question for Versions {
    type Answer = Comparison;

    const UNIT: &'static str = "pair";

    fn size(&self) -> Option<u64> {
        let [had, has] = [&self.old, &self.new].map(|side| &side.project.model().encounters);
        Some(has.keys().filter(|id| had.contains_key(id)).count() as u64 * self.battles)
    }

    fn answer(&self, reporter: &Reporter<Comparison>) -> Outcome<Comparison> {
        let run = Run::new(FIRST_SEED, self.battles);
        compare(&self.old.project, &self.new.project, None, &run, reporter.progress()).map_err(
            |stopped| {
                let side = if stopped.is_before { &self.old } else { &self.new };
                format!("{} can't be played. {}", side.title, stopped.cause)
            },
        )
    }
}

impl Tool for Compare {
    fn about(&self) -> About {
        About { name: "Compare", icon: Icon::Redo, purpose: "What did your changes do?" }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        if let Some(file) = self.arriving.get().cloned() {
            (self.file, self.source) = (Some(file), Source::File);
            self.arriving = Arc::default();
        }
        let mut sources = vec![(Source::Saved, "Last saved", given.saved)];
        sources.extend(given.baseline.map(|it| (Source::Baseline, "Pinned baseline", it)));
        sources.push((Source::WorkingCopy, "Working copy", cx.project));
        let file = self.file.clone();
        sources.extend(file.iter().map(|(name, project)| (Source::File, &**name, project)));
        let &(source, title, old) =
            sources.iter().find(|it| it.0 == self.source).unwrap_or(&sources[0]);
        self.source = source;
        self.variant
            .take_if(|it| it.as_ref().is_some_and(|id| !old.model().variants.contains_key(id)));

        let variant = self.variant.as_ref().unwrap_or(&cx.live.variant);
        let question = Side::new(title, old, variant.as_ref()).and_then(|old| {
            let new = Side::new("Working copy", cx.project, cx.live.variant.as_ref())?;
            Ok(Versions { old, new, battles: cx.live.battles })
        });
        let names = sources.iter().map(|&(source, name, _)| (source, name.to_owned()));
        self.choices(ui, cx, names.collect(), old, out);
        let battles = format::counted(cx.live.battles, "battle");
        ui.label(Text::Caption.of(format!(
            "Plays every encounter on both sides, on the same seeds: {battles}, as in the results."
        )));
        let question = question.as_ref().map_err(String::as_str);
        self.runner.controls(ui, cx.jobs, "Compare versions", question);
        self.runner
            .show_answer(ui, question, |ui, asked, found| answer::show(ui, cx, asked, found, out));
    }
}

impl Compare {
    fn choices(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        mut sources: Vec<(Source, String)>,
        old: &Project,
        out: &mut Commands,
    ) {
        sources.push((Source::ChooseFile, "Another file…".into()));
        ui.horizontal_wrapped(|ui| {
            widgets::captioned(ui, "Old", PICKER_WIDTH, |ui| {
                let mut source = self.source;
                if widgets::picker(ui, "Old version", PICKER_WIDTH, &mut source, &sources) {
                    ui.ctx().request_repaint();
                }
                match source {
                    Source::ChooseFile => {
                        out.push(
                            FileCommand::Choose(Purpose::Compare(self.arriving.clone())).into(),
                        );
                    }
                    source => self.source = source,
                }
            });
            widgets::captioned(ui, "In the variant", PICKER_WIDTH, |ui| {
                let own = variant_options(old).into_iter().map(|(id, name)| (Some(id), name));
                let all: Vec<_> =
                    [(None, "Same as the new".into())].into_iter().chain(own).collect();
                if widgets::picker(ui, "Old variant", PICKER_WIDTH, &mut self.variant, &all) {
                    ui.ctx().request_repaint();
                }
            });
            widgets::captioned(ui, "New: the working copy, in", PICKER_WIDTH, |ui| {
                let (mut variant, all) = (cx.live.variant.clone(), variant_options(cx.project));
                if widgets::picker(ui, "New variant", PICKER_WIDTH, &mut variant, &all) {
                    out.push(Command::PickVariant(variant));
                }
            });
        });
    }
}
