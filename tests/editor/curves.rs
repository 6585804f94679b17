//! A curve's page.

use egui::{Role, vec2};

use crate::designer::Designer;
use crate::progression::{LADDER, open};

fn page(shape: &str) -> (tempfile::TempDir, Designer) {
    let (folder, mut designer) = open(&LADDER.replace("List([10, 20, 30, 40])", shape));
    designer.open_tab("Edit");
    designer.click("Rat HP");
    (folder, designer)
}

fn values(designer: &Designer) -> String {
    let values = counterweight::battle::Values::new(designer.window.state().project().unwrap());
    let curve = values.curve("rat_hp").unwrap();
    curve.points().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn switching_shape_keeps_every_value() {
    for (shape, formula) in [
        ("List([10, 20, 30, 40])", "10 + 10 * (level - 1)"),
        ("List([8, 12, 18, 27])", "8 * 1.5 ^ (level - 1)"),
        ("Points({ 1: 10, 4: 20, 5: 15 })", "10 + 10/3 * (level - 1) - 25/3 * max(0, level - 4)"),
    ] {
        let (_folder, mut designer) = page(shape);
        let before = values(&designer);
        designer.pick("Given as", "A formula");
        assert_eq!(designer.field("rat_hp formula"), formula);
        for next in ["A list", "A few points", "A formula"] {
            designer.pick("Given as", next);
            assert_eq!(values(&designer), before, "{shape} as {next}");
        }
    }
}

#[test]
fn a_range_changes_alone_and_as_one_undo_step() {
    for shape in [
        "List([10, 20, 30, 40])",
        "Points({ 1: 10, 4: 40 })",
        r#"Formula(formula: "10 * level", levels: 4)"#,
    ] {
        let (_folder, mut designer) = page(shape);
        designer.enter("From level", "2");
        designer.enter("From level", "2.5");
        assert!(designer.sees("`2.5` isn't a whole number"));
        designer.drag(Role::TextInput, "From level", vec2(10.0, 0.0));
        assert_eq!(designer.field("From level"), "3");
        for (change, expected) in
            [("×1,5", "10 20 45 60"), ("-5", "10 20 25 35"), ("+10%", "10 20 33 44")]
        {
            designer.enter("Scale or shift by", change);
            assert_eq!(values(&designer), expected, "{shape} {change}");
            designer.click("Undo the last change");
        }
        designer.enter("Scale or shift by", "/0");
        assert!(designer.sees("nothing can be divided by zero"));
        assert_eq!(values(&designer), "10 20 30 40");
    }
}

#[test]
fn scaling_keeps_percentages_and_rounds_to_the_snap() {
    let (_folder, mut designer) = page(r#"List([10, "40%", 30, 40])"#);
    designer.enter("Scale or shift by", "×1.1");
    assert_eq!(designer.field("rat_hp at level 2"), "44%");
    designer.pick("Snap", "Snap to 5");
    for (change, expected) in [("+1", "12 1.44 34 45"), ("/2", "5 0 15 25")] {
        designer.enter("Scale or shift by", change);
        assert_eq!(values(&designer), expected, "{change}");
    }
}

#[test]
fn points_are_added_dragged_to_a_step_and_removed() {
    let (_folder, mut designer) = page("List([10, 20, 30, 40])");
    assert!(!designer.sees("Last saved"));
    designer.click("Add a level");
    designer.enter("rat_hp at level 5", "100");
    assert!(designer.sees("Last saved"));
    designer.pick("Snap", "Snap to 25");
    designer.drag(Role::Slider, "rat_hp point 2", vec2(0.0, -80.0));
    assert_eq!(values(&designer), "10 50 30 40 100");
    designer.pick("Given as", "A few points");
    designer.click("Remove the point at level 2");
    assert_eq!(values(&designer), "10 20 30 40 100");
}

#[test]
fn a_column_or_a_row_is_pasted_and_a_list_is_typed() {
    for shape in ["List([10, 20, 30, 40])", r#"Formula("10 * level", 4)"#] {
        let (_folder, mut designer) = page(shape);
        designer.paste("HP\r\n100\r\n200\r\n300\r\n");
        assert_eq!(values(&designer), "100 200 300 40");
        designer.start_typing("rat_hp at level 4", "");
        designer.paste("400\t500");
        assert_eq!(values(&designer), "100 200 300 400 500");
        designer.enter("rat_hp at level 2", "5, 10, 15");
        assert_eq!(values(&designer), "100 5 10 15 500");
        designer.paste("1\n\n3");
        assert!(designer.sees("value 2: it is empty"));
    }
}

#[test]
fn a_clicked_point_is_typed_on_and_a_formulas_numbers_are_dragged() {
    let (_folder, mut designer) = page("List([10, 20, 30, 40])");
    designer.find(Role::Slider, "rat_hp point 3").click();
    designer.wait();
    designer.window.event(egui::Event::Text("75".into()));
    designer.press(egui::Modifiers::NONE, egui::Key::Enter);
    assert_eq!(values(&designer), "10 20 75 40");

    let (_folder, mut designer) = page(r#"Formula("round(30 * level ^ 1.5)", 4)"#);
    designer.drag(Role::TextInput, "rat_hp formula, number 2", vec2(31.0, 0.0));
    assert_eq!(designer.field("rat_hp formula"), "round(30 * level ^ 2.0)");
}
