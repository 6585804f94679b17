//! Damage formulas, against what JavaScript gives for them.

use serde_json::{Value, json};

use super::rules::assert_plays;
use super::with_game;

fn game(formula: &str) -> Value {
    json!({
        "Skills": { "1": { "damage": { "formula": formula } } },
        "Enemies": { "1": { "actions": [] } },
        "States": { "2": { "name": "Rot" } },
    })
}

/// Ada has 10 attack, 5 magic and level 1. The rat has 100 HP and 3 defense.
#[test]
fn a_formula_gives_what_javascript_does() {
    for (formula, damage) in [
        ("a.atk*4-b.def*2", 34),
        ("a.atk - (b.def - 1) - 2", 6),
        ("b.def - a.atk", 0),
        ("2 ** 3 ** 0 * -(-a.mat) % 7", 3),
        ("Math.pow(a.atk, 1.5)", 32),
        ("Math.sqrt(b.hp + 1) * .5", 5),
        ("Math.max(1, Math.round(-2.5) + 9, Math.floor(b.mhp / 30))", 7),
        ("b.hpRate() === 1 && !b.isStateAffected(2) ? 20 : 1", 20),
        ("b.isStateAffected(9) ? 1 : a.mp > 99 ? 2 : 3", 3),
        ("(b.def - 3 || 8) + (a.atk && 4)", 12),
        ("if (a.hp < a.mhp / 2) { 50 } else if (b.isEnemy()) { 9; } else { 1 }", 9),
        ("var c = a.atk; if (b.def > 2) c *= 2; c += 1; c // doubled", 21),
        ("a.level * 3", 3),
        ("b.level * 3 + 5", 0),
        ("5 + Math.randomInt(4)", 5),
        ("", 0),
    ] {
        assert_plays(game(formula), &[], &format!("rat-{damage}"));
        assert_eq!(with_game(game(formula)).made().model().caveats.len(), 0, "{formula}");
    }
}

#[test]
fn what_a_formula_cannot_say_is_listed() {
    let deep = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let doubling = format!("var x = a.atk; {} x", "x = x + x;".repeat(200));
    for (formula, damage, words) in [
        ("b.addState(2); a.atk", 10, "does more than give a number"),
        ("if (b.hp > 0) { a.gainHp(-5); 4 } else { 2 }", 4, "does more than give a number"),
        ("7 + v[1]", 7, "the constant `fame` stands for it"),
        ("a.atk; $gameParty.gold()", 0, "can't be translated"),
        ("var x = 2; foo(x++); x", 0, "can't be translated"),
        ("a.atk / (2 - 2)", 0, "can't be translated"),
        ("a.atk * * 'é", 0, "can't be translated"),
        ("} 4", 0, "can't be translated"),
        (&deep, 0, "can't be translated"),
        (&doubling, 0, "can't be translated"),
    ] {
        assert_plays(game(formula), &[], &format!("rat-{damage}"));
        let project = with_game(game(formula)).made();
        assert!(project.model().caveats.iter().any(|it| it.text.contains(words)), "{formula}");
    }
}

#[test]
fn an_edited_formula_goes_back_as_javascript() {
    for (edited, script) in [
        ("(atk+1)*4-(target.def-2)", "(a.atk + 1) * 4 - (b.def - 2)"),
        ("if(target.rot,2,1)*atk^2/3", "(b.isStateAffected(2) ? 2 : 1) * Math.pow(a.atk, 2) / 3"),
        ("clamp(target.max_hp*15%,1,party_level*9)", "Math.min(Math.max(b.mhp * 0.15, 1), 1 * 9)"),
        ("9*(not(hp_share<0.5)and(mp))", "9 * (!(a.hpRate() < 0.5) && a.mp != 0)"),
    ] {
        let folder = with_game(game("1"));
        folder.made();
        folder.text(
            &format!(
                "export made.ron --format rpgmaker --out game --set moves.attack.damage={edited}"
            ),
            0,
        );
        let skills: Value = serde_json::from_str(&folder.read("game/Skills.json")).unwrap();
        assert_eq!(skills[1]["damage"]["formula"], script);
        let again = folder.json(
            &format!(
                "export made.ron --format rpgmaker --out game --set moves.attack.damage={edited}"
            ),
            0,
        );
        assert_eq!(
            [&again["changes"], &again["conflicts"], &again["changed_in_game"]],
            [&json!([]); 3],
            "{edited}"
        );
    }
}
