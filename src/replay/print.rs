//! A recorded battle as text for a person, and as JSON for a script.

use std::fmt::Display;

use super::{Condition, Exact, Frame, Happening, Replay};
use crate::battle::Team;
use crate::formula::Number;
use crate::json::{Json, json};
use crate::project::Id;

impl Replay {
    /// How it ended and when, such as `Win in 7 rounds`.
    pub fn summary(&self) -> String {
        let result = match self.outcome() {
            Some(outcome) => format!("{outcome:?} in"),
            None => "Stopped by a fault after".to_owned(),
        };
        match self.frames().last() {
            Some(last) if self.is_on_clock() => {
                format!("{result} {} s", last.seconds.0.to_decimal(2))
            }
            Some(last) if last.round != 1 => format!("{result} {} rounds", last.round),
            _ => format!("{result} 1 round"),
        }
    }

    /// The whole battle, with a numbered line for each frame.
    pub fn to_text(&self) -> String {
        let variant = self.variant().map(|id| format!(", variant {id}")).unwrap_or_default();
        let branch = if self.forks().is_empty() { "" } else { ", with a what-if" };
        let (title, seed, summary) = (self.title(), self.seed(), self.summary());
        let mut lines = vec![format!("{title}{variant}, seed {seed}{branch}: {summary}")];
        for team in Team::BOTH {
            let members: Vec<String> = (self.conditions(0))
                .filter(|(actor, _)| self.cast()[*actor].team == team)
                .map(|(actor, condition)| {
                    format!("{} {} HP", self.cast()[actor].name, condition.hp)
                })
                .collect();
            lines.push(format!("{team:?}: {}", members.join(", ")));
        }
        let width = (self.frames().len() - 1).to_string().len();
        for (at, frame) in self.frames().iter().enumerate() {
            if at == 0 || frame.happening == Happening::RoundBegan {
                lines.push(String::new());
            }
            let mut margin = format!("{at:>width$}  ");
            if self.is_on_clock() {
                margin += &format!("{:>7.2} s  ", frame.seconds.0.to_f64());
            }
            lines.push(format!("{margin}{}{}", frame.text, self.hp_after(at)));
            let indent = " ".repeat(margin.len() + 2);
            lines.extend(frame.asides.iter().map(|aside| format!("{indent}{}", aside.text)));
            let notes = self.notes().iter().filter(|note| note.frame == at);
            lines.extend(notes.map(|note| format!("{indent}Note: {}", note.text)));
        }
        lines.join("\n") + "\n"
    }

    fn hp_after(&self, at: usize) -> String {
        let (Happening::Hit { actor, .. }
        | Happening::Drained { actor, .. }
        | Happening::Healed { actor, .. }) = self.frames()[at].happening
        else {
            return String::new();
        };
        let condition = self.condition(actor, at);
        condition.map(|now| format!("  [{}/{} HP]", now.hp, now.max_hp)).unwrap_or_default()
    }

    /// The whole battle as JSON, with everyone's condition at each frame.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    /// Each frame repeats everyone's condition, so a long battle's JSON is too large to hold whole.
    pub(crate) fn json(&self) -> impl Display {
        let head = json!({
            "encounter": self.encounter(),
            "variant": self.variant(),
            "seed": self.seed(),
            "outcome": Json::serialized(self.outcome()),
            "fault": self.fault().map(|fault| fault.to_string()),
            "notes": Json::serialized(self.notes()),
            "forks": Json::serialized(self.forks()),
        });
        head.with_streamed("frames", || (0..self.frames().len()).map(|at| self.frame_json(at)))
    }

    fn frame_json(&self, at: usize) -> Json {
        let frame = &self.frames()[at];
        let mut json = json!({ "round": frame.round });
        if self.is_on_clock() {
            json["seconds"] = time(&frame.seconds.0);
        }
        json["text"] = json!(frame.text);
        json["asides"] = frame.asides.iter().map(|aside| json!(aside.text)).collect();
        json["actors"] = (self.conditions(at))
            .map(|(actor, condition)| {
                (self.cast()[actor].label.as_str(), self.actor_json(actor, condition, frame))
            })
            .collect();
        json["pools"] = json!({
            "party": figures(self.pools(Team::Party, at)),
            "enemies": figures(self.pools(Team::Enemies, at)),
        });
        json
    }

    fn actor_json(&self, actor: usize, condition: &Condition, frame: &Frame) -> Json {
        let statuses: Json = (condition.statuses.iter())
            .map(|status| (&status.id, json!(self.status_left(status, frame).as_ref().map(time))))
            .collect();
        let cooldowns: Json = (condition.cooldowns.iter())
            .map(|(id, cooldown)| (id, time(&self.cooldown_left(cooldown, frame))))
            .collect();
        json!({
            "hp": condition.hp,
            "max_hp": condition.max_hp,
            "side": Json::serialized(self.cast()[actor].team),
            "presence": Json::serialized(condition.presence),
            "stats": figures(&condition.stats),
            "counters": figures(&condition.counters),
            "statuses": statuses,
            "cooldowns": cooldowns,
        })
    }
}

fn figures(figures: &[(Id, Exact)]) -> Json {
    figures.iter().map(|(id, value)| (id, json!(value.0))).collect()
}

/// A time is always a JSON number, so one such as 1/3 is the nearest double.
fn time(value: &Number) -> Json {
    if value.decimal_places().is_some() { json!(value) } else { json!(value.to_f64()) }
}
