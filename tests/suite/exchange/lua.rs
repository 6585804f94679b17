//! The Lua export, as Lua 5.4 and LuaJIT read it.

use std::fs;

use counterweight::analysis::{self, Count, TableRequest};
use counterweight::exchange::Format;
use counterweight::project::Project;

use super::consumers::{HOSTILE_TEXT, exported_to_folder, hostile, in_repository, run};
use super::sample;
use crate::support::{odds, parse, with};

/// What both interpreters print, given the project's export as `game.lua`.
#[track_caller]
fn printed(project: &Project, runs: &[&[&str]]) -> Vec<String> {
    let folder = exported_to_folder(project, Format::Lua, "game");
    let both = |args: &&[&str]| {
        let [new, old] = ["lua5.4", "luajit"].map(|lua| run(folder.path(), lua, args));
        assert_eq!(new, old);
        new
    };
    runs.iter().map(both).collect()
}

/// Each expression's value, with the export as `data`.
#[track_caller]
fn assert_reads(project: &Project, expected: &[(&str, &str)]) {
    let lines = expected.iter().map(|(code, _)| format!("io.write(tostring({code}), '\\3')\n"));
    let script = format!("local data = dofile('game.lua')\n{}", lines.collect::<String>());
    let text = printed(project, &[&["-e", &script]]).remove(0);
    let found: Vec<_> = expected.iter().map(|(code, _)| *code).zip(text.split('\u{3}')).collect();
    assert_eq!(found, expected);
}

#[test]
fn the_table_is_keyed_by_id_and_keeps_its_order_beside_it() {
    assert_reads(
        &sample("stratos"),
        &[
            ("data.actors.stratos.hp", "75"),
            ("data.moves.slash.damage", "7"),
            ("data.moves.wind_up.damage", "nil"),
            ("data.project.rounding", "Down"),
            ("table.concat(data.hit_order, ' ')", "blocked power guard damage"),
            ("data.tables.stratos.entries_order[4]", "wind_up"),
        ],
    );
    assert_reads(
        &sample("snkrx"),
        &[
            ("data.curves.seeker_hp[25]", "275"),
            ("#data.curves.seeker_hp", "25"),
            ("data.curves.boss_hp[5]", "nil"),
            ("data.curves.boss_hp[7]", "912.5"),
            ("data.curves.boss_hp.last_level", "25"),
            ("data.actors.archer.stats.damage.by_merge[3]", "48"),
        ],
    );
}

#[test]
fn hostile_ids_text_and_numbers_come_back_unchanged() {
    assert_reads(
        &hostile(),
        &[
            ("data.moves['end'].name", HOSTILE_TEXT),
            ("data.moves['2nd'].damage", "2"),
            ("data.actors[data.actors_order[5]].id", "a \"b\\ ]] e\u{301}"),
            ("data.actors['end'].name", "=1+1"),
            ("data.actors['end'].id", "end"),
            ("data.actors['end'].stats.name.value", "1"),
            ("data.actors['end'].stats.stats.value", "3"),
            ("data.actors['end']['2nd']", "5"),
            ("data.constants['nil'].value", "-7"),
            ("data.constants.big.value_exact", "9007199254740993"),
            ("data.constants.huge.value_exact", "1000000000000000000000000000001"),
            ("data.constants.tiny.value == -1e-30", "true"),
            ("data.curves['for'].exact[3]", "1/3"),
        ],
    );
    let folder = exported_to_folder(&hostile(), Format::Lua, "game");
    let script = "print(dofile('game.lua').constants.big.value)";
    assert_eq!(run(folder.path(), "lua5.4", &["-e", script]), "9007199254740993\n");
}

#[test]
fn a_project_with_more_tables_than_a_function_can_hold_loads_whole() {
    // Each node of a tree is two tables, and LuaJIT allows 65,536 in a function.
    let formula = format!("max(hp{})", ", hp + 1".repeat(30));
    let derived: String = (1..=800).map(|n| format!("\"d{n}\": \"{formula}\",")).collect();
    let project = parse(&format!(
        r#"(format: 1, derived: {{ {derived} }}, curves: {{ "long": Formula("level * 2", 10000) }})"#
    ));
    let folder = exported_to_folder(&project, Format::Lua, "game");
    assert!(fs::read_to_string(folder.path().join("game.lua")).unwrap().contains("join("));
    let script = "local data, nodes = dofile('game.lua'), 0
        for _, entry in pairs(data.derived) do nodes = nodes + #entry.value_formula.tree end
        print(nodes, #data.curves.long, data.curves.long[10000])";
    for lua in ["lua5.4", "luajit"] {
        assert_eq!(run(folder.path(), lua, &["-e", script]), "73600\t10000\t20000\n");
    }
}

/// The example's lines, once they are seen to be the engine's cells.
#[track_caller]
fn checked_cells(project: &Project) -> Vec<String> {
    let shown = |count: &Count| match count {
        Count::Seconds(seconds) => seconds.to_fraction(),
        other => other.to_string(),
    };
    let table = analysis::hits_to_kill(project, &TableRequest::default()).unwrap();
    let cells = table.cells().map(|(row, cell)| {
        let (count, reference) = (shown(&cell.count), cell.reference.as_ref().map(shown));
        let reference = reference.as_deref().unwrap_or("-");
        format!("{} {} {} {count} {reference}", row.unit.id, cell.merge, cell.arena)
    });
    let expected: Vec<_> = cells.collect();
    let script = in_repository("examples/lua/hits_to_kill.lua");
    let found = printed(project, &[&[&script, "game.lua"]]).remove(0);
    assert_eq!(found.lines().count(), expected.len());
    found.lines().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected));
    expected
}

#[test]
fn the_example_prints_every_cell_of_snkrx_and_follows_a_change() {
    let cells = checked_cells(&sample("snkrx"));
    // Five units deal damage over time, so their cells are seconds.
    assert_eq!(cells.len(), 2100 + 5 * 75);
    let changes = [
        ("progression.merges", "2"),
        ("constants.merge_factor", "1.5"),
        ("curves.seeker_hp.1", "31"),
        ("actors.archer.damage", "7.5"),
        ("hit.dealt", "base * 1.15 - 1"),
        (
            "actors.seeker.hp",
            "floor(30 * level ^ 1.5) + floor(9 * sqrt(level)) + round(20 * log(level)) + floor(exp(level / 5)) \
             + 30 * log(2, 8) + 27 * pow(4 / 9, 1.5)",
        ),
    ];
    assert_ne!(checked_cells(&with(&sample("snkrx"), &changes))[0], cells[0]);
}

#[test]
fn the_example_meets_a_boss_only_in_its_arenas() {
    let bosses = counterweight::samples::MERGE_GAME.text.replace(r#""grunt": (), "#, "");
    assert_eq!(checked_cells(&parse(&bosses)).len(), 6 * 5 * 4);
}

#[test]
fn the_example_counts_hits_exactly_and_one_by_one() {
    for (hp, damage, rule, hits) in
        [(230, 100, "base * 1.15", 2), (100, 10, "if(target.hp <= 50, base / 2, base)", 15)]
    {
        let project = parse(&format!(
            r#"(format: 1, hit: {{ "dealt": "{rule}" }}, moves: {{ "bite": (damage: {damage}) }},
                actors: {{ "dog": (stats: {{ "hp": 1 }}, measure: Hits("bite")), "rat": (stats: {{ "hp": {hp} }}) }},
                progression: (enemies: {{ "rat": () }}, arenas: 1))"#
        ));
        assert_eq!(checked_cells(&project), [format!("dog 1 1 {hits} -")]);
    }
}

const STATES: [&str; 4] = ["", "stratos.hp=45", "stratos.hp=30", "round=3 delilah.hp=0"];

/// The example's odds for Stratos in each state, once they are seen to be the engine's.
#[track_caller]
fn checked_odds(project: &Project) -> Vec<String> {
    let script = in_repository("examples/lua/odds.lua");
    let runs = STATES.map(|state| {
        let args = [&script, "game.lua", "focus_delilah", "stratos"];
        args.into_iter().chain(state.split_whitespace()).collect::<Vec<_>>()
    });
    let found = printed(project, &runs.each_ref().map(Vec::as_slice));
    let found: Vec<_> = found.iter().map(|lines| lines.trim().replace('\n', ", ")).collect();
    assert_eq!(found, STATES.map(|state| odds(project, "focus_delilah", "stratos", state)));
    found
}

#[test]
fn the_example_has_the_odds_of_stratos_and_follows_a_change() {
    let before = checked_odds(&sample("stratos"));
    let usual = "slash 3/10, triple_slash 1/10, shockwave 2/5, side_slash 1/5";
    let expected = [
        usual,
        "slash 3/10, triple_slash 1/10, shockwave 3/10, wind_up 1/10, side_slash 1/5",
        usual,
        "slash 9/100, triple_slash 3/100, shockwave 3/25, side_slash 3/50, revive_delilah 7/10",
    ];
    assert_eq!(before, expected);
    let changes = [
        ("tables.stratos.slash", "5"),
        ("constants.revive_chance", "1/3"),
        ("constants.enrage_below", "10%"),
    ];
    let after = checked_odds(&with(&sample("stratos"), &changes));
    assert!(after[2].contains("wind_up 1/12") && after[3].ends_with("revive_delilah 1/3"));
}

#[test]
fn the_example_picks_moves_at_those_odds() {
    let folder = exported_to_folder(&sample("stratos"), Format::Lua, "game");
    let script = in_repository("examples/lua/odds.lua");
    let args =
        [&script, "game.lua", "focus_delilah", "stratos", "round=3", "delilah.hp=0", "picks=500"];
    for lua in ["lua5.4", "luajit"] {
        let shares = run(folder.path(), lua, &args);
        let share = shares.lines().find_map(|line| line.strip_prefix("revive_delilah "));
        let (count, of) = share.unwrap().split_once('/').unwrap();
        let share = count.parse::<f64>().unwrap() / of.parse::<f64>().unwrap();
        crate::support::assert_near(lua, share, (0.7_f64 * 0.3 / 500.0).sqrt(), "0.700");
    }
}
