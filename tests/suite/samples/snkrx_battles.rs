use counterweight::analysis::{self, Count, Progress, RowKind, Run, TableRequest, hits_to_kill};
use counterweight::battle::Outcome;
use counterweight::project::{Edit, Place, Project};

use crate::story::{story, story_of};
use crate::support::{rules, sample, simulate, with};

/// The sample with one more encounter, `test`.
fn with_encounter(project: &Project, fields: &str) -> Project {
    let place = Place::of(["encounters", "test"]);
    let donor =
        Project::parse(&format!(r#"(format: 1, encounters: {{ "test": ({fields}) }})"#)).unwrap();
    project.apply(&Edit::Set { node: donor.get(&place).unwrap().clone(), place }).unwrap()
}

#[test]
fn a_battle_under_the_tables_conditions_lands_its_hits_in_every_cell() {
    let project = sample("snkrx");
    let table = hits_to_kill(&project, &TableRequest::default()).unwrap();
    let mut cells = 0;
    for (row, cell) in table.cells().filter(|(row, _)| row.kind == RowKind::Hits) {
        let (unit, merge, arena) = (&row.unit.id, cell.merge, cell.arena);
        let fields = format!(
            r#"level: {arena}, constants: {{ "extras": 0 }}, no_set_bonuses: true,
               party: [(actor: "{unit}", merge: {merge})], enemies: [(actor: "seeker", brain: Wait)]"#
        );
        let lines = story_of(&rules(&with_encounter(&project, &fields), "test"), 0);
        let hits = lines.iter().filter(|line| line.contains(" hits seeker ")).count() as u64;
        assert!(lines.last().unwrap().starts_with("Win"), "{unit}, merge {merge}, arena {arena}");
        assert_eq!(Count::Hits(hits), cell.count, "{unit}, merge {merge}, arena {arena}");
        cells += 1;
    }
    assert_eq!(cells, 2_100);
}

#[test]
fn damage_over_time_takes_the_tables_seconds_in_whole_ticks() {
    let project = sample("snkrx");
    let table = hits_to_kill(&project, &TableRequest::default()).unwrap();
    for row in table.rows.iter().filter(|row| row.kind == RowKind::Seconds) {
        let unit = &row.unit.id;
        let fields =
            format!(r#"level: 25, party: ["{unit}"], enemies: [(actor: "seeker", brain: Wait)]"#);
        let ticks =
            story(&with_encounter(&project, &fields), "test", &["drains"]).split(", ").count();
        assert_eq!(ticks as f64, row.cells[24].count.to_f64().unwrap().ceil(), "{unit}");
    }
}

#[test]
fn each_of_the_52_units_changes_a_battle() {
    let project = sample("snkrx");
    let units = hits_to_kill(&project, &TableRequest::default()).unwrap().rows;
    assert_eq!(units.len(), 52);
    for unit in units.iter().map(|row| &row.unit.id) {
        let fields = format!(
            r#"like: "early", level: 4, no_set_bonuses: true,
               party: [(actor: "{unit}", stats: {{ "hp": 400 }}), (actor: "scout", stats: {{ "hp": 400 }})]"#
        );
        let active = with_encounter(&project, &fields);
        let emptied = |field| Edit::Remove { place: Place::of(["actors", unit, field]) };
        let idle = ["hooks", "brain"]
            .into_iter()
            .fold(active.clone(), |so_far, field| so_far.apply(&emptied(field)).unwrap_or(so_far));
        let idle = with(&idle, &[(&format!("actors.{unit}.interval_s"), "0")]);
        // Only what happens to HP counts, and not that a move was announced.
        let effect = |project: &Project| story(project, "test", &[" hits ", " drains ", " heals "]);
        assert!(effect(&active) != effect(&idle), "{unit} does nothing");
    }
}

#[test]
fn each_set_bonus_and_item_changes_a_battle() {
    let project = sample("snkrx");
    let model = project.model();
    let effect = |fields: String| {
        story(&with_encounter(&project, &fields), "test", &[" hits ", " drains ", " heals "])
    };
    assert_eq!(model.sets.len(), 16);
    for (id, set) in model.sets.iter() {
        let holders = model
            .actors
            .iter()
            .filter(|(_, actor)| actor.tags.iter().any(|used| used.tag.id == set.tag.id));
        let army: String = (holders.take(6).map(|(unit, _)| &**unit).chain(["blade"]))
            .map(|unit| format!(r#"(actor: "{unit}", stats: {{ "hp": 900 }}),"#))
            .collect();
        let fields = format!(r#"like: "early", level: 9, party: [{army}]"#);
        let unearned =
            with(&with_encounter(&project, &fields), &[(&format!("sets.{id}.thresholds.*"), "99")]);
        assert!(
            effect(fields) != story(&unearned, "test", &[" hits ", " drains ", " heals "]),
            "{id} does nothing"
        );
    }
    for item in model.items.keys() {
        let holding = |items: &str| {
            effect(format!(
                r#"like: "early", level: 9, party: [(actor: "scout", merge: 2, items: [{items}])]"#
            ))
        };
        assert!(holding(&format!("{item:?}")) != holding(""), "{item} does nothing");
    }
}

#[test]
fn an_arena_sends_its_waves_with_two_more_enemies_each() {
    let fields = r#"like: "early", level: 23, party: [(actor: "elementor", stats: { "damage": 999, "area": 99, "hp": 9999 })]"#;
    let told = story(&with_encounter(&sample("snkrx"), fields), "test", &["wave", "falls"]);
    let sizes: Vec<usize> = told.split("wave").map(|wave| wave.matches("falls").count()).collect();
    assert_eq!(sizes, (0..14).map(|wave| 8 + 2 * wave).collect::<Vec<_>>());
}

#[test]
fn the_three_armies_are_neither_sure_to_win_nor_sure_to_lose() {
    let project = sample("snkrx");
    for (encounter, size) in [("early", 3), ("mid", 7), ("late", 12)] {
        assert_eq!(project.model().encounters[encounter].party.members.len(), size);
        let win_rate = simulate(&project, encounter, 200).win_rate();
        assert!((0.15..0.9).contains(&win_rate), "{encounter}: {win_rate}");
    }
}

#[test]
fn an_army_can_be_run_against_every_arena() {
    let project = sample("snkrx");
    let arenas =
        analysis::across_arenas(&project, Some("early"), &Run::new(0, 20), &Progress::default())
            .unwrap();
    let arenas = Vec::from_iter(arenas.into_iter().map(|arena| arena.summary));
    assert_eq!(
        (arenas.len(), arenas[0].count(Outcome::Win), arenas[24].count(Outcome::Win)),
        (25, 20, 0)
    );
    assert_eq!(arenas[2], simulate(&project, "early", 20));
    assert_eq!(
        (
            arenas[0].mean_length_of(counterweight::project::model::Battles::Wins),
            arenas[24].mean_length_of(counterweight::project::model::Battles::Wins)
        ),
        (Some(arenas[0].mean_length()), None)
    );
}

#[test]
fn a_loadout_turns_on_items_sets_procs_and_side_damage() {
    let project = with(
        &sample("snkrx"),
        &[("progression.merges", "1"), ("progression.enemies.boss.arenas.*", "6")],
    );
    let count = |enemy: &str, loadout: &str, unit: &str| {
        let mut request = TableRequest::default();
        (request.enemy, request.loadout) = (Some(enemy.into()), Some(loadout.into()));
        hits_to_kill(&project, &request).unwrap().row(unit).unwrap().cells[0].count.clone()
    };
    // 800 HP at 10 + 4 a hit, with the enemy's armor at -2.
    assert_eq!(count("boss", "geared", "vagrant"), Count::Hits(50));
    assert!(
        matches!(count("boss", "geared", "scout"), Count::Varies(it) if it.most.is_some_and(|most| it.least < most && most < 43))
    );
    // Without its poison, the assassin needs 48.
    assert_eq!(count("boss", "extras", "assassin"), Count::Hits(25));
}
