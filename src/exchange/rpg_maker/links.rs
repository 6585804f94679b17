//! The values that can go back to the game, and what the project remembers of them.

use std::collections::HashMap;

use super::database::{MAX_LEVEL, Record};
use super::names::Names;
use super::ron::number;
use super::script::to_script;
use super::translation::Entry;
use crate::battle::Values;
use crate::formula::Number;
use crate::project::{Key, Place, Project};

/// The sections whose entries `origin` knows.
pub const SECTIONS: [&str; 7] =
    ["actors", "curves", "tables", "moves", "statuses", "items", "encounters"];
/// No value has one, since a formula is remembered as one expression.
const BETWEEN_VALUES: &str = "; ";

/// How a value is written in the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Whole(i64, i64),
    /// A whole number up to this, which the project may leave out or scale by a rate.
    Cost(i64),
    /// What gear adds, which the project may leave out.
    Bonus,
    Percent,
    /// A trait's value. A modifier that is left out has the neutral one.
    Rate {
        neutral: u8,
    },
    Formula,
    /// A whole number for each level, with spaces between them.
    Curve,
}

/// A value that the project and the game both have.
pub struct Link {
    pub entry: Entry,
    pub place: Place,
    pub record: Record,
    /// The fields and positions that lead to it in its row, with `/` between them.
    pub path: String,
    /// What `origin` knows it by.
    pub key: String,
    pub form: Form,
}

impl Link {
    /// The value as the game would hold it, or why it couldn't. There is none if the project has
    /// done away with its place.
    pub fn read(&self, values: &Values, names: &Names) -> Option<Result<String, String>> {
        let project = values.project();
        project.get(&Place::of([self.entry.0, &self.entry.1]))?;
        if self.form == Form::Curve {
            return Some(curve(values, &self.entry.1));
        }
        let text = project
            .text_at(&self.place)
            .map(str::to_owned)
            .or_else(|| self.when_absent(project))?;
        let times =
            |value: Number, factor: i64| value.times(&factor.into()).map_err(|it| it.to_string());
        let typed =
            |text| values.typed(text).map_err(|_| "RPG Maker holds a plain number here".to_owned());
        Some(match self.form {
            Form::Whole(least, most) => typed(&text).and_then(|it| whole(&it, least, most)),
            Form::Cost(most) => {
                let unscaled =
                    text.strip_prefix("floor(").and_then(|it| it.strip_suffix(" * mcr)"));
                typed(unscaled.unwrap_or(&text)).and_then(|it| whole(&it, 0, most))
            }
            Form::Bonus => typed(&text).and_then(|it| whole(&it, -999_999, 999_999)),
            Form::Percent => typed(&text).and_then(|it| whole(&times(it, 100)?, 0, 100)),
            Form::Rate { .. } => typed(&text).map(|it| number(it.to_f64())),
            Form::Formula | Form::Curve => to_script(&text, &|battler, name| match names
                .number_of("statuses", name)
                .or_else(|| names.number_of("constants", name))
            {
                Some(("States", number)) => Some(format!("{battler}.isStateAffected({number})")),
                Some(("Variable", number)) => Some(format!("v[{number}]")),
                _ => values.constant(name).ok().map(|it| it.to_string()),
            }),
        })
    }

    fn when_absent(&self, project: &Project) -> Option<String> {
        let [_, _, Key::Name(field), Key::Name(id)] = self.place.keys() else { return None };
        match (self.form, &**field) {
            (_, "values") => {
                project.text_at(&Place::of(["move_values", id, "default"])).map(Into::into)
            }
            (Form::Cost(_) | Form::Bonus, _) => Some("0".into()),
            (Form::Rate { neutral }, "add" | "multiply") => Some(neutral.to_string()),
            _ => None,
        }
    }
}

fn whole(value: &Number, least: i64, most: i64) -> Result<String, String> {
    let whole = value.to_integer().filter(|it| (least..=most).contains(it));
    whole.map(|it| it.to_string()).ok_or_else(|| {
        format!("RPG Maker holds a whole number from {least} to {most} here, not {value}")
    })
}

/// A stat is rounded as it starts, so its curve goes back rounded too.
fn curve(values: &Values, id: &str) -> Result<String, String> {
    let curve = values.curve(id).map_err(|problem| problem.message)?;
    let at = |level| {
        let value = curve.at(level).ok_or_else(|| format!("it has no value for level {level}"))?;
        whole(&value.round(values.rounding()), 0, 9_999_999)
    };
    Ok((1..=MAX_LEVEL as u32).map(at).collect::<Result<Vec<_>, _>>()?.join(" "))
}

/// One entry of `origin`, as in `Enemies 1; params/0 200; params/2 25`. A 0 is left out.
#[derive(Default)]
pub struct Agreed {
    pub subject: String,
    values: Vec<(String, String)>,
}

impl Agreed {
    pub fn new(subject: &str) -> Self {
        Self { subject: subject.into(), values: Vec::new() }
    }

    pub fn all_in(project: &Project) -> HashMap<Entry, Self> {
        let entries = SECTIONS.into_iter().flat_map(|section| {
            let entries = project.get(&Place::of(["origin", section])).and_then(|it| it.entries());
            entries.into_iter().flatten().map(move |(id, text)| ((section, id.to_string()), text))
        });
        let read = |text: &str| {
            let mut parts = text.split(BETWEEN_VALUES);
            let subject = parts.next().unwrap_or_default().into();
            let values = parts.filter_map(|it| it.split_once(' '));
            Self {
                subject,
                values: values.map(|(key, value)| (key.into(), value.into())).collect(),
            }
        };
        entries.map(|(entry, text)| (entry, read(text.as_text().unwrap_or_default()))).collect()
    }

    pub fn get(&self, key: &str) -> &str {
        self.values.iter().find(|it| it.0 == key).map_or("0", |it| &it.1)
    }

    pub fn set(&mut self, key: &str, value: String) {
        match self.values.iter_mut().find(|it| it.0 == key) {
            Some(known) => known.1 = value,
            None => self.values.push((key.into(), value)),
        }
    }

    pub fn text(&self) -> String {
        let values = self
            .values
            .iter()
            .filter(|it| it.1 != "0")
            .map(|(key, value)| format!("{key} {value}"));
        Vec::from_iter([self.subject.clone()].into_iter().chain(values)).join(BETWEEN_VALUES)
    }
}
