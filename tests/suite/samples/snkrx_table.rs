use counterweight::analysis::{Count, HitsToKill, RowKind, Standard, TableRequest, hits_to_kill};
use counterweight::battle::Values;
use counterweight::project::Project;

use crate::support::{sample, with};

fn table(project: &Project) -> HitsToKill {
    hits_to_kill(project, &TableRequest::default()).unwrap()
}

fn count(table: &HitsToKill, unit: &str, merge: u32, arena: u32) -> Count {
    let cells = &table.row(unit).unwrap().cells;
    cells.iter().find(|cell| (cell.merge, cell.arena) == (merge, arena)).unwrap().count.clone()
}

#[test]
fn all_52_units_have_a_row_of_their_kind() {
    let table = table(&sample("snkrx"));
    let rows = |kind| table.rows.iter().filter(|row| row.kind == kind).count();
    assert_eq!([RowKind::Hits, RowKind::Seconds, RowKind::Support].map(rows), [28, 5, 19]);
    assert_eq!(table.cells().filter(|(row, _)| row.kind == RowKind::Hits).count(), 2_100);
    assert_eq!(count(&table, "vagrant", 1, 1), Count::Hits(2));
    assert_eq!(count(&table, "vagrant", 1, 25), Count::Hits(28));
    assert_eq!(count(&table, "elementor", 3, 25), Count::Hits(2));
}

#[test]
fn the_port_strays_from_the_original_in_165_cells() {
    let table = table(&sample("snkrx"));
    assert_eq!((table.differing(Standard::Reference), table.worst(Standard::Reference)), (165, 1));
    for (unit, differing) in [
        ("vagrant", 0),
        ("host", 0),
        ("engineer", 0),
        ("bomber", 0),
        ("archer", 13),
        ("blade", 14),
        ("juggernaut", 12),
        ("swordsman", 8),
        ("elementor", 3),
    ] {
        assert_eq!(
            table
                .row(unit)
                .unwrap()
                .cells
                .iter()
                .filter(|cell| cell.differs(Standard::Reference))
                .count(),
            differing,
            "{unit}"
        );
    }
}

#[test]
fn time_to_kill_strays_furthest_for_the_plague_doctor() {
    let table = table(&sample("snkrx"));
    let strays =
        table.cells().filter(|(row, _)| row.kind == RowKind::Seconds).map(|(row, cell)| {
            let ratio =
                cell.count.to_f64().unwrap() / cell.reference.as_ref().unwrap().to_f64().unwrap();
            (&*row.unit.id, cell.arena, ratio - 1.0)
        });
    let (unit, arena, stray) = strays.max_by(|a, b| a.2.abs().total_cmp(&b.2.abs())).unwrap();
    assert_eq!(
        (unit, arena, format!("{:.1}", stray * 100.0).as_str()),
        ("plague_doctor", 1, "-6.4")
    );
}

#[test]
fn two_lower_arenas_move_11_cells_and_none_of_the_vagrants() {
    let project = sample("snkrx");
    let (before, after) = (
        table(&project),
        table(&with(&project, &[("curves.seeker_hp.14", "125"), ("curves.seeker_hp.17", "145")])),
    );
    let moved: Vec<&str> = (before.cells().zip(after.cells()))
        .filter(|((row, old), (_, new))| row.kind == RowKind::Hits && old.count != new.count)
        .map(|((row, _), _)| &*row.unit.id)
        .collect();
    assert_eq!(moved.len(), 11);
    assert!(!moved.contains(&"vagrant"));
}

#[test]
fn the_boss_is_covered_on_request() {
    let mut request = TableRequest::default();
    request.enemy = Some("boss".into());
    let table = hits_to_kill(&sample("snkrx"), &request).unwrap();
    assert_eq!(table.arenas, [6, 12, 18, 24, 25]);
    assert_eq!(count(&table, "vagrant", 1, 25), Count::Hits(1_025));
    assert_eq!(table.row("vagrant").unwrap().cells[0].reference, Some(Count::Hits(80)));
}

#[test]
fn a_description_takes_its_numbers_from_the_data() {
    let described = |project: &Project| {
        Values::new(project).describe(&project.model().actors["highlander"].description).unwrap()
    };
    let project = sample("snkrx");
    assert!(described(&project).contains("6× damage"), "{}", described(&project));
    assert!(
        described(&with(&project, &[("actors.highlander.reference.code_mult", "7")]))
            .contains("7× damage")
    );
}
