//! Keys are taken in order, even when one slow frame gathers them all.

use egui::{Event, Key, Modifiers, PointerButton, Role};

use crate::designer::Designer;

const PACK: &str = r#"(
    format: 1,
    actors: {
        "wolf": (stats: { "hp": 30, "speed": 5 }, brain: Use("bite")),
        "cub": (stats: { "hp": 29, "speed": 4 }),
        "bear": (stats: { "hp": 28, "speed": 3 }),
    },
    moves: { "bite": (damage: 3) },
)"#;

fn key(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

fn chord(held: Modifiers, pressed: Key) -> Vec<Event> {
    let [down, up] = [held, Modifiers::NONE].map(Event::ModifiersChanged);
    vec![down, key(held, pressed, true), key(held, pressed, false), up]
}

/// The events that a keyboard sends for `keys`.
fn typed(keys: &str) -> Vec<Event> {
    let events = keys.chars().flat_map(|letter| {
        let (pressed, text) = match letter {
            '\n' => (Key::Enter, None),
            '\t' => (Key::Tab, None),
            '↓' => (Key::ArrowDown, None),
            '⌫' => (Key::Backspace, None),
            _ => (Key::from_name(&letter.to_string()).unwrap(), Some(letter.to_string())),
        };
        let [down, up] = [true, false].map(|is_down| key(Modifiers::NONE, pressed, is_down));
        [down].into_iter().chain(text.map(Event::Text)).chain([up])
    });
    events.collect()
}

fn click(designer: &Designer, role: Role, name: &str) -> Vec<Event> {
    let (pos, button) = (designer.find(role, name).rect().center(), PointerButton::Primary);
    let at = |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    vec![Event::PointerMoved(pos), at(true), at(false)]
}

fn in_one_frame(designer: &mut Designer, events: &[Vec<Event>]) {
    designer.window.input_mut().events.extend(events.concat());
    designer.wait();
}

fn at_first_hp() -> Designer {
    let mut designer = Designer::with_text(PACK);
    designer.click("All actors");
    designer.find(Role::Cell, "Wolf hp").click();
    designer.wait();
    designer
}

fn column(designer: &Designer, stat: &str) -> [String; 3] {
    ["wolf", "cub", "bear"].map(|actor| designer.value(&format!("actors.{actor}.{stat}")))
}

#[test]
fn numbers_go_down_a_column_and_along_a_row() {
    let mut designer = at_first_hp();
    in_one_frame(&mut designer, &[typed("71\n72↓7\t19⌫8\n")]);
    assert_eq!(column(&designer, "hp"), ["71", "72", "7"]);
    assert_eq!(column(&designer, "speed"), ["5", "4", "18"]);

    let undo = chord(Modifiers::COMMAND, Key::Z);
    in_one_frame(&mut designer, &[undo.clone(), undo.clone(), undo]);
    assert_eq!(column(&designer, "hp"), ["71", "29", "28"]);
}

#[test]
fn clicks_keep_their_place_among_the_keys() {
    let mut designer = at_first_hp();
    let bear = click(&designer, Role::Cell, "Bear speed");
    in_one_frame(&mut designer, &[typed("71"), bear, typed("9\n")]);
    assert_eq!(column(&designer, "hp"), ["71", "29", "28"]);
    assert_eq!(column(&designer, "speed"), ["5", "4", "9"]);
}

#[test]
fn tabs_through_a_form_do_what_they_do_one_by_one() {
    let back = chord(Modifiers::SHIFT, Key::Tab);
    let keys = [typed("71\t\t\t12\t\t13"), back.clone(), back, typed("14\n")].concat();
    let [slow, fast] = [1, keys.len()].map(|at_once| {
        let mut designer = Designer::with_text(PACK);
        designer.click("Wolf");
        designer.find(Role::TextInput, "Wolf hp").click();
        designer.wait();
        // A key and its letter always come together.
        let strokes: Vec<_> =
            keys.chunk_by(|_, next| matches!(next, Event::Text(_))).map(<[_]>::to_vec).collect();
        strokes.chunks(at_once).for_each(|frame| in_one_frame(&mut designer, frame));
        assert_eq!(designer.value("actors.wolf.hp"), "71");
        designer.window.state().project().unwrap().to_ron()
    });
    assert_eq!(slow, fast);
}

#[test]
fn a_search_leads_to_a_cell_that_takes_the_next_keys() {
    let mut designer = Designer::with_text(&PACK.replace("1,", r#"1, constants: { "luck": 2 },"#));
    in_one_frame(&mut designer, &[chord(Modifiers::COMMAND, Key::K), typed("luck\n45\n")]);
    assert_eq!(designer.value("constants.luck"), "45");
}

#[test]
fn a_prompt_takes_the_keys_typed_before_it_is_in_view() {
    let mut designer = at_first_hp();
    let rename = [Key::Home, Key::F2].map(|key| chord(Modifiers::NONE, key)).concat();
    let undo_and_redo = [Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT];
    let undo_and_redo = undo_and_redo.map(|held| chord(held, Key::Z)).concat();
    in_one_frame(&mut designer, &[rename, typed("dog\n"), undo_and_redo]);
    assert_eq!(designer.value("actors.dog.hp"), "30");
}

#[test]
fn a_held_key_stops_when_it_is_let_go() {
    let mut designer = at_first_hp();
    let held = vec![key(Modifiers::NONE, Key::ArrowDown, true); 100];
    designer.window.input_mut().events.extend([held, typed("↓7\n")].concat());
    designer.window.run_steps(20);
    assert_eq!(column(&designer, "hp"), ["30", "29", "7"]);
}
