//! Units as they are typed or pasted, and the actors that the table leaves out.

use super::edits::{message, set};
use crate::battle::Values;
use crate::exchange::Import;
use crate::formula::Number;
use crate::gui::context::ViewContext;
use crate::gui::fresh::{self, choice, map, record};
use crate::gui::jobs::Outcome;
use crate::gui::units::{self, Damage};
use crate::gui::widgets::{clipboard, format, list};
use crate::project::model::Measure;
use crate::project::{Edit, Id, Node, Place, Project, typed_value};

/// Each name with its damage, from `Archer 12, Knight 20` or from a spreadsheet's rows.
fn read(text: &str) -> Outcome<Vec<(String, Option<String>)>> {
    let starts_as_number = |text: &str| text.trim().starts_with(|it: char| it.is_ascii_digit());
    let mut rows: Vec<Vec<String>> = Vec::new();
    if text.contains('\t') {
        rows = clipboard::read(text.trim_end());
        if rows.len() == 2 && rows[0].len() > 1 && rows[1].iter().all(|it| starts_as_number(it)) {
            rows = rows[0]
                .iter()
                .zip(&rows[1])
                .map(|(name, it)| vec![name.clone(), it.clone()])
                .collect();
        }
    } else {
        for part in text.split(['\n', '\r', ';']).flat_map(|line| line.split(", ")).map(str::trim) {
            let split = part
                .rsplit_once([' ', ':', '='])
                .or(part.split_once(','))
                .filter(|it| starts_as_number(it.1));
            match (split, rows.last_mut()) {
                (Some((name, damage)), _) => {
                    rows.push(vec![name.trim_end_matches([' ', ':', '=']).into(), damage.into()])
                }
                (None, Some(row)) if row.len() == 1 && part.parse::<Number>().is_ok() => {
                    row.push(part.into())
                }
                (None, _) => rows.push(vec![part.into()]),
            }
        }
    }
    rows.retain(|row| !row[0].trim().is_empty());
    let has_damage = |row: &Vec<String>| row.get(1).is_some_and(|it| starts_as_number(it));
    let has_titles = list::has_cells(text)
        && rows.len() > 1
        && !has_damage(&rows[0])
        && rows[1..].iter().all(has_damage);
    let is_titled = |title: &String| {
        ["damage", "dmg", "attack", "atk"].iter().any(|it| title.trim().eq_ignore_ascii_case(it))
    };
    let column = match rows.first() {
        Some(titles) if titles.len() > 2 => titles
            .iter()
            .position(is_titled)
            .ok_or("paste two columns, the names and the damage, or title one column Damage")?,
        _ => 1,
    };
    let rows = &rows[usize::from(has_titles || column != 1)..];
    let pasted =
        Import::paste_reader(rows.iter().filter_map(|row| Some(row.get(column)?.as_str())));
    let unit = |row: &Vec<String>| {
        let (name, damage) = (row[0].trim(), row.get(column).filter(|it| !it.trim().is_empty()));
        let damage =
            damage.map(|it| if list::has_cells(text) { pasted(it) } else { typed_value(it) });
        Ok((name.to_owned(), damage.transpose().map_err(|cause| format!("{name}: {cause}"))?))
    };
    rows.iter().map(unit).collect()
}

/// Adds the units that `text` lists. One that is there already gets its damage.
pub(super) fn add_units(project: &Project, text: &str) -> Outcome<Vec<Edit>> {
    let (mut next, mut all) = (project.clone(), Vec::new());
    let mut apply = |next: &mut Project, edits: Vec<Edit>| {
        *next = next.apply_all(&edits).map_err(message)?;
        all.extend(edits);
        Ok::<_, String>(())
    };
    for (name, damage) in read(text)? {
        let is_named = |id: &&Id| {
            format::name(&next.model().actors[*id].name, id).to_lowercase() == name.to_lowercase()
        };
        let known = units::all(next.model()).find(is_named).cloned();
        let id = match known {
            Some(id) => id,
            None => {
                let wanted =
                    Some(fresh::id_for(&name)).filter(|id| !id.is_empty()).unwrap_or("unit".into());
                let id = fresh::free_id(&next, &Place::of(["actors"]), &wanted);
                let mut edits =
                    units::like_peers(&next, &id).unwrap_or_else(|| first_unit(&next, &id));
                if !format::name("", &id).eq_ignore_ascii_case(&name) {
                    edits.push(set(Place::of(["actors", &id, "name"]), &name));
                }
                edits.extend(lining_up(&next, &id));
                apply(&mut next, edits)?;
                id
            }
        };
        let Some(damage) = damage else { continue };
        let found = Damage::of(next.model(), &id)
            .ok_or_else(|| format!("{name} deals no damage of its own"))?;
        let mut edits = Vec::from_iter(found.main(&id).map(|(_, place)| set(place, &damage)));
        let places =
            damage.parse::<Number>().ok().and_then(|it| it.decimal_places()).unwrap_or(0).min(6)
                as u32;
        let needs_places =
            |stat: &&Id| next.model().stats.get(stat).map_or(0, |it| it.decimals) < places;
        edits.extend(
            found
                .stats
                .first()
                .map(|it| it.0)
                .filter(needs_places)
                .map(|it| set(Place::of(["stats", it, "decimals"]), places)),
        );
        apply(&mut next, edits)?;
    }
    Ok(all)
}

fn first_unit(project: &Project, id: &Id) -> Vec<Edit> {
    let attack = fresh::free_id(project, &Place::of(["moves"]), "attack");
    let unit = record([
        ("stats", map([("damage", Node::text("10")), ("hp", Node::text("4 * damage"))])),
        ("brain", choice("Use", [("id", Node::text(attack.clone()))])),
        ("measure", choice("Hits", [("of", Node::text(attack.clone()))])),
    ]);
    vec![
        Edit::Set {
            place: Place::of(["moves", &attack]),
            node: record([("damage", Node::text("damage"))]),
        },
        Edit::Set { place: Place::of(["actors", id]), node: unit },
    ]
}

/// A new unit joins each party that has all the others. The first of all gets an encounter.
fn lining_up(project: &Project, id: &Id) -> Vec<Edit> {
    let (model, values) = (project.model(), Values::new(project));
    let slot = |actor: &Id, more: Option<(&str, String)>| {
        record(
            [("actor", Node::text(actor.clone()))]
                .into_iter()
                .chain(more.map(|it| (it.0, Node::text(it.1)))),
        )
    };
    if let Some(table) = model.progression.as_ref().filter(|_| model.encounters.is_empty()) {
        let enemies =
            table.enemies.iter().filter(|(_, it)| it.arenas.is_empty()).map(|(id, it)| {
                let every = &it.every.text;
                slot(
                    id,
                    (&**every != "1")
                        .then(|| ("count", format!("{every} > 0 and mod(level, {every}) == 0"))),
                )
            });
        let merge = table.usual_merge.as_ref().filter(|it| {
            values.evaluate(it, &[("level", 1.into())]).is_ok_and(|it| it.is_integer())
        });
        let party = fresh::list([slot(id, merge.map(|it| ("merge", it.text.to_string())))]);
        let node = record([
            ("party", record([("members", party)])),
            ("enemies", record([("members", fresh::list(enemies))])),
        ]);
        return vec![Edit::Set { place: Place::of(["encounters", "army"]), node }];
    }
    let peers = Vec::from_iter(units::all(model));
    let parties = model.encounters.values().map(|encounter| &encounter.party);
    let whole = parties.filter(|party| peers.len() > 1 || party.members.len() == 1);
    let whole = whole.filter(|party| {
        !peers.is_empty()
            && peers.iter().all(|id| party.members.iter().any(|it| it.actor.id == **id))
    });
    let join = |party: &crate::project::model::Side| {
        let merge = party
            .members
            .last()
            .and_then(|it| it.merge.as_ref())
            .map(|it| ("merge", it.text.to_string()));
        Edit::Insert {
            place: party.place.child("members"),
            index: usize::MAX,
            id: None,
            node: slot(id, merge),
        }
    };
    whole.map(join).collect()
}

/// An actor that has no cells, and isn't measured against.
pub(super) struct LeftOut {
    pub id: Id,
    pub reason: &'static str,
    /// What would bring it in.
    pub remedy: Option<Edit>,
}

pub(super) fn left_out(cx: &ViewContext) -> Vec<LeftOut> {
    let (enemies, table) = (cx.enemies(), cx.model.progression.as_ref());
    let actors = cx
        .model
        .actors
        .iter()
        .filter(|(id, it)| !it.template && table.is_none_or(|it| !it.enemies.contains_key(id)));
    let with_reason = |(id, _): (&Id, _)| {
        let (reason, remedy) = match units::measure(cx.model, id) {
            Some(Measure::Support) => ("A support unit, with no damage of its own", None),
            Some(_) => return None,
            None if enemies.contains(id) => {
                let place = Place::of(["progression", "enemies", id]);
                (
                    "An enemy that no one is measured against",
                    Some(Edit::Set { place, node: record([]) }),
                )
            }
            None => match units::measuring(cx.project, id) {
                Some(edit) => ("None of its moves is counted yet", Some(edit)),
                None => ("It uses no move with its Damage filled in", None),
            },
        };
        Some(LeftOut { id: id.clone(), reason, remedy })
    };
    actors.filter_map(with_reason).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_however_they_are_typed_or_pasted() {
        for text in [
            "Ice mage 12, Knight 7.5",
            "Ice mage: 12; Knight = 7,5",
            "Ice mage, 12, Knight, 7.5",
            "Ice mage 12\nKnight,7.5\n",
            "Name\tDamage\r\nIce mage\t12\r\nKnight\t7.5\r\n",
            "Unit\tHP\tATK\nIce mage\t90\t12\nKnight\t200\t7.5",
            "Ice mage\tKnight\n12\t7.5",
        ] {
            let expected = [("Ice mage", "12"), ("Knight", "7.5")]
                .map(|it| (it.0.to_owned(), Some(it.1.to_owned())));
            assert_eq!(read(text).unwrap(), expected, "{text}");
        }
    }
}
