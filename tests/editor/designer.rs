//! Someone at the editor, who finds controls by their accessible names.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use counterweight::gui::{Dialogs, Editor, FileAnswer, FileRequest};
use egui::{Event, Key, Modifiers, PointerButton, Role, Vec2};
use egui_kittest::kittest::{Queryable, by};
use egui_kittest::wgpu::{WgpuTestRenderer, default_wgpu_setup};
use egui_kittest::{Harness, LazyRenderer, Node};

/// Turns a hang into a failure. It is far more than any test needs.
const PATIENCE: Duration = Duration::from_secs(300);

/// File dialogs whose answers are given beforehand.
#[derive(Clone, Default)]
struct Answers(Arc<Mutex<VecDeque<FileAnswer>>>);

impl Dialogs for Answers {
    fn choose(&self, _: &FileRequest) -> FileAnswer {
        self.0.lock().unwrap().pop_front().unwrap_or(FileAnswer::Unavailable)
    }
}

/// Draws with the device that the real window asks for.
fn renderer() -> WgpuTestRenderer {
    let mut setup = default_wgpu_setup();
    if let eframe::egui_wgpu::WgpuSetup::CreateNew(setup) = &mut setup {
        setup.device_descriptor = Arc::new(counterweight::gui::device);
    }
    WgpuTestRenderer::from_setup(setup)
}

/// Each action returns once the editor has done all that follows from it.
pub struct Designer {
    pub window: Harness<'static, Editor>,
    answers: Answers,
    /// Stands in for the user's data folder.
    pub data: Arc<tempfile::TempDir>,
}

impl Designer {
    pub fn at_start_screen() -> Self {
        Self::new(None)
    }

    pub fn with_file(path: &Path) -> Self {
        Self::new(Some(path.into()))
    }

    /// Opens a project from a file that lasts as long as the editor does.
    pub fn with_text(text: &str) -> Self {
        let data = Arc::new(tempfile::tempdir().unwrap());
        let path = data.path().join("den.ron");
        std::fs::write(&path, text).unwrap();
        Self::with_data(data, Some(path))
    }

    fn new(file: Option<PathBuf>) -> Self {
        Self::with_data(Arc::new(tempfile::tempdir().unwrap()), file)
    }

    /// Starts another editor for the same user.
    pub fn with_data(data: Arc<tempfile::TempDir>, file: Option<PathBuf>) -> Self {
        let answers = Answers::default();
        let builder = Harness::builder().with_size([1440.0, 900.0]);
        let window = builder.renderer(LazyRenderer::new(renderer)).build_eframe(|creation| {
            Editor::new(&creation.egui_ctx, answers.clone(), Some(data.path()), file)
        });
        let mut designer = Self { window, answers, data };
        designer.wait();
        designer
    }

    /// Waits until no work is going on and the window has stopped repainting.
    pub fn wait(&mut self) {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "the editor never came to rest");
            let editor = self.window.state();
            let (was_busy, started) = (editor.is_busy(), editor.jobs_started());
            let is_still = self.window.run_ok().is_some();
            // Quick work can start in the last frame and be over by now, with its answer unseen.
            if is_still && !was_busy && self.window.state().jobs_started() == started {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits for something that no action in the window brings about.
    pub fn wait_to_see(&mut self, words: &str) {
        let start = Instant::now();
        while !self.sees(words) {
            assert!(start.elapsed() < PATIENCE, "`{words}` never came into view");
            std::thread::sleep(Duration::from_millis(50));
            self.wait();
        }
    }

    pub fn find<'a>(&'a self, role: Role, name: &'a str) -> Node<'a> {
        self.window.get(by().role(role).label(name))
    }

    /// Clicks the button of that name. Of several it takes the last, which is the one on top.
    pub fn click(&mut self, name: &str) {
        self.window.get_all(by().role(Role::Button).label(name)).last().unwrap().click();
        self.wait();
    }

    /// Presses the last button or list of that name as a screen reader does, even out of view.
    pub fn activate(&mut self, name: &str) {
        let can_be_pressed =
            by().label(name).predicate(|node| matches!(node.role(), Role::Button | Role::ComboBox));
        let found = self.window.query_all(can_be_pressed).last();
        found.unwrap_or_else(|| panic!("there is no `{name}` to press")).click_accesskit();
        self.wait();
    }

    pub fn open_tab(&mut self, name: &str) {
        self.find(Role::Tab, name).click();
        self.wait();
    }

    pub fn menu(&mut self, menu: &str, entry: &str) {
        self.click(menu);
        self.click(entry);
    }

    pub fn pick(&mut self, list: &str, option: &str) {
        self.find(Role::ComboBox, list).click();
        self.wait();
        self.window
            .get_all(by().role(Role::Button).label(option))
            .last()
            .unwrap()
            .click_accesskit();
        self.wait();
        self.press(Modifiers::NONE, Key::Escape);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.wait();
    }

    /// Types over a field's text, and leaves the cursor there.
    pub fn start_typing(&mut self, field: &str, text: &str) {
        self.find(Role::TextInput, field).click();
        self.wait();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.find(Role::TextInput, field).type_text(text);
        self.wait();
    }

    pub fn enter(&mut self, field: &str, text: &str) {
        self.start_typing(field, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Drags in several moves, as a hand does.
    pub fn drag(&mut self, role: Role, name: &str, by: Vec2) {
        self.drag_from(self.find(role, name).rect().center(), by);
    }

    pub fn paste(&mut self, text: &str) {
        self.window.event(Event::Paste(text.into()));
        self.wait();
    }

    pub fn drag_from(&mut self, from: egui::Pos2, by: Vec2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.window.hover_at(from);
        self.window.event(button(from, true));
        for part in 1..=4 {
            self.window.hover_at(from + by * part as f32 / 4.0);
        }
        self.window.event(button(from + by, false));
        self.window.remove_cursor();
        self.wait();
    }

    /// Chooses this file in the next file dialog.
    pub fn will_choose(&self, path: &Path) {
        self.will_answer(FileAnswer::Chosen(path.into()));
    }

    pub fn will_answer(&self, answer: FileAnswer) {
        self.answers.0.lock().unwrap().push_back(answer);
    }

    /// What a figure or a plot says.
    pub fn read(&self, figure: &str) -> String {
        self.find(Role::Figure, figure).value().unwrap()
    }

    /// What a field shows.
    pub fn field(&self, name: &str) -> String {
        self.find(Role::TextInput, name).value().unwrap()
    }

    pub fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    /// The text at a value path of the open project.
    pub fn value(&self, path: &str) -> String {
        self.window.state().project().unwrap().values(Some(path)).unwrap()[0].text.to_string()
    }
}

/// A project small enough to work out by hand, in a folder of its own.
pub fn small_project() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("den.ron");
    std::fs::write(&path, SMALL_PROJECT).unwrap();
    (folder, path)
}

pub const SMALL_PROJECT: &str = r#"// A fox in a rat's den.
(
    format: 1,
    constants: { "luck": 0.123456789012 },
    actors: {
        "fox": (stats: { "hp": 9 }, brain: Use("bite")),
        "rat": (stats: { "hp": 7 }),
    },
    moves: { "bite": (damage: 3), "scratch": (damage: 1) },
    tables: { "rat": { "bite": 1, "scratch": 3 } },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)
"#;
