//! Plays a battle inside a game loop, one action a frame. The player chooses the party's moves,
//! and the enemies follow their brains.
//!
//!     cargo run --no-default-features --example game_loop -- projects/overflow.ron skirmish

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use counterweight::battle::{
    ActorId, Battle, Decision, Detail, Event, Fault, Observer, Outcome, Rules, Seeded, State, Team,
};
use counterweight::project::Source;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Fallible<Outcome> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (file, encounter, seed) = match &arguments[..] {
        [file, encounter] => (file, encounter, 0),
        [file, encounter, seed] => (file, encounter, seed.parse()?),
        _ => return Err("usage: game_loop PROJECT ENCOUNTER [SEED]".into()),
    };
    let rules = Rules::compile(Source::open(file.as_ref())?.project(), encounter)?;
    play(&rules, seed, &mut io::stdin().lock(), &mut io::stdout())
}

/// Plays one battle, reading the player's choices from `keys`.
pub fn play(
    rules: &Rules,
    seed: u64,
    keys: &mut impl BufRead,
    screen: &mut impl Write,
) -> Fallible<Outcome> {
    // A game keeps these three between frames. A `Battle` only borrows them.
    let (mut state, mut chance) = (State::new(rules), Seeded::new(seed));
    let mut narrator = Narrator { rules, lines: Vec::new() };
    loop {
        for line in narrator.lines.drain(..) {
            writeln!(screen, "{line}")?;
        }
        if let Some(outcome) = state.outcome() {
            writeln!(screen, "{outcome:?} in round {}", state.round())?;
            return Ok(outcome);
        }
        let mut battle = Battle::new(rules, &mut state, &mut chance, &mut narrator);
        let Some(actor) = battle.advance()? else { continue };
        let decision = match battle.state().team(actor) {
            Team::Party => ask(&menu(rules, &mut battle, actor)?, keys, screen)?,
            Team::Enemies => battle.decide()?,
        };
        battle.perform(decision)?;
    }
}

/// All that the actor whose turn is open can do, each with its words.
fn menu(
    rules: &Rules,
    battle: &mut Battle,
    actor: ActorId,
) -> Result<Vec<(String, Decision)>, Fault> {
    let (user, mut choices) = (battle.state().label(rules, actor), Vec::new());
    for id in battle.repertoire() {
        let mut targets: Vec<_> = battle.possible_targets(id)?.into_iter().map(Some).collect();
        if targets.is_empty() {
            targets.push(None);
        }
        for target in targets {
            if battle.blocker(id, target)?.is_none() {
                let aim = target.map(|it| format!(" on {}", battle.state().label(rules, it)));
                let name = &rules.move_label(id).name;
                let words = format!("{user}: {name}{}", aim.unwrap_or_default());
                choices.push((words, Decision::Use { id, target }));
            }
        }
    }
    choices.push((format!("{user}: wait"), Decision::Wait));
    Ok(choices)
}

fn ask(
    choices: &[(String, Decision)],
    keys: &mut impl BufRead,
    screen: &mut impl Write,
) -> Fallible<Decision> {
    for (number, (words, _)) in (1..).zip(choices) {
        writeln!(screen, "  [{number}] {words}")?;
    }
    for line in keys.lines() {
        let number = line?.trim().parse::<usize>().ok();
        match number.and_then(|number| choices.get(number.checked_sub(1)?)) {
            Some((_, decision)) => return Ok(*decision),
            None => writeln!(screen, "  Type a number from 1 to {}.", choices.len())?,
        }
    }
    Err("the player has left".into())
}

/// Puts events into words. A game would queue its animations here.
struct Narrator<'a> {
    rules: &'a Rules,
    lines: Vec<String>,
}

impl Observer for Narrator<'_> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let name = |actor| state.label(self.rules, actor);
        self.lines.push(match *event {
            Event::Used { actor, id, .. } => {
                format!("{} uses {}", name(actor), self.rules.move_label(id).name)
            }
            Event::Idled { actor, .. } => format!("{} waits", name(actor)),
            Event::Hit { actor, lost, .. } | Event::Drained { actor, lost, .. } => {
                format!("{} loses {lost} HP, and has {}", name(actor), state.hp(actor))
            }
            Event::Healed { actor, gained, .. } => format!("{} gains {gained} HP", name(actor)),
            Event::Fell { actor, .. } => format!("{} falls", name(actor)),
            _ => return,
        });
    }
}
