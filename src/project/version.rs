//! Versions of the file format. Each only adds to the one before, so one reader serves them all.
//!
//! A file keeps its version until an edit brings in a newer part, so that colleagues with an earlier
//! release can open it for as long as they could play it.

use std::sync::Arc;

use super::model::{Data, Model};
use super::{Node, Shape};

/// The newest version of the file format. This release reads it, and every one before it.
pub const FORMAT_VERSION: u32 = 2;

/// What format 2 adds: a field by its record or case, and a case by its choice.
pub const ADDED_IN_FORMAT_2: &[(&str, &str)] = &[
    ("Progression", "usual_merge"),
    ("Progression", "line_ups"),
    ("Opponent", "every"),
    ("Goal", "Band"),
    ("Model", "kinds"),
    ("Model", "charts"),
    ("Model", "move_values"),
    ("Model", "miss"),
    ("Model", "imports"),
    ("Model", "caveats"),
    ("Model", "origin"),
    ("Actor", "items"),
    ("Move", "outlasts_user"),
    ("Counts", "RoundsThenTurn"),
    ("StatRule", "holds"),
    ("StatRule", "for_each"),
    ("Move", "values"),
    ("Move", "heals"),
    ("Move", "on_stat"),
    ("Move", "windup"),
    ("Move", "recovery"),
    ("Group", "AnyAllies"),
    ("Group", "AnyFoes"),
    ("Group", "Ahead"),
    ("Group", "Behind"),
    ("Group", "Adjacent"),
    ("Group", "Bench"),
    ("Brain", "Each"),
    ("If", "phase"),
    ("Table", "reweigh"),
    ("Table", "unavailable"),
    ("Effect", "Cancel"),
    ("Effect", "Redirect"),
    ("Effect", "Shift"),
    ("Effect", "Swap"),
    ("Effect", "Hasten"),
    ("Effect", "Together"),
    ("Effect", "As"),
    ("Damage", "heals"),
    ("Damage", "on_stat"),
    ("Give", "stacks"),
    ("Summon", "stats"),
    ("Summon", "on_entry"),
    ("Status", "brain"),
    ("Status", "stacks"),
    ("Status", "counts"),
    ("Hook", "while_fallen"),
    ("Moment", "Missed"),
    ("Moment", "BeforeStatus"),
    ("Side", "active"),
    ("Turns", "choose"),
    ("TurnChanges", "choose"),
    ("Speed", "ties"),
    ("Clock", "rate"),
    ("Encounter", "stages"),
    ("Encounter", "carry"),
    ("BalanceTarget", "player"),
    ("Length", "battles"),
];

/// Raises the version of `root`, which is `before` with edits, if those need it.
pub(super) fn raise_if_needed(before: &Node, root: &mut Node) {
    let newest = Node::text(FORMAT_VERSION.to_string());
    if root.field("format") != Some(&newest)
        && has_new_part(Some(before), root, Model::shape())
        && let Node::Record(fields) = root
    {
        Arc::make_mut(fields).insert("format".into(), newest);
    }
}

fn has_new_part(before: Option<&Node>, node: &Node, shape: Shape) -> bool {
    let is_new = |owner: &str, name: &str| ADDED_IN_FORMAT_2.contains(&(owner, name));
    match (shape, node) {
        _ if before == Some(node) => false,
        (Shape::Choice(cases), Node::Choice(case, _)) if is_new(cases.name, case) => true,
        _ => {
            let mut fields = node.entries().into_iter().flat_map(|fields| fields.keys());
            shape.form(Some(node)).is_some_and(|form| fields.any(|field| is_new(form.name, field)))
                || node.children().enumerate().any(|(position, (key, child))| {
                    let entries = before.and_then(Node::entries);
                    // This spares a search for each entry of a long section.
                    if entries.and_then(|it| it.get_index(position)).is_some_and(|it| it.1 == child)
                        && matches!(node, Node::Map(_))
                    {
                        return false;
                    }
                    let before = before.and_then(|it| it.child(&key));
                    shape.child(Some(node), &key).is_some_and(|it| has_new_part(before, child, it))
                })
        }
    }
}
