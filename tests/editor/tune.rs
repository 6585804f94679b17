//! The Tune tool.

use crate::painted;
use crate::sweep::varying_aim;

#[test]
fn it_says_what_is_out_of_reach_and_proposes_what_is_not() {
    let mut designer = varying_aim("Tune");
    designer.enter("Wanted win rate", "100");
    designer.enter("Step, for Aim", "25%");
    designer.click("Find values");
    assert!(designer.sees("Out of reach"));

    designer.enter("To, for Aim", "100%");
    designer.click("Find values");
    assert_eq!(designer.read("Confirmed win rate"), "100%");
    assert_eq!(designer.value("constants.aim"), "50%");

    designer.pick("Aim", "To the project's targets");
    designer.click("Find values");
    assert!(designer.sees("every target is met"));
    designer.activate("Apply");
    assert_eq!(designer.value("constants.aim"), "1");
}

#[test]
fn todays_label_is_clear_of_an_answer_at_the_top_of_the_plot() {
    let mut designer = varying_aim("Tune");
    designer.enter("Wanted win rate", "100");
    designer.enter("Step, for Aim", "25%");
    designer.enter("To, for Aim", "100%");
    designer.click("Find values");
    designer.activate("Apply");
    designer.click("Find values");
    let label = *painted::texts(&designer, "Today").last().unwrap();
    let mut under = painted::circles(&designer);
    under.retain(|it| it.x_range().intersects(label.x_range()) && it.bottom() > label.top());
    assert!(!under.is_empty() && under.iter().all(|it| it.top() >= label.bottom()), "{under:?}");
}

#[test]
fn a_click_and_typing_replace_the_wanted_win_rate() {
    let mut designer = varying_aim("Tune");
    designer.find(egui::Role::TextInput, "Wanted win rate").click();
    designer.wait();
    designer.window.event(egui::Event::Text("70".into()));
    designer.wait();
    assert_eq!(designer.field("Wanted win rate"), "70");
}
