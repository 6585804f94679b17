//! Every view goes through wgpu at the manual's limits, since laying a frame out misses a mesh that
//! is too large. What a view costs has to follow its pixels, and not its data.

use counterweight::project::Project;
use counterweight::replay::Replay;
use egui::epaint::Primitive;
use egui::{Event, Key, Modifiers, Role, Shape, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};

use crate::designer::{Designer, SMALL_PROJECT};

/// The most vertices for each pixel of the window. A page full of text has about a third of this.
const PLAIN: f32 = 0.06;
/// The same, where 30 merge levels each have their lines, or a thousand actors their cards.
const CROWDED: f32 = 0.5;

/// An HP that is 10 or 100 by turns: the most ink that a line can take.
const ZIGZAG: &str = "if(level == 2 * floor(level / 2), 100, 10)";

impl Designer {
    /// Renders the window, and holds it to `budget`.
    #[track_caller]
    fn draws(&mut self, view: &str, budget: f32) {
        let ctx = self.window.ctx.clone();
        let meshes = ctx.tessellate(self.window.output().shapes.clone(), ctx.pixels_per_point());
        let count = |primitive: &Primitive| match primitive {
            Primitive::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        };
        let vertices: usize = meshes.iter().map(|clipped| count(&clipped.primitive)).sum();
        let pixels = ctx.content_rect().area() * ctx.pixels_per_point().powi(2);
        assert!(vertices as f32 <= budget * pixels, "{view} has {vertices} vertices");
        let picture = self.window.render().unwrap();
        let (width, height) = picture.dimensions();
        assert_eq!(picture.get_pixel(width - 1, height - 1)[3], 255, "{view} has a bare corner");
    }

    /// Clicks a button that starts long work, and spends no frames on watching it.
    fn start(&mut self, button: &str) {
        self.window.get_all(by().role(Role::Button).label(button)).last().unwrap().click();
        self.window.run_steps(3);
        while self.window.state().is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        self.wait();
    }

    fn labels(&self, role: Role) -> Vec<String> {
        let nodes = self.window.query_all(by().role(role));
        nodes.filter_map(|node| node.accesskit_node().label()).collect()
    }

    fn search(&mut self, words: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.window.event(Event::Text(words.into()));
        self.wait();
    }

    fn go_to(&mut self, words: &str) {
        self.search(words);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Draws each tab of the replay's inspector, at the end of the battle.
    fn draws_replay(&mut self, budget: f32) {
        self.press(Modifiers::NONE, Key::End);
        for tab in ["Why", "Log", "What if"] {
            self.open_tab(tab);
            self.draws(tab, budget);
        }
    }

    /// The heights of the corners of all lines that are drawn in `area`.
    fn line_heights(&self, area: egui::Rect) -> Vec<f32> {
        let paths = self.window.output().shapes.iter().flat_map(|clipped| match &clipped.shape {
            Shape::Path(path) if !path.closed => &path.points[..],
            _ => &[],
        });
        paths.filter(|point| area.contains(**point)).map(|point| point.y).collect()
    }
}

fn entries(count: usize, entry: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| entry(number) + ",").collect()
}

/// Counts that need no curve, over 10,000 arenas.
fn ladder(merges: u32, hp: &str, more_enemies: &str) -> String {
    format!(
        r#"(format: 1,
        actors: {{
            "hero": (stats: {{ "hp": 50 }}, brain: Use("hit"), measure: Hits("hit"), reference: {{ "damage": 25 }}),
            "foe": (stats: {{ "hp": "{hp}" }}, brain: Use("hit"), reference: {{ "hp": "{hp}" }}),
            "boss": (like: "foe"),
        }},
        moves: {{ "hit": (damage: 50) }},
        encounters: {{ "den": (party: ["hero"], enemies: ["foe"]) }},
        progression: (enemies: {{ "foe": (), {more_enemies} }}, merges: {merges}, arenas: 10000, reference: (name: "Sheet")))"#
    )
}

#[test]
fn a_long_reference_is_drawn_at_any_zoom() {
    let mut designer = Designer::with_text(include_str!("../cases/editor/long-reference.ron"));
    designer.draws("the lines", 2.0 * PLAIN);
    designer.window.ctx.set_zoom_factor(2.0);
    designer.wait();
    designer.draws("the lines, zoomed in", PLAIN);
}

#[test]
fn thirty_merges_in_ten_thousand_arenas_are_drawn() {
    let mut designer = Designer::with_text(&ladder(30, ZIGZAG, ""));
    designer.draws("thirty lines", CROWDED);
    designer.click("Heat map");
    designer.draws("thirty rows", PLAIN);
}

#[test]
fn ten_thousand_arenas_with_a_boss_in_each_are_drawn_and_saved() {
    let bosses = format!(r#""boss": (arenas: [{}])"#, entries(10_000, |arena| arena.to_string()));
    let mut designer = Designer::with_text(&ladder(1, ZIGZAG, &bosses));
    for (view, plot) in [("Lines", "hits to kill"), ("Heat map", "the heat map")] {
        designer.click(view);
        designer.draws(view, PLAIN);
        for (entry, file, most) in
            [("Drawing (SVG)…", "svg", 200_000), ("Picture (PNG)…", "png", 1_000_000)]
        {
            let path = designer.data.path().join(format!("{view}.{file}"));
            designer.will_choose(&path);
            designer.menu(&format!("Save the plot of {plot}"), entry);
            let bytes = std::fs::metadata(&path).unwrap().len();
            assert!(bytes < most, "{view} {file} has {bytes} bytes");
        }
    }
}

#[test]
fn an_army_in_ten_thousand_arenas_is_drawn() {
    let mut designer = Designer::with_text(&ladder(1, ZIGZAG, ""));
    designer.start("Army");
    assert!(designer.read("Win rate by arena").ends_with("100, 0, 100, 0"));
    designer.draws("the army", PLAIN);
}

#[test]
fn one_arena_in_ten_thousand_stands_out() {
    let game = ladder(1, "if(level == 5003, 5000, 50)", "");
    let mut designer = Designer::with_text(&game.replace(r#""damage": 25"#, r#""damage": 50"#));
    let plot = designer.find(Role::Figure, "Hits to kill by arena").rect();
    let heights = designer.line_heights(plot);
    assert!(heights.len() < 4 * plot.width() as usize, "{} points", heights.len());
    assert!(heights.iter().any(|y| *y < plot.top() + plot.height() / 4.0));

    designer.click("Heat map");
    let row = designer.find(Role::Figure, "Hero in the heat map").rect();
    let picture = designer.window.render().unwrap();
    let cells = row.center().x as u32 - 100..row.right() as u32 - 2;
    let is_hottest = |x| picture.get_pixel(x, row.center().y as u32).0 == [0xa5, 0xdc, 0xff, 255];
    assert!((1..=4).contains(&cells.filter(|x| is_hottest(*x)).count()));
}

#[test]
fn curves_of_ten_thousand_levels_are_drawn_and_fitted() {
    let values = entries(10_000, |level| (10 + level % 2 * 90).to_string());
    let curves = format!(
        r#"format: 1, curves: {{ "life": (shape: List([{values}]), reference: "{ZIGZAG}") }},"#
    );
    let game = ladder(1, "life[level]", "").replace("format: 1,", &curves);
    let mut designer = Designer::with_text(&game.replace(r#""damage": 25"#, r#""damage": 50"#));
    designer.go_to("curves.life");
    designer.draws("a long curve", PLAIN);

    let game = ladder(1, &format!("bulk * {ZIGZAG}"), "")
        .replace(r#"reference: { "hp": "bulk * "#, r#"reference: { "hp": ""#)
        .replace("format: 1,", r#"format: 1, constants: { "bulk": 3 },"#);
    let mut designer = Designer::with_text(&game);
    designer.open_tab("Balance");
    designer.click("Fit");
    designer.find(Role::CheckBox, "Constants").click();
    designer.wait();
    designer.start("Find best fit");
    assert!(designer.sees("Differing cells by arena"));
    designer.draws("a fit", PLAIN);
}

#[test]
fn sweeps_of_ten_thousand_points_are_drawn() {
    // On a clock, fewer battles are played at each point.
    let mut designer = Designer::with_text(
        r#"(format: 1, turns: (order: Clock), constants: { "aim": 2, "luck": 1 },
        actors: { "fox": (stats: { "hp": 1 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }, brain: Use("bite")) },
        moves: { "lunge": (damage: "aim + luck == 2 * floor((aim + luck) / 2)"), "bite": (damage: 1) },
        encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
        targets: { "easy": (goal: WinRate("den", "90%", "100%")) })"#,
    );
    designer.open_tab("Balance");
    designer.click("Sweep");
    let range = |designer: &mut Designer, name: &str, to: &str| {
        for (field, text) in [("From", "1"), ("Step", "1"), ("To", to)] {
            designer.enter(&format!("{field}, for {name}"), text);
        }
    };
    designer.click("Add a value…");
    designer.enter("Find or name", "constants aim");
    range(&mut designer, "Aim", "10000");
    designer.start("Run the sweep");
    assert!(designer.sees("Measured, with its 95% interval"));
    designer.draws("a sweep's line", PLAIN);

    range(&mut designer, "Aim", "2");
    designer.click("Add a value…");
    designer.enter("Find or name", "constants luck");
    range(&mut designer, "Luck", "5000");
    designer.start("Run the sweep");
    assert!(!designer.sees("Changed since this answer"));
    designer.draws("a sweep's map", PLAIN);
}

#[test]
fn five_hundred_actors_a_side_are_drawn() {
    let actors = entries(1000, |n| format!(r#""a{n}": (like: "any")"#));
    let [party, enemies] = [0, 500].map(|skip| entries(500, |n| format!(r#""a{}""#, skip + n)));
    let mut designer = Designer::with_text(&format!(
        r#"(format: 1, turns: (order: Clock, limit: 1),
        actors: {{ "any": (template: true, stats: {{ "hp": 2 }}, brain: Use("bite")), {actors} }},
        moves: {{ "bite": (damage: 1) }},
        encounters: {{ "war": (party: [{party}], enemies: [{enemies}]) }})"#
    ));
    for page in ["encounters.war", "All actors"] {
        designer.go_to(page);
        designer.draws(page, PLAIN);
    }
    designer.start("The longest");
    designer.draws_replay(CROWDED);
}

#[test]
fn a_long_replay_is_drawn_with_its_briefest_dip() {
    let project = Project::parse(
        r#"(format: 1, turns: (limit: 5000),
        actors: { "fox": (stats: { "hp": 100 }, brain: Use("mend")), "rat": (stats: { "hp": 100 }, brain: Use("bite")) },
        moves: { "mend": (target: User, then: [Heal(100)]), "bite": (damage: "if(round == 2503, 99, 0)") },
        encounters: { "den": (party: ["fox"], enemies: ["rat"]) })"#,
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("den.cwreplay");
    Replay::record(&project.unwrap(), "den", None, 1).unwrap().save(&path).unwrap();
    let mut designer = Designer::with_file(&path);
    let timeline = designer.find(Role::Slider, "Timeline").rect();
    let heights = designer.line_heights(timeline.with_max_y(timeline.center().y + 16.0));
    let highest = heights.iter().copied().fold(f32::MAX, f32::min);
    assert!(heights.iter().any(|y| *y > highest + 20.0), "the fox's HP never dips");
    designer.draws_replay(PLAIN);
}

/// Each name and description has 20,000 letters, and the damage is the longest formula.
fn wordy() -> String {
    let words = "Word".repeat(5000);
    let about = format!(r#"name: "{words}", description: "{words}""#);
    let formula = format!("luck{}+ 1d2", " ".repeat(9990));
    format!(
        r#"(format: 1, {about}, constants: {{ "luck": (value: 2, description: "{words}") }},
        curves: {{ "life": (shape: List([6, 7]), reference: "5 + level") }},
        statuses: {{ "dazed": ({about}) }},
        actors: {{
            "fox": ({about}, stats: {{ "hp": 9 }}, brain: Use("bite"), measure: Hits("bite"), reference: {{ "damage": 3 }}),
            "rat": ({about}, stats: {{ "hp": "life[level]" }}, reference: {{ "hp": 9 }}),
        }},
        moves: {{ "bite": ({about}, damage: "{formula}", on_hit: [Give("dazed", 1)]), "nip": (damage: 4) }},
        tables: {{ "rat": {{ "bite": 1, "nip": 3 }} }},
        encounters: {{ "den": ({about}, party: ["fox"], enemies: ["rat"]) }},
        variants: {{ "hard": ({about}, set: {{ "constants.luck": 1 }}) }},
        targets: {{ "fair": (goal: WinRate("den", "50%", "100%")) }},
        progression: (enemies: {{ "rat": (arenas: [1, 2]) }}, arenas: 2, reference: (name: "{words}")))"#
    )
}

#[test]
fn every_page_is_drawn_with_long_texts() {
    let mut designer = Designer::with_text(&wordy());
    for view in ["Lines", "Heat map", "Army"] {
        designer.click(view);
        designer.draws(&format!("wordy {view}"), PLAIN);
    }
    designer.open_tab("Edit");
    designer.click("Game rules");
    for page in ["Settings", "Damage rule", "Stat rules", "Derived stats", "Progression grid"] {
        designer.activate(page);
        designer.draws(page, PLAIN);
    }
    let entries = "actors.fox actors.rat moves.bite statuses.dazed curves.life encounters.den \
                   variants.hard targets.fair";
    for page in entries.split(' ').chain(["All actors", "All moves", "Constants", "Problems"]) {
        designer.go_to(page);
        designer.draws(page, PLAIN);
    }
    for prompt in ["Unsaved changes", "Export…", "Keyboard shortcuts"] {
        designer.go_to(prompt);
        designer.draws(prompt, PLAIN);
        designer.press(Modifiers::NONE, Key::Escape);
    }
    let sheet = designer.data.path().join("moves.csv");
    std::fs::write(&sheet, format!("id,name\nnip,{}\n", "Nip".repeat(5000))).unwrap();
    designer.will_choose(&sheet);
    designer.menu("File", "Import…");
    designer.draws("an import", PLAIN);
    designer.activate("Apply");
    designer.search("word");
    designer.draws("the search", PLAIN);
    designer.press(Modifiers::NONE, Key::Escape);
    designer.activate("The longest");
    designer.draws_replay(PLAIN);

    designer.go_to("moves.nip.damage");
    designer.enter(
        &designer.labels(Role::TextInput).into_iter().find(|it| it.ends_with(" damage")).unwrap(),
        "1",
    );
    designer.open_tab("Replay");
    designer.activate("Play on this project");
    designer.draws("two battles side by side", PLAIN);
}

#[test]
fn every_tool_is_drawn_with_long_texts() {
    let mut designer = Designer::with_text(&wordy());
    designer.pick("Battles to play", "200 battles");
    designer.open_tab("Balance");
    for (tool, action) in [
        ("Targets", "Check"),
        ("Compare", "Compare versions"),
        ("Sweep", "Run the sweep"),
        ("Grid", "Play all"),
        ("Tune", "Find values"),
        ("Sensitivity", "Rank the numbers"),
        ("Fit", "Find best fit"),
        ("Exact", "Solve"),
        ("Audit", ""),
    ] {
        designer.click(tool);
        if ["Sweep", "Tune"].contains(&tool) {
            designer.click("Add a value…");
            designer.enter("Find or name", "constants luck");
        }
        if !action.is_empty() {
            let mut buttons = designer.labels(Role::Button).into_iter();
            designer.activate(&buttons.find(|name| name.starts_with(action)).unwrap());
        }
        designer.draws(tool, PLAIN);
    }
}

#[test]
fn a_window_across_three_screens_is_drawn() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.window.set_size(vec2(3.0 * 3840.0, 600.0));
    designer.wait();
    designer.draws("a wide window", PLAIN);
    designer.menu("File", "Close");
    designer.draws("the start screen", PLAIN);
}
