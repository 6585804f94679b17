//! Setting a merge game up, and the loop of editing it.

use counterweight::analysis::{TableRequest, hits_to_kill};
use counterweight::project::Project;
use counterweight::samples::MERGE_GAME;
use egui::{Key, Modifiers, Role, vec2};

use crate::designer::Designer;
use crate::progression::LADDER;

fn project(designer: &Designer) -> &Project {
    designer.window.state().project().unwrap()
}

fn counts(project: &Project, enemy: &str) -> Vec<String> {
    let mut request = TableRequest::default();
    request.enemy = Some(enemy.into());
    hits_to_kill(project, &request)
        .unwrap()
        .cells()
        .map(|(_, cell)| cell.count.to_string())
        .collect()
}

fn starter() -> Designer {
    let mut designer = Designer::at_start_screen();
    designer.click("Open merge.ron");
    designer
}

#[test]
fn a_merge_game_is_built_from_the_start_screen_in_ten_actions() {
    let mut designer = Designer::at_start_screen();
    designer.click("New merge game");
    designer.enter("Arenas", "20");
    designer.enter("Merge levels", "4");
    designer.enter("Each multiplies damage by", "3");
    designer.enter("First HP", "50");
    designer.enter("Last HP", "1000");
    // A list takes two clicks.
    designer.pick("Growth", "Linear");
    designer.enter("A boss every", "10");
    designer.enter("Boss multiplier", "6");

    designer.enter("Add units", "Imp 5, Elf 8");
    designer.start_typing("Add units", "");
    designer.paste("Name\tDamage\nIce mage\t12\nOgre\t20\nGolem\t35\nDragon\t60\n");
    let expected =
        |hp: fn(u64) -> u64, arenas: &[u64]| {
            let damages = [5, 8, 12, 20, 35, 60]
                .into_iter()
                .flat_map(|damage| [1, 3, 9, 27].map(|it| it * damage));
            Vec::from_iter(damages.flat_map(|damage| {
                arenas.iter().map(move |&it| hp(it).div_ceil(damage).to_string())
            }))
        };
    let grunts = expected(|arena| 50 * arena, &Vec::from_iter(1..=20));
    assert_eq!(counts(project(&designer), "grunt"), grunts);
    assert_eq!(counts(project(&designer), "boss"), expected(|arena| 300 * arena, &[10, 20]));
    assert_eq!(designer.read("Ice mage by arena").replace('\n', ", "), grunts[160..240].join(", "));
    assert!(designer.sees("No problems"));
    designer.click("Army");
    assert_eq!(designer.read("Bosses fought"), "A boss fights in arenas 10, 20.");
}

#[test]
fn tab_keeps_the_edit_of_each_field_that_it_leaves() {
    let [entered, tabbed] = [Key::Enter, Key::Tab].map(|key| {
        let mut designer = starter();
        designer.start_typing("First HP", "50");
        designer.press(Modifiers::NONE, key);
        designer.start_typing("Last HP", "2000");
        designer.press(Modifiers::NONE, key);
        counts(project(&designer), "grunt")
    });
    assert_eq!((&tabbed, &*tabbed[0], &*tabbed[19]), (&entered, "7", "250"));
}

#[test]
fn the_starter_is_what_the_form_makes() {
    let mut designer = Designer::at_start_screen();
    designer.click("New merge game");
    designer.pick("Growth", "Linear");
    designer.pick("Growth", "Exponential");
    designer.enter("Add units", "Slinger 8, Rogue 10, Archer 12, Knight 15, Mage 20, Cannon 30");
    let starter = Project::parse(MERGE_GAME.text).unwrap();
    for section in ["constants", "curves", "actors", "moves"] {
        assert_eq!(
            project(&designer).root().field(section),
            starter.root().field(section),
            "{section}"
        );
    }
}

#[test]
fn the_plot_follows_what_is_being_typed() {
    let mut designer = Designer::with_text(LADDER);
    designer.start_typing("Last HP", "100");
    assert_eq!(designer.read("Rat HP by arena"), "10, 40, 70, 100");
    assert_eq!(designer.read("Hits to kill by arena"), "3, 10, 18, 25\n2, 5, 9, 13");
    designer.press(Modifiers::NONE, Key::Escape);
    assert_eq!(designer.read("Rat HP by arena"), "10, 20, 30, 40");
    assert!(!designer.sees("unsaved change"));
}

#[test]
fn more_arenas_extend_the_curves_and_the_bosses() {
    for shape in
        ["List([10, 20, 30, 40])", "Points({ 1: 10, 4: 40 })", r#"Formula("10 * level", 4)"#]
    {
        let mut designer = Designer::with_text(&LADDER.replace("List([10, 20, 30, 40])", shape));
        designer.enter("Boss arenas", "2, 4");
        designer.enter("Arenas", "7");
        assert_eq!(designer.read("Rat HP by arena"), "10, 20, 30, 40, 50, 60, 70", "{shape}");
        assert_eq!(designer.field("Boss arenas"), "2, 4, 6");
        designer.enter("Arenas", "3");
        assert_eq!(
            (designer.field("Boss arenas"), designer.sees("No problems")),
            ("2".into(), true)
        );
    }
}

#[test]
fn a_new_unit_is_like_its_peers_and_one_left_out_says_why() {
    let bat = r#""bat": (stats: { "hp": 5 }, brain: Use("gnaw")), "owl":"#;
    let mut designer = Designer::with_text(&LADDER.replace(r#""owl":"#, bat));
    assert_eq!(designer.read("Why Bat is left out"), "None of its moves is counted yet");
    designer.click("Add Bat to the table");
    designer.click("Bat");
    assert_eq!(designer.read("Hits to kill by arena"), "2, 3, 5, 6\n2, 3, 5, 6");

    let mut designer = starter();
    designer.open_tab("Edit");
    designer.activate("New party member");
    designer.enter("Name of the new party member", "Monk");
    designer.open_tab("Progression");
    assert_eq!(designer.read("Monk by arena"), designer.read("Slinger by arena"));
}

#[test]
fn the_hp_plot_is_the_enemys_real_hp_and_edits_the_curve_behind_it() {
    let mut designer = starter();
    designer.pick("Against", "Boss");
    assert_eq!(designer.read("Boss HP by arena"), "316, 736, 1716, 4000");
    designer.find(Role::Slider, "Boss HP point 10").click();
    designer.wait();
    designer.window.event(egui::Event::Text("1000".into()));
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("curves.grunt_hp.10"), "250");
    designer.drag(Role::Slider, "Boss HP point 5", vec2(0.0, -40.0));
    let hp: u32 = designer.value("curves.grunt_hp.5").parse().unwrap();
    assert!(
        hp > 150 && designer.read("Boss HP by arena").starts_with(&format!("{}, 1000,", 4 * hp)),
        "{hp}"
    );

    let tough = LADDER.replace("List([10, 20, 30, 40])", r#"Formula("10 * level", 4)"#);
    let tough = tough
        .replace("format: 1,", r#"format: 1, tags: { "tough": (multiply: { "max_hp": 3 }) },"#);
    let mut designer = Designer::with_text(
        &tough.replace(r#""rat": (stats"#, r#""rat": (tags: ["tough"], stats"#),
    );
    assert_eq!(designer.read("Rat HP by arena"), "30, 60, 90, 120");
    for (paste, curve, expected) in
        [(false, "25 * level", "75, 150, 225, 300"), (true, "", "75, 33, 66, 300")]
    {
        designer.find(Role::Slider, "Rat HP point 2").click();
        designer.wait();
        if paste {
            designer.paste("33\n66");
        } else {
            designer.enter("Value of Rat HP point 2", "150");
            assert_eq!(designer.field("rat_hp formula"), curve);
        }
        assert_eq!(designer.read("Rat HP by arena"), expected);
    }
}

#[test]
fn a_dragged_band_is_a_target_that_marks_cells_and_that_fit_aims_at() {
    let mut designer = Designer::with_text(&LADDER.replace(r#", reference: (name: "Draft")"#, ""));
    designer.open_tab("Progression");
    designer.click("Fox");
    // The plot reaches 10 hits.
    let plot = designer.find(Role::Figure, "Hits to kill by arena").rect();
    designer.drag_from(
        plot.center() + vec2(0.0, plot.height() * 0.19),
        vec2(0.0, plot.height() * -0.19),
    );
    let ends = ["fewest hits", "most hits", "first arena", "last arena"]
        .map(|it| designer.field(&format!("Rat hits {it}")));
    assert_eq!(ends, ["3", "5", "1", "4"]);
    // Players have merge 1, 1, 2 and 2, where the fox takes 3, 5, 4 and 5 hits.
    assert!(!designer.sees("outside the band") && !designer.sees("missed"));
    designer.enter("Rat hits most hits", "4");
    assert!(designer.sees("2 outside the band") && designer.sees("1 target missed"));
    designer.click("Heat map");
    assert_eq!(designer.read("Fox in the heat map"), "3, 5!, 8, 10\n2, 3, 4, 5!");

    designer.click("Lines");
    designer.click("Fit…");
    designer.click("Find best fit");
    assert_eq!(designer.read("Differing cells"), "2 → 0");
}

#[test]
fn a_pinned_baseline_marks_the_cells_that_moved() {
    let mut designer = Designer::with_text(LADDER);
    designer.activate("Pin baseline");
    designer.enter("Damage of Fox", "5");
    // 3, 5, 8, 10 and 2, 3, 4, 5 become 2, 4, 6, 8 and 1, 2, 3, 4.
    assert!(designer.sees("8 cells moved") && designer.sees("Baseline"));
    designer.enter("Damage of Fox", "4");
    designer.enter("Last HP", "41");
    designer.click("Heat map");
    assert!(designer.sees("5 cells moved"));
}

#[test]
fn the_status_bar_counts_missed_targets() {
    let mut designer = Designer::at_start_screen();
    designer.click("Open snkrx.ron");
    assert!(!designer.sees("missed"));
    designer.enter("Damage of Archer", "20");
    designer.click("2 targets missed");
    assert_eq!(designer.read("Missed"), "2");
}

#[test]
fn the_army_takes_a_line_up_for_each_range_of_arenas() {
    let pack = r#"encounters: { "den": (party: ["fox"], enemies: ["rat"]), "pack": (party: ["owl"], enemies: ["rat", (actor: "king", count: "level == 4")]) },"#;
    let mut designer = Designer::with_text(
        &LADDER.replace(r#"encounters: { "den": (party: ["fox"], enemies: ["rat"]) },"#, pack),
    );
    designer.click("Army");
    designer.click("Add a line-up for later arenas");
    assert_eq!(designer.read("Clear time by arena"), "3, 5, 3, 14");
    assert_eq!(designer.read("Bosses fought"), "A boss fights in arenas 4.");
    designer.enter("First arena of line-up 2", "2");
    assert_eq!(designer.read("Clear time by arena"), "3, 2, 3, 14");
}
