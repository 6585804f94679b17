//! Puts what happened into plain English.

use std::sync::Arc;

use super::{Body, Fork, Happening, Origin, Replay, Stop};
use crate::battle::{Incoming, Outcome, Team};
use crate::formula::Number;
use crate::project::{Id, Place, Project};

/// More targets than this are counted, and not named.
const MAX_NAMED: usize = 4;

impl Replay {
    /// The same battle, but its sentences have what `name` calls a place instead of its path.
    pub(crate) fn with_place_names(mut self, name: fn(&Project, &Place) -> String) -> Self {
        let sets_values = self.forks().iter().any(|fork| !fork.what_if.values.is_empty());
        if !sets_values && self.body.stop.is_none() {
            return self;
        }
        let Ok(project) = self.project() else { return self };
        let name_path = |path: &str| {
            project.resolve(path).map_or_else(|_| path.to_owned(), |it| name(&project, &it))
        };
        let forks = self.index.forks.iter().zip(self.forks());
        let mut texts: Vec<_> =
            forks.map(|(&at, fork)| (at, self.body.suppose(fork, name_path))).collect();
        if let Some(stop) = &self.body.stop {
            texts.push((self.frames().len() - 1, stop.narrate(&name(&project, &stop.place.0))));
        }
        for (at, text) in texts {
            // One that needs no change has to stay the same recording.
            if self.frames()[at].text != text {
                Arc::make_mut(&mut self.body).frames[at].text = text;
            }
        }
        self
    }
}

impl Stop {
    fn narrate(&self, place: &str) -> String {
        format!("The battle stops on a fault at {place}: {}.", self.message)
    }
}

impl Body {
    pub(super) fn narrate(&self, happening: &Happening, round: u32) -> String {
        let who = |actor: &usize| self.cast[*actor].name.as_str();
        let status_name = |id| self.glossary.status_name(id);
        let time = |wait: &Number| {
            counted(wait.to_decimal(6), if self.timing.is_on_clock { "second" } else { "round" })
        };
        match happening {
            Happening::Opened => "The battle begins.".to_owned(),
            Happening::RoundBegan => format!("Round {round} begins."),
            Happening::StageEntered { stage, name } => format!("Stage {stage} begins: {name}."),
            Happening::WaveEntered { team: Team::Party, wave } => {
                format!("Wave {wave} of the party enters.")
            }
            Happening::WaveEntered { wave, .. } => format!("Wave {wave} of the enemies enters."),
            Happening::Summoned { actor, by: Some(by) } => {
                format!("{} summons {}.", who(by), who(actor))
            }
            Happening::Summoned { actor, by: None } => format!("{} is summoned.", who(actor)),
            Happening::TurnLost { actor, status } => {
                format!("{} loses a turn: {}.", who(actor), status_name(status))
            }
            Happening::Idled { actor, on_purpose: true } => format!("{} waits.", who(actor)),
            Happening::Idled { actor, .. } => format!("{} has no move available.", who(actor)),
            Happening::Used { actor, id, targets, .. } => {
                let aim = self.aim(*actor, targets);
                format!("{} uses {}{aim}.", who(actor), self.glossary.move_name(id))
            }
            Happening::Planned { actor, id, targets, windup, .. } => {
                let (name, aim) = (self.glossary.move_name(id), self.aim(*actor, targets));
                match windup {
                    Some(wait) => {
                        format!("{} readies {name}{aim}, for {}.", who(actor), time(&wait.0))
                    }
                    None => format!("{} chooses {name}{aim}.", who(actor)),
                }
            }
            Happening::Abandoned { actor, id } => {
                format!("{} can no longer use {}.", who(actor), self.glossary.move_name(id))
            }
            Happening::Busy { actor, id, is_recovering } => {
                let doing = if *is_recovering { "recovers from" } else { "is still readying" };
                format!("{} {doing} {}.", who(actor), self.glossary.move_name(id))
            }
            Happening::Missed { actor, by, origin } => {
                format!("{} misses {}.", self.source(*by, origin).unwrap_or("A hit"), who(actor))
            }
            Happening::Cancelled { actor, by, origin, what } => {
                let (source, what) = (self.source(*by, origin), self.incoming(what));
                match source.filter(|source| *source != who(actor)) {
                    Some(source) => format!("{source} stops {what} on {}.", who(actor)),
                    None => format!("{} shrugs off {what}.", who(actor)),
                }
            }
            Happening::Redirected { actor, from, what, .. } => {
                format!("{} gets {} in place of {}.", who(actor), self.incoming(what), who(from))
            }
            Happening::Moved { actor, position } => {
                format!("{} moves to position {position}.", who(actor))
            }
            Happening::SteppedIn { actor, replacing: Some(out) } => {
                format!("{} steps in for {}.", who(actor), who(out))
            }
            Happening::SteppedIn { actor, .. } => format!("{} steps in.", who(actor)),
            Happening::Hastened { actor, seconds } => {
                let way = if seconds.0 < Number::ZERO { "later" } else { "sooner" };
                let by = time(&seconds.0.abs().unwrap_or(Number::ZERO));
                format!("{}'s next turn comes {by} {way}.", who(actor))
            }
            Happening::StacksFell { actor, status, stacks, .. } => {
                format!(
                    "{} drops to {} on {}.",
                    status_name(status),
                    counted(stacks, "stack"),
                    who(actor)
                )
            }
            Happening::Hit { actor, by, origin, amount, lost } => {
                let limited =
                    if lost == amount { String::new() } else { format!(" ({lost} HP lost)") };
                match self.source(*by, origin) {
                    Some(source) => format!("{source} hits {} for {amount}{limited}.", who(actor)),
                    None => format!("{} is hit for {amount}{limited}.", who(actor)),
                }
            }
            Happening::Drained { actor, origin, lost, .. } => match self.origin_name(origin) {
                Some(name) => format!("{} loses {lost} HP to {name}.", who(actor)),
                None => format!("{} loses {lost} HP.", who(actor)),
            },
            Happening::Healed { actor, by, origin, amount, gained } => {
                let limited =
                    if gained == amount { String::new() } else { format!(" ({gained} HP gained)") };
                match self.source(by.filter(|by| by != actor), origin) {
                    Some(source) => format!("{source} heals {} for {amount}{limited}.", who(actor)),
                    None => format!("{} heals for {amount}{limited}.", who(actor)),
                }
            }
            Happening::Revived { actor, by, origin, hp } => {
                match self.source(by.filter(|by| by != actor), origin) {
                    Some(source) => format!("{source} revives {} with {hp} HP.", who(actor)),
                    None => format!("{} stands again with {hp} HP.", who(actor)),
                }
            }
            Happening::Fell { actor, .. } => format!("{} falls.", who(actor)),
            Happening::Left { actor, fled: true } => format!("{} flees.", who(actor)),
            Happening::Left { actor, .. } => format!("{} leaves.", who(actor)),
            Happening::StatusGiven { actor, status, stacks: Some(stacks), .. } => {
                format!(
                    "{} gets {}, now at {}.",
                    who(actor),
                    status_name(status),
                    counted(stacks, "stack")
                )
            }
            Happening::StatusGiven { actor, status, .. } => {
                format!("{} gets {}.", who(actor), status_name(status))
            }
            Happening::StatusEnded { actor, status, ran_out: true } => {
                format!("{} runs out on {}.", status_name(status), who(actor))
            }
            Happening::StatusEnded { actor, status, .. } => {
                format!("{} is removed from {}.", status_name(status), who(actor))
            }
            Happening::StatChanged { actor, stat, from, to } => {
                format!("{}'s {} goes from {from} to {to}.", who(actor), self.stat_word(stat))
            }
            Happening::Overflowed { actor, stat, wanted, got } => {
                let stat = self.stat_word(stat);
                format!("{}'s {stat} has overflowed: {wanted} wraps round to {got}.", who(actor))
            }
            Happening::ActionsGranted { actor, count, next_round } => {
                let verb = if *count < 0 { "loses" } else { "gains" };
                let when = if *next_round { " next round" } else { "" };
                format!("{} {verb} {}{when}.", who(actor), counted(count.unsigned_abs(), "action"))
            }
            Happening::Delayed { actor, origin, wait } => {
                let what = self.origin_name(origin).unwrap_or("effect");
                format!("{}'s {what} lands in {}.", who(actor), time(&wait.0))
            }
            Happening::Phase { actor, name, .. } => {
                format!("{} enters a new phase: {name}.", who(actor))
            }
            Happening::Ended { outcome: Outcome::Win } => "The party wins.".to_owned(),
            Happening::Ended { outcome: Outcome::Loss } => "The party loses.".to_owned(),
            Happening::Ended { outcome: Outcome::Draw } => "The battle is a draw.".to_owned(),
            Happening::Forked => {
                self.forks.last().map(|fork| self.suppose(fork, str::to_owned)).unwrap_or_default()
            }
            Happening::Faulted => {
                let told = |stop: &Stop| stop.narrate(&stop.place.0.to_string());
                self.stop.as_ref().map(told).unwrap_or_default()
            }
        }
    }

    fn suppose(
        &self,
        Fork { actor, what_if, .. }: &Fork,
        name_path: impl Fn(&str) -> String,
    ) -> String {
        let who = |label: &str| {
            let member = self.cast.iter().find(|member| member.label == label);
            member.map_or(label.to_owned(), |member| member.name.clone())
        };
        let state = what_if.state.iter().map(|(key, value)| {
            let (label, id) = key.split_once('.').unwrap_or((key, key));
            let is_status = self.glossary.statuses.contains_key(id);
            let name = if is_status { self.glossary.status_name(id) } else { self.stat_word(id) };
            format!("{}'s {name} is {value}", who(label))
        });
        let values =
            what_if.values.iter().map(|(path, value)| format!("{} is {value}", name_path(path)));
        let forced = what_if.forced_move.iter().map(|id| {
            let aim = what_if.forced_target.as_deref().map(|label| format!(" on {}", who(label)));
            format!(
                "{} uses {}{}",
                who(actor),
                self.glossary.move_name(id),
                aim.unwrap_or_default()
            )
        });
        match state.chain(values).chain(forced).collect::<Vec<_>>().as_slice() {
            [] => "What if nothing changes?".to_owned(),
            parts => format!("What if {}?", parts.join(", and ")),
        }
    }

    fn incoming<'a>(&'a self, what: &'a Incoming<Id>) -> &'a str {
        match what {
            Incoming::Hit => "the hit",
            Incoming::Heal => "the heal",
            Incoming::Status(id) => self.glossary.status_name(id),
        }
    }

    fn aim(&self, user: usize, targets: &[usize]) -> String {
        let names: Vec<&str> = targets.iter().map(|&actor| &*self.cast[actor].name).collect();
        match names.as_slice() {
            [] => String::new(),
            [_] if targets == [user] => String::new(),
            [one] => format!(" on {one}"),
            [most @ .., last] if names.len() <= MAX_NAMED => {
                format!(" on {} and {last}", most.join(", "))
            }
            _ => format!(" on {} targets", names.len()),
        }
    }

    /// The subject of a sentence: the status behind an effect, or else its actor.
    fn source<'a>(&'a self, by: Option<usize>, origin: &'a Origin) -> Option<&'a str> {
        match origin {
            Origin::Status(id) => Some(self.glossary.status_name(id)),
            _ => by.map(|by| &*self.cast[by].name),
        }
    }

    fn origin_name<'a>(&'a self, origin: &'a Origin) -> Option<&'a str> {
        match origin {
            Origin::Own => None,
            Origin::Move(id) => Some(self.glossary.move_name(id)),
            Origin::Status(id) => Some(self.glossary.status_name(id)),
        }
    }

    fn stat_word<'a>(&'a self, id: &'a str) -> &'a str {
        match id {
            "hp" => "HP",
            "max_hp" => "maximum HP",
            _ => self.glossary.stat_name(id),
        }
    }
}

pub(super) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
