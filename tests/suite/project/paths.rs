use counterweight::project::{Project, diff, typed_value};

use super::{at, cave, set};

fn listed(project: &Project, pattern: &str) -> String {
    match project.values(Some(pattern)) {
        Ok(values) => {
            values.iter().map(|it| format!("{}={}", it.path, it.text)).collect::<Vec<_>>().join(" ")
        }
        Err(problem) => problem.message,
    }
}

#[test]
fn paths_give_values_or_say_why_not() {
    for (pattern, expected) in [
        ("constants.*", "constants.crit=0.10 constants.growth=1 + 15%"),
        ("constants.crit.value", "constants.crit=0.10"),
        ("moves.*.cooldown", "moves.bite.cooldown=0 moves.swoop.cooldown=2"),
        ("moves.bite.on_hit", "moves.bite.on_hit.1.duration=2"),
        ("tables.bat.*", "tables.bat.bite=3 tables.bat.swoop=1"),
        ("curves.*.2", "curves.hp.2=20 curves.boss.2=100"),
        ("actors.bat.*", "actors.bat.speed=4 actors.bat.hp=10"),
        ("actors.bat.stats.name", "actors.bat.stats.name=3"),
        ("actors.bat.armor", "actors.bat.armor=2"),
        ("actors.bat.rage", "actors.bat.rage=0"),
        ("encounters.den.enemies.members.1.hp", "encounters.den.enemies.members.1.hp=7"),
        ("variants.hard.set.actors.bat.hp", "variants.hard.set.actors.bat.hp=20"),
        ("actors.beast.speed", "this isn't set"),
        ("actors.bat.sped", "unknown stat `sped`; did you mean `speed`?"),
        (
            "actors.*.sped",
            "`actors.*.sped` matches no value: unknown part `sped`; did you mean `speed`?",
        ),
        ("moves.bitte.damage", "unknown move `bitte`; did you mean `bite`?"),
        ("curves.hp.0", "there is no level `0`; the levels run from 1 to 5"),
    ] {
        assert_eq!(listed(&cave(), pattern), expected);
    }
}

#[test]
fn every_value_is_reached_by_its_own_path() {
    let project = cave();
    let values = project.values(None).unwrap();
    assert!(values.len() > 30);
    for value in values {
        assert_eq!(project.resolve(&value.path), Ok(value.place));
    }
}

#[test]
fn values_are_set_by_path() {
    for (path, text, expected) in [
        ("moves.bite.cooldown", "1,5", "moves.bite.cooldown: (not set) -> 1.5"),
        ("actors.bat.hp", "12", "actors.bat.hp: (not set) -> 12"),
        ("actors.beast.speed", "1", "actors.beast.speed: (not set) -> 1"),
        ("tables.bat.*", "2", "tables.bat.bite: 3 -> 2; tables.bat.swoop: 1 -> 2"),
        ("curves.boss.4", "150", "curves.boss.4: (not set) -> 150"),
        ("curves.gold.4", "1", "this curve is one formula, so level 4 has no value of its own"),
        ("constants.crt", "1", "unknown constant `crt`; did you mean `crit`?"),
        (
            "moves.bite",
            "1",
            "this isn't a number or a formula; name one, such as `moves.bite.damage`",
        ),
        ("moves.*", "1", "`moves.*` matches no value"),
        ("moves.bite.damage", "2 *", "expected a value, but the formula ends here"),
    ] {
        let actual = match cave().with_value(path, text) {
            Ok(new) => {
                diff(&cave(), &new).iter().map(|it| it.to_string()).collect::<Vec<_>>().join("; ")
            }
            Err(problem) => problem.message,
        };
        assert!(actual.starts_with(expected), "{path}: {actual}");
    }
    let with_point = cave().with_value("curves.boss.4", "150").unwrap();
    assert_eq!(
        listed(&with_point, "curves.boss.*"),
        "curves.boss.2=100 curves.boss.4=150 curves.boss.6=300"
    );
}

#[test]
fn actors_that_are_like_each_other_still_have_values() {
    let project = cave().apply(&set("actors.beast.like", "bat")).unwrap();
    assert_eq!(listed(&project, "actors.beast.*"), "actors.beast.hp=10 actors.beast.speed=4");
}

#[test]
fn a_variant_sets_its_values_or_fails_at_its_own_entry() {
    let hard = cave().with_variant("hard").unwrap();
    assert_eq!(listed(&hard, "actors.bat.hp"), "actors.bat.hp=20");
    assert_eq!(listed(&hard, "moves.*.cooldown"), "moves.bite.cooldown=1 moves.swoop.cooldown=1");
    let problem = cave().with_variant("broken").unwrap_err();
    assert_eq!(problem.place, at("variants.broken.set").child("moves.bitte.damage"));
    let message = cave().with_variant("herd").unwrap_err().message;
    assert_eq!(message, "unknown variant `herd`; did you mean `hard`?");
}

#[test]
fn typed_text_is_read_as_people_mean_it() {
    for (typed, expected) in [
        ("1,5", "1.5"),
        ("0,125", "0.125"),
        ("−2,25", "-2.25"),
        ("1.500", "1.500"),
        ("1,500,000", "1500000"),
        ("1.500,5", "1500.5"),
        ("1 500", "1500"),
        (".5", "0.5"),
        (" 35 % ", "35%"),
        ("=max(1,500)", "max(1,500)"),
        ("1,500", "`1,500` can be read in two ways; write `1500` or `1.500`"),
        ("NaN", "`NaN` isn't a number that can be used"),
        ("1,5 * 2", "unexpected `,`; a formula's decimal mark is `.`"),
        ("1 5", "expected an operator, found `5`"),
        ("", "a number or a formula is needed here"),
    ] {
        assert_eq!(typed_value(typed).unwrap_or_else(|message| message), expected);
    }
}
