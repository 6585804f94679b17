//! The tables of actors, moves and constants work as a spreadsheet does.

use egui::{Event, Key, Modifiers, OutputCommand, Role};
use egui_kittest::kittest::{NodeT, Queryable, by};

use crate::designer::{Designer, SMALL_PROJECT};

const PACK: &str = r#"(
    format: 1,
    constants: { "luck": 2, "fury": "luck * 3" },
    actors: {
        "wolf": (stats: { "hp": 30, "speed": 5 }, brain: Use("bite")),
        "cub": (like: "wolf", stats: { "hp": 9 }),
        "bear": (name: "=Bear", like: "wolf", stats: { "hp": "100 + luck", "speed": -2 }),
    },
    moves: { "bite": (damage: 3) },
)"#;

fn at_sheet(project: &str, sheet: &str) -> Designer {
    let mut designer = Designer::with_text(project);
    designer.click(sheet);
    designer
}

impl Designer {
    fn select(&mut self, cell: &str) {
        self.find(Role::Cell, cell).click();
        self.wait();
    }

    fn send(&mut self, event: Event) {
        self.window.event(event);
        self.wait();
    }

    fn type_in_cells(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn copied(&mut self) -> String {
        self.window.event(Event::Copy);
        self.window.step();
        let commands = self.window.output().platform_output.commands.clone();
        self.wait();
        let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("{commands:?}") };
        text.clone()
    }

    fn shown_ids(&self) -> Vec<String> {
        let cells = self.window.query_all(by().role(Role::Cell));
        let ids = cells.filter(|cell| cell.accesskit_node().label().unwrap().ends_with(" id"));
        ids.map(|cell| cell.value().unwrap()).collect()
    }

    fn hit_points(&self) -> [String; 3] {
        ["wolf", "cub", "bear"].map(|actor| self.value(&format!("actors.{actor}.hp")))
    }
}

#[test]
fn keys_move_and_typing_overrides_what_is_inherited() {
    let mut designer = at_sheet(PACK, "All actors");
    designer.select("Wolf hp");
    designer.type_in_cells("31");
    designer.press(Modifiers::NONE, Key::Tab);
    designer.type_in_cells("1,5");
    assert_eq!(designer.hit_points(), ["31", "9", "100 + luck"]);
    assert_eq!(
        [designer.value("actors.wolf.speed"), designer.value("actors.cub.speed")],
        ["5", "1.5"]
    );
    designer.press(Modifiers::NONE, Key::ArrowUp);
    designer.send(Event::Text("8".into()));
    designer.press(Modifiers::NONE, Key::Escape);
    assert_eq!(designer.value("actors.cub.speed"), "1.5");
    designer.press(Modifiers::NONE, Key::Delete);
    assert_eq!(designer.value("actors.cub.speed"), "5");
    designer.press(Modifiers::NONE, Key::F2);
    designer.type_in_cells("0");
    assert_eq!(designer.value("actors.cub.speed"), "50");
}

#[test]
fn one_change_to_many_cells_is_exact_and_one_undo_step() {
    let mut designer = at_sheet(PACK, "All actors");
    designer.select("Wolf hp");
    designer.press(Modifiers::SHIFT | Modifiers::COMMAND, Key::ArrowDown);
    designer.type_in_cells("×1.1");
    assert_eq!(designer.hit_points(), ["33", "9.9", "(100 + luck) * 1.1"]);
    designer.press(Modifiers::COMMAND, Key::Z);
    designer.enter("Change the selected cells", "-10%");
    assert_eq!(designer.hit_points(), ["27", "8.1", "(100 + luck) * 0.9"]);
}

#[test]
fn sorting_and_filtering_change_only_the_view() {
    let mut designer = at_sheet(PACK, "All actors");
    let opened = designer.window.state().project().cloned();
    for expected in [["cub", "wolf", "bear"], ["bear", "wolf", "cub"], ["wolf", "cub", "bear"]] {
        designer.click("Sort by HP");
        assert_eq!(designer.shown_ids(), expected);
    }
    designer.enter("Filter the rows", "LUCK");
    assert_eq!(designer.shown_ids(), ["bear"]);
    assert_eq!(designer.window.state().project().cloned(), opened);
}

#[test]
fn sorting_drops_the_rows_that_were_edited_out_of_the_filter() {
    let mut designer = at_sheet(PACK, "All actors");
    designer.enter("Filter the rows", "9");
    designer.select("Cub hp");
    designer.type_in_cells("8");
    assert_eq!(designer.shown_ids(), ["cub"]);
    designer.click("Sort by HP");
    assert!(designer.sees("Nothing matches"));
}

#[test]
fn a_copy_pastes_back_unchanged_and_a_paste_is_all_or_nothing() {
    let mut designer = at_sheet(PACK, "All actors");
    let opened = designer.window.state().project().cloned();
    designer.select("Wolf hp");
    designer.press(Modifiers::COMMAND, Key::A);
    let text = designer.copied();
    assert_eq!(
        text,
        "wolf\t\t30\t5\t\t\ncub\t\t9\t5\twolf\t\nbear\t'=Bear\t100 + luck\t-2\twolf\t\n"
    );
    designer.send(Event::Paste(text));
    assert_eq!(designer.window.state().project().cloned(), opened);

    designer.select("Wolf hp");
    designer.send(Event::Paste("40\t6\r\n1,500\t7\r\n".into()));
    assert!(designer.sees("row `cub`, column HP"));
    assert_eq!(designer.window.state().project().cloned(), opened);
    designer.send(Event::Paste("40\t6\r\n\"1,5\"\t7\r\n".into()));
    assert_eq!(designer.hit_points(), ["40", "1.5", "100 + luck"]);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.window.state().project().cloned(), opened);

    designer.select("Wolf id");
    designer.send(Event::Paste("Id\tName\tLike\tHP\nlynx\t\tcub\t12\ncub\t\twolf\t10\n".into()));
    assert_eq!(designer.hit_points(), ["30", "10", "100 + luck"]);
    assert_eq!(designer.value("actors.lynx.hp"), "12");
}

#[test]
fn rows_are_added_duplicated_moved_and_deleted() {
    let mut designer = at_sheet(PACK, "Constants");
    designer.click("Add constant");
    designer.type_in_cells("7");
    assert_eq!(designer.value("constants.new_constant"), "7");
    for (row, entry) in [("luck", "Duplicate"), ("fury", "Move up"), ("new_constant", "Delete")] {
        designer.find(Role::Cell, row).click_secondary();
        designer.wait();
        designer.click(entry);
    }
    assert_eq!(designer.shown_ids(), ["luck", "fury", "luck_2"]);
}

#[test]
fn a_duplicated_actor_draws_from_a_copy_of_its_table() {
    let mut designer = at_sheet(SMALL_PROJECT, "All actors");
    designer.find(Role::Cell, "Rat hp").click_secondary();
    designer.wait();
    designer.click("Duplicate");
    assert_eq!(designer.value("tables.rat_2.scratch"), "3");
}

#[test]
fn a_long_table_draws_only_the_rows_in_view_and_opens_their_pages() {
    let moves: String = (1..=300).map(|n| format!("\"m{n}\": (damage: {n}),")).collect();
    let mut designer = at_sheet(&format!("(format: 1, moves: {{ {moves} }})"), "All moves");
    designer.select("M1 damage");
    designer.press(Modifiers::COMMAND, Key::ArrowDown);
    let shown = designer.shown_ids();
    assert!(shown.len() < 40 && shown.last().unwrap() == "m300", "{shown:?}");
    designer.click("Open m299");
    assert!(designer.shown_ids().is_empty());
    assert_eq!(designer.field("M299 damage"), "299");
}

#[test]
fn a_paste_is_read_as_an_import_is() {
    let mut designer = at_sheet(PACK, "All actors");
    designer.select("Wolf hp");
    for (text, cause) in [
        ("1.500", "`1.500` can be read in two ways"),
        ("2-3", "`2-3` looks like a date, a time or a range"),
        ("2 - 3", "write `between(2, 3)`"),
        ("7\n(5)", "row `cub`, column HP: `(5)` can be read in two ways"),
        ("#DIV/0!", "the spreadsheet's error `#DIV/0!`"),
    ] {
        designer.send(Event::Paste(text.into()));
        assert!(designer.sees(cause), "{text}");
        assert_eq!(designer.hit_points(), ["30", "9", "100 + luck"]);
    }
    for (text, read) in [
        ("1.500\n2,5\n5 - 3", ["1500", "2.5", "5 - 3"]),
        ("1.250\n2.75\n1,500", ["1.25", "2.75", "1500"]),
        ("1.5E+04\n１２\n5-", ["15000", "12", "-5"]),
    ] {
        designer.send(Event::Paste(text.into()));
        let number = |text: &str| text.parse::<counterweight::formula::Number>().ok();
        for (held, read) in designer.hit_points().iter().zip(read) {
            assert!(held == read || number(held).is_some_and(|it| Some(it) == number(read)));
        }
    }

    // Only formulas are read so, and only they say how numbers are spelt.
    designer.select("Wolf name");
    designer.send(Event::Paste("2-3\n2,5\twolf\t1.100".into()));
    assert!(designer.sees("`1.100` can be read in two ways"));
    designer.send(Event::Paste("2-3".into()));
    assert_eq!(designer.find(Role::Cell, "2-3 name").value().unwrap(), "2-3");
}

#[test]
fn an_input_method_is_on_before_the_first_key() {
    let mut designer = at_sheet(PACK, "All actors");
    designer.select("Wolf name");
    assert!(designer.window.output().platform_output.ime.is_some());
    designer
        .send(Event::Ime(egui::ImeEvent::Preedit { text: "´".into(), active_range_chars: None }));
    designer.send(Event::Ime(egui::ImeEvent::Commit("Élan".into())));
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.window.state().project().unwrap().model().actors["wolf"].name, "Élan");
}
