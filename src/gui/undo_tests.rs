//! Any run of edits, drags, undos, redos and saves follows a plain list of states, and undoing it
//! all restores the file's bytes.

use std::fs;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::command::{Command, Notice};
use super::files::FileCommand;
use super::fresh;
use super::{Dialogs, Editor, FileAnswer, FileRequest};
use crate::project::{Edit, Node, Project, Shape};
use crate::samples;

/// Few, so that a value often comes back to what it was.
const VALUES: [&str; 3] = ["1", "2.50", "level + 1"];

struct NoDialogs;

impl Dialogs for NoDialogs {
    fn choose(&self, request: &FileRequest) -> FileAnswer {
        panic!("a path was asked for: {request:?}")
    }
}

/// An editor that is given commands, with no window.
struct Driver {
    ctx: Context,
    editor: Editor,
}

impl Driver {
    fn send(&mut self, command: impl Into<Command>) {
        self.editor.dispatch(&self.ctx, vec![command.into()]);
        self.wait();
    }

    fn wait(&mut self) {
        loop {
            let (was_busy, commands) = (self.editor.is_busy(), self.editor.files.poll(false));
            if commands.is_empty() && !was_busy {
                return;
            }
            self.editor.dispatch(&self.ctx, commands);
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
    }

    fn set_pointer(&self, pressed: bool) {
        let (pos, button, modifiers) = (Pos2::ZERO, PointerButton::Primary, Modifiers::NONE);
        let events = vec![Event::PointerButton { pos, button, pressed, modifiers }];
        self.ctx.run_ui(RawInput { events, ..Default::default() }, |_| {}).textures_delta.clear();
    }

    fn project(&self) -> &Project {
        self.editor.project().unwrap()
    }
}

#[derive(Clone, Debug)]
enum Step {
    Edit { place: Index, way: Index },
    Drag { place: Index, values: Vec<Index> },
    Undo,
    Redo,
    RevertAll,
    Save,
}

fn step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    prop_oneof![
        6 => (index(), index()).prop_map(|(place, way)| Step::Edit { place, way }),
        2 => (index(), vec(index(), 1..5)).prop_map(|(place, values)| Step::Drag { place, values }),
        4 => Just(Step::Undo),
        2 => Just(Step::Redo),
        1 => Just(Step::RevertAll),
        2 => Just(Step::Save),
    ]
}

/// What one of the editor's controls could ask for. Some are refused, or change nothing.
fn edits(project: &Project, place: Index, way: Index) -> Vec<Edit> {
    let mut written = Vec::new();
    project.walk(&mut |place, shape, _| written.push((place.clone(), shape)));
    let (place, shape) = place.get(&written).clone();
    match way.index(5) {
        0 => vec![Edit::Remove { place }],
        1 => vec![Edit::Move { place, to: 0 }],
        2 => fresh::duplicate(project, &place).map(|(edits, _)| edits).unwrap_or_default(),
        3 if let Ok(edits) = project.rename(&place, "new id") => edits,
        _ => vec![Edit::Set { place, node: fresh::node(project, shape) }],
    }
}

fn drag(project: &Project, place: Index, values: &[Index]) -> Vec<Edit> {
    let mut formulas = Vec::new();
    project.walk(&mut |place, shape, _| {
        formulas.extend(matches!(shape, Shape::Formula).then(|| place.clone()));
    });
    let set = |value: &Index| Edit::Set {
        place: place.get(&formulas).clone(),
        node: Node::text(*value.get(&VALUES)),
    };
    values.iter().filter(|_| !formulas.is_empty()).map(set).collect()
}

fn check(text: &str, steps: Vec<Step>) -> Result<(), TestCaseError> {
    let folder = tempfile::tempdir().unwrap();
    let (path, ctx) = (folder.path().join("game.ron"), Context::default());
    fs::write(&path, text).unwrap();
    let mut driver = Driver { editor: Editor::new(&ctx, NoDialogs, None, Some(path.clone())), ctx };
    driver.wait();
    let (mut states, mut now) = (vec![Project::parse(text).unwrap()], 0);
    let mut saved = states[0].clone();
    for step in steps {
        let before = states[now].clone();
        // Every state that the step passes through.
        let mut way = Vec::new();
        match step {
            Step::Edit { place, way: how } => {
                let edits = edits(&before, place, how);
                way.extend(before.apply_all(&edits));
                driver.send(Command::Edits(edits));
                let is_refused = matches!(driver.editor.notice, Some(Notice::Failed(_)));
                prop_assert_eq!(is_refused, way.is_empty());
            }
            Step::Drag { place, values } => {
                driver.set_pointer(true);
                for edit in drag(&before, place, &values) {
                    way.extend(before.apply(&edit));
                    driver.send(Command::Drag(vec![edit]));
                }
                driver.set_pointer(false);
            }
            Step::Undo => {
                now = now.saturating_sub(1);
                driver.send(Command::Undo);
            }
            Step::Redo => {
                now = (now + 1).min(states.len() - 1);
                driver.send(Command::Redo);
            }
            Step::RevertAll => {
                way.push(saved.clone());
                driver.send(Command::RevertAll);
            }
            Step::Save => {
                saved = before.clone();
                driver.send(FileCommand::Save { then: None });
                prop_assert_eq!(
                    &Project::parse(&fs::read_to_string(&path).unwrap()).unwrap(),
                    &saved
                );
            }
        }
        if way.iter().any(|state| *state != before) {
            states.truncate(now + 1);
            states.extend(way.pop().filter(|last| *last != before));
            now = states.len() - 1;
        }
        let document = &driver.editor.workspace.as_ref().unwrap().document;
        prop_assert_eq!(document.project(), &states[now]);
        prop_assert_eq!(document.is_modified(), states[now] != saved);
        prop_assert_eq!(document.history.can_undo(), now > 0);
        prop_assert_eq!(document.history.can_redo(), now + 1 < states.len());
    }
    for earlier in states[..now].iter().rev() {
        driver.send(Command::Undo);
        prop_assert_eq!(driver.project(), earlier);
    }
    driver.send(FileCommand::Save { then: None });
    prop_assert_eq!(fs::read_to_string(&path).unwrap(), text);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_commands_is_undone_to_the_files_bytes(
        sample: Index,
        line_end in prop_oneof![Just("\n"), Just("\r\n")],
        steps in vec(step(), 0..40),
    ) {
        let text = sample.get(samples::ALL).text.lines().collect::<Vec<_>>().join(line_end);
        check(&text, steps)?;
    }
}
