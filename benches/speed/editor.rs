//! The UI thread's work. The window has no screen here, and also builds its accessibility tree.

use counterweight::project::Project;
use counterweight::replay::Replay;
use egui::{Event, Key, Modifiers};

use crate::designer::Designer;
use crate::{large, medians, milliseconds};

/// One frame, laid out and turned into triangles.
fn frame(designer: &mut Designer) -> f64 {
    let window = &mut designer.window;
    let laid_out = milliseconds(|| window.step());
    let shapes = window.output().shapes.clone();
    laid_out + milliseconds(|| window.ctx.tessellate(shapes, 1.0))
}

/// The slowest of the frames that follow a key.
fn press(designer: &mut Designer, modifiers: Modifiers, key: Key) -> f64 {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    designer.window.input_mut().events.extend([event(true), event(false)]);
    let slowest = (0..3).map(|_| frame(designer)).fold(0.0, f64::max);
    designer.wait();
    slowest
}

fn report(designer: &mut Designer, view: &str) {
    let [time] = medians(9, |_| [frame(designer)]);
    println!("  {view}: {time:.1} ms a frame");
}

fn go_to(designer: &mut Designer, page: &str) {
    designer.press(Modifiers::COMMAND, Key::K);
    designer.window.input_mut().events.push(Event::Text(page.to_owned()));
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
}

/// The slowest frame from a key to the first results, and the time that those take.
fn until_results(designer: &mut Designer, modifiers: Modifiers, key: Key) -> [f64; 2] {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    designer.window.input_mut().events.extend([event(true), event(false)]);
    let (before, mut slowest) = (designer.window.state().project().cloned(), 0.0_f64);
    let time = milliseconds(|| {
        while designer.window.state().project() == before.as_ref() {
            slowest = slowest.max(frame(designer));
        }
        slowest = slowest.max(frame(designer));
        while designer.window.state().battles_played() == 0 {
            std::thread::sleep(std::time::Duration::from_millis(4));
            slowest = slowest.max(frame(designer));
        }
    });
    designer.wait();
    [slowest, time]
}

pub fn editing() {
    // Targets that play battles would keep the window from coming to rest between edits.
    let text = large::project(10);
    let (game, _) = text.split_once("targets:").unwrap();
    let target = |n| format!(r#""goal_{n}": (goal: Levels(rule: "level > 0", to: 3)),"#);
    let targets = String::from_iter((0..2_000).map(target));
    let designer = &mut Designer::with_text(&format!("{game} targets: {{ {targets} }})"));
    for (page, field, variant) in [
        ("move_7", "Move 7 cooldown", None),
        ("actor_7", "Actor 7 attack", None),
        ("actor_7", "Actor 7 attack", Some("Mode 1")),
    ] {
        variant.inspect(|name| designer.pick("Variant", name));
        go_to(designer, page);
        let [edit, results, undo] = medians(5, |round| {
            designer.start_typing(field, &(20 + round).to_string());
            let [edit, results] = until_results(designer, Modifiers::NONE, Key::Enter);
            [edit, results, until_results(designer, Modifiers::COMMAND, Key::Z)[0]]
        });
        println!(
            "  {field} in {}: the slowest frame {edit:.1} ms, results in {results:.0} ms, undo {undo:.1} ms",
            variant.unwrap_or("the project")
        );
    }
}

pub fn frames() {
    let designer = &mut Designer::with_text(&large::project(1));
    for page in ["All actors", "All moves", "Constants", "growth", "fight_7", "actor_7", "move_7"] {
        go_to(designer, page);
        report(designer, page);
    }
    designer.open_tab("Progression");
    report(designer, "Progression");
    designer.click("Heat map");
    report(designer, "Heat map");
    // The grid alone would otherwise play twelve million battles before it came to rest.
    designer.pick("Battles to play", "200 battles");
    designer.open_tab("Balance");
    for tool in
        ["Targets", "Compare", "Sweep", "Grid", "Tune", "Sensitivity", "Fit", "Exact", "Audit"]
    {
        designer.activate(tool);
        report(designer, tool);
    }
    designer.activate("A typical loss");
    report(designer, "Replay");
}

const SLOG: &str = r#"(
    format: 1,
    turns: (limit: 20000),
    actors: { "fox": (stats: { "hp": 100000 }, brain: Use("bite")), "rat": (like: "fox") },
    moves: { "bite": (damage: "between(1, 3)") },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

pub fn seeking() {
    let replay = Replay::record(&Project::parse(SLOG).unwrap(), "den", None, 0).unwrap();
    let count = replay.frames().len();
    let [state] =
        medians(101, |round| [milliseconds(|| replay.conditions(round * 7919 % count).count())]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(replay.file_name());
    replay.save(&path).unwrap();
    let [opening] = medians(5, |_| {
        let mut opened = None;
        [milliseconds(|| opened = Replay::open(&path).ok())]
    });
    let mut designer = Designer::with_file(&path);
    let [shown] = medians(11, |round| {
        [press(&mut designer, Modifiers::NONE, [Key::End, Key::Home][round % 2])]
    });
    println!(
        "  {count} frames: {:.2} µs for a frame's state, {shown:.1} ms to show it",
        state * 1e3
    );
    println!("  the file opens in {opening:.0} ms");
}

pub fn idling() {
    let mut designer = Designer::with_text(counterweight::samples::find("stratos").unwrap().text);
    let mut wants_repaint = |_: &u32| {
        designer.window.step();
        let output = &designer.window.output().viewport_output[&egui::ViewportId::ROOT];
        output.repaint_delay != std::time::Duration::MAX
    };
    println!(
        "  {} of 100 frames at rest ask for another",
        (0..100).filter(&mut wants_repaint).count()
    );
}
