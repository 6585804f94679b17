//! A comparison as tables of words, and as Markdown for a pull request.

use super::{Comparison, EncounterChange};
use crate::analysis::{Change, percent};

/// The longest table. GitHub refuses a comment of more than 65,536 characters.
const MOST_ROWS: usize = 60;

/// A table whose first `own_columns` hold the user's text. The rest hold figures.
pub(crate) struct Listing {
    pub title: &'static str,
    pub header: &'static [&'static str],
    pub own_columns: usize,
    pub rows: Vec<Vec<String>>,
}

impl Change {
    /// As `-4.10 (-5.30 to -2.90)`, times `scale`.
    pub(crate) fn spelled(&self, scale: f64) -> String {
        if self.seed.is_none() {
            return "no change".to_owned();
        }
        let [mean, low, high] =
            [self.mean, self.interval.low, self.interval.high].map(|value| match value * scale {
                0.0 => "0".to_owned(),
                small if small.abs() < 0.005 => format!("{small:+.4}"),
                value => format!("{value:+.2}"),
            });
        format!("{mean} ({low} to {high})")
    }
}

impl EncounterChange {
    fn row(&self) -> Vec<String> {
        let judged = |change: &Change, scale| {
            change.spelled(scale) + if change.is_noise() { ", noise" } else { "" }
        };
        let [old, new] = [&self.old, &self.new].map(|side| {
            format!("{:.2} {}", side.mean_length(), if side.is_on_clock() { "s" } else { "rounds" })
        });
        vec![
            self.encounter.name.to_string(),
            format!("{} → {}", percent(self.old.win_rate()), percent(self.new.win_rate())),
            judged(&self.win_rate, 100.0),
            format!("{old} → {new}"),
            self.length.map_or("other units".to_owned(), |length| judged(&length, 1.0)),
        ]
    }
}

impl Comparison {
    /// The tables that have any rows.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let values = self.changes.iter().map(|change| {
            let [old, new] = match change.in_brief() {
                _ if change.is_reorder() => ["(one order)", "(another order)"].map(str::to_owned),
                sides => sides.map(|side| side.unwrap_or("(not set)".to_owned())),
            };
            vec![change.place.to_string(), old, new]
        });
        let lone = [(&self.only_old, "the old version"), (&self.only_new, "the new version")]
            .into_iter()
            .flat_map(|(ids, side)| ids.iter().map(move |id| vec![id.to_string(), side.into()]));
        let cells = self.cells.iter().map(|cell| {
            let names = [cell.unit.id.to_string(), cell.enemy.to_string()];
            let figures = [cell.merge, cell.arena].map(|figure| figure.to_string());
            [names, figures, [cell.old.to_string(), cell.new.to_string()]].concat()
        });
        let listing =
            |title, header, own_columns, rows| Listing { title, header, own_columns, rows };
        let mut all = vec![
            listing("Values", &["Value", "Old", "New"][..], 3, values.collect::<Vec<_>>()),
            listing(
                "Encounters",
                &["Encounter", "Win rate", "Change, in points", "Length", "Change"],
                1,
                self.encounters.iter().map(EncounterChange::row).collect(),
            ),
            listing("Not compared", &["Encounter", "Only in"], 1, lone.collect()),
            listing(
                "Hits to kill",
                &["Unit", "Enemy", "Merge", "Arena", "Old", "New"],
                2,
                cells.collect(),
            ),
        ];
        all.retain(|listing| !listing.rows.is_empty());
        all
    }

    /// How the figures were found.
    pub(crate) fn method(&self) -> String {
        format!(
            "Battles on each side of an encounter: {}, on the same seeds from {}. \
             Intervals are 95%, and noise marks one that holds 0.",
            self.run.battles, self.run.seed
        )
    }

    /// GitHub's Markdown, under what the two sides are called. Long tables are cut short.
    pub fn to_markdown(&self, old: &str, new: &str) -> String {
        let mut page = format!("## Balance: {} → {}\n\n", code(old), code(new));
        if self.changes.is_empty() {
            page += "No value differs.\n\n";
        }
        for Listing { title, header, own_columns, rows } in self.listings() {
            let rule = (0..header.len()).map(|at| if at < own_columns { "---|" } else { "--:|" });
            let rule: String = rule.collect();
            page += &format!("### {title}\n\n| {} |\n|{rule}\n", header.join(" | "));
            for row in rows.iter().take(MOST_ROWS) {
                let (own, figures) = row.split_at(own_columns);
                let own = own.iter().map(|text| code(text).replace('|', r"\|"));
                let cells: Vec<_> = own.chain(figures.iter().cloned()).collect();
                page += &format!("| {} |\n", cells.join(" | "));
            }
            if rows.len() > MOST_ROWS {
                page += &format!("\nAnd {} more.\n", rows.len() - MOST_ROWS);
            }
            page.push('\n');
        }
        page + &self.method() + "\n"
    }
}

/// A code span, in which no markup, link or @mention takes effect. Backslashes don't stop mentions.
fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let pad = if longest > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
