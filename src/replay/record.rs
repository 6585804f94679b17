//! Watches a battle, and writes it down as frames.

use std::mem::take;
use std::ops::ControlFlow;

use super::condition::stat_figures;
use super::excerpt::excerpt;
use super::pending::Pending;
use super::script::{Audience, Script};
use super::{
    Aside, Body, Condition, Exact, Figures, Fork, Frame, Glossary, Happening, Member, Replay, Site,
    Stop, Timing, Why,
};
use crate::battle::{
    ActorId, ActorSnapshot, Detail, Event, Observer, Presence, Problems, Reason, Rules, State, Team,
};
use crate::project::model::{CooldownUnit, Player};
use crate::project::{Portrait, Problem, Project};

/// The events, reasons and changes of condition that one replay can hold.
const MAX_PARTS: usize = 2_000_000;

impl Replay {
    /// Plays one battle and records it. One that faults is recorded up to its
    /// [fault](Self::fault).
    ///
    /// `variant` is only noted: `project` has to have it applied already.
    pub fn record(
        project: &Project,
        encounter: &str,
        variant: Option<&str>,
        seed: u64,
    ) -> Result<Self, Problems> {
        Self::record_branch(project, encounter, variant, seed, &[])
    }

    /// Plays its encounter and seed again, on this project and with these forks.
    pub(super) fn played_with(&self, project: &Project, forks: &[Fork]) -> Result<Self, Problems> {
        let project = &project.with_player(self.player());
        Self::record_branch(project, self.encounter(), self.variant(), self.seed(), forks)
    }

    /// The battle is played on the excerpt, so that no name or place in it can come from the rest.
    fn record_branch(
        project: &Project,
        encounter: &str,
        variant: Option<&str>,
        seed: u64,
        forks: &[Fork],
    ) -> Result<Self, Problems> {
        let excerpt = excerpt(project, encounter, variant, forks)?;
        let played = Self::play(&excerpt, encounter, variant, seed, forks)?;
        Ok(Self { whole: Some(project.clone()), ..played })
    }

    pub(super) fn play(
        project: &Project,
        encounter: &str,
        variant: Option<&str>,
        seed: u64,
        forks: &[Fork],
    ) -> Result<Self, Problems> {
        let script = Script::new(project, encounter, seed, forks)?;
        let rules = script.opening_rules();
        let body = Body {
            encounter: rules.encounter().id.clone(),
            title: rules.encounter().name.clone(),
            variant: variant.map(str::to_owned),
            seed,
            player: (rules.player() != Player::Script).then(|| rules.player().id().to_owned()),
            timing: Timing {
                is_on_clock: rules.is_on_clock(),
                is_exact: true,
                cooldowns_are_on_clock: rules.cooldown_unit() == CooldownUnit::Seconds,
            },
            outcome: None,
            stop: None,
            forks: Vec::new(),
            project: project.to_ron(),
            glossary: Glossary::of(rules, project.model()),
            cast: Vec::new(),
            portraits: Default::default(),
            frames: Vec::new(),
        };
        let mut recorder = Recorder::new(rules, body);
        let mut state = State::new(rules);
        match script.play(&mut state, &mut recorder, |_| ControlFlow::Continue(())) {
            Ok(()) => recorder.body.outcome = state.outcome(),
            Err(fault) => {
                let (place, actor, message) = (Site(fault.place), fault.actor, fault.message);
                recorder.body.stop = Some(Stop { place, actor, message });
                recorder.note(Happening::Faulted, &state);
            }
        }
        if recorder.is_full() {
            let message = format!(
                "the battle with seed {seed} is too long to record: a replay holds {MAX_PARTS} \
                 events, reasons and changes at most"
            );
            return Err(Problem::error(&rules.encounter().place, message).into());
        }
        let (mut body, model) = (recorder.body, project.model());
        for Member { kind, .. } in &body.cast {
            if let Some((text, _)) = Portrait::of(model, kind) {
                body.portraits.entry(kind.clone()).or_insert_with(|| text.to_owned());
            }
        }
        Ok(Self::new(env!("CARGO_PKG_VERSION").to_owned(), Vec::new(), body))
    }
}

struct Recorder<'a> {
    rules: &'a Rules,
    body: Body,
    parts: usize,
    /// The reasons and the bookkeeping that wait for the next frame.
    why: Pending,
    asides: Vec<Aside>,
    /// Those who were on a side at the last look.
    watched: Vec<ActorId>,
    /// The last condition seen of each of the cast.
    seen: Vec<Option<ActorSnapshot>>,
    pools: [Figures; 2],
}

impl<'a> Recorder<'a> {
    fn new(rules: &'a Rules, body: Body) -> Self {
        Self {
            rules,
            body,
            parts: 0,
            why: Pending::default(),
            asides: Vec::new(),
            watched: Vec::new(),
            seen: Vec::new(),
            pools: Default::default(),
        }
    }

    fn is_full(&self) -> bool {
        self.parts + self.why.len() > MAX_PARTS
    }

    fn note(&mut self, happening: Happening, state: &State) {
        self.parts += 1;
        for actor in state.actors(self.rules).skip(self.body.cast.len()) {
            self.body.cast.push(Member::of(self.rules, state, actor));
            self.seen.push(None);
            self.watched.push(actor);
        }
        let (round, seconds) = (state.round().max(1), Exact(state.seconds()));
        let text = self.body.narrate(&happening, round);
        let why = self.why.take_for(&happening);
        self.parts += why.len();
        if happening.is_bookkeeping() {
            let last = self.body.frames.last();
            let is_same_moment = last.is_some_and(|it| it.round == round && it.seconds == seconds);
            // What a brain does on its way to a decision belongs with that decision.
            if !is_same_moment || self.why.is_deciding() || !self.asides.is_empty() {
                return self.asides.push(Aside { happening, text, why });
            }
            if let Some(last) = self.body.frames.last_mut() {
                last.asides.push(Aside { happening, text, why });
            }
        } else {
            let asides = take(&mut self.asides);
            let (changes, pools) = (Vec::new(), None);
            let frame = Frame { round, seconds, happening, text, why, asides, changes, pools };
            self.body.frames.push(frame);
        }
        self.note_changes(state);
    }

    /// Looks at everyone, since a modifier can change an actor whose own numbers stay the same.
    fn note_changes(&mut self, state: &State) {
        let Some(frame) = self.body.frames.last_mut() else { return };
        let snapshots = state.snapshots(self.rules, &self.watched);
        let is_on_side = |actor: &ActorId| state.members(state.team(*actor)).contains(actor);
        for (actor, mut snapshot) in take(&mut self.watched).into_iter().zip(snapshots) {
            if snapshot.presence == Presence::Standing || is_on_side(&actor) {
                self.watched.push(actor);
            } else {
                snapshot.presence = Presence::Gone;
            }
            let position = state.position(actor);
            if self.seen[position].as_ref() != Some(&snapshot) {
                let condition = Condition::of(self.rules, &snapshot);
                match frame.changes.binary_search_by_key(&position, |change| change.0) {
                    Ok(found) => frame.changes[found].1 = condition,
                    Err(gap) => frame.changes.insert(gap, (position, condition)),
                }
                self.seen[position] = Some(snapshot);
                self.parts += 1;
            }
        }
        let pools = Team::BOTH.map(|team| stat_figures(self.rules, &state.pools(self.rules, team)));
        if pools != self.pools {
            self.pools.clone_from(&pools);
            frame.pools = Some(pools);
        }
    }
}

impl<'a> Audience<'a> for Recorder<'a> {
    fn forking(&mut self, fork: &Fork, rules: &'a Rules, state: &State) {
        self.rules = rules;
        self.body.forks.push(fork.clone());
        self.note(Happening::Forked, state);
    }

    fn forked(&mut self, state: &State) {
        self.note_changes(state);
    }
}

impl Observer for Recorder<'_> {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if !self.is_full()
            && let Some(happening) = Happening::of(event, self.rules, state)
        {
            self.note(happening, state);
        }
    }

    fn reason(&mut self, reason: Reason) {
        if !self.is_full()
            && let Some(why) = Why::of(reason, self.rules)
        {
            self.why.push(why);
        }
    }
}
