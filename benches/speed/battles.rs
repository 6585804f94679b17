//! How fast battles and tables are played.

use std::num::NonZeroUsize;
use std::process::Command;

use counterweight::analysis::{
    Progress, Run, Summary, TableRequest, break_down, hits_to_kill, simulate,
};
use counterweight::battle::{Battle, Detail, Event, Observer, Rules, Seeded, State};
use counterweight::project::Project;
use counterweight::samples;

use crate::{baseline, medians, milliseconds};

const CHILD_BATTLES: &str = "COUNTERWEIGHT_BENCH_BATTLES";

fn sample(id: &str) -> Project {
    Project::parse(samples::find(id).unwrap().text).unwrap()
}

fn stratos(encounter: &str) -> Rules {
    Rules::compile(&sample("stratos"), encounter).unwrap()
}

fn played(rules: &Rules, battles: u64, threads: usize) -> Summary {
    let run = Run::new(0, battles).on_threads(NonZeroUsize::new(threads));
    simulate(rules, &run, &Progress::default()).unwrap()
}

pub fn against_the_baseline() {
    const BATTLES: u64 = 20_000;
    let (encounter, plan) = baseline::PLANS[0];
    let rules = stratos(encounter);
    let [fixed, engine] = medians(9, |_| {
        [
            milliseconds(|| baseline::play(plan, BATTLES)),
            milliseconds(|| played(&rules, BATTLES, 1)),
        ]
        .map(|time| time * 1e3 / BATTLES as f64)
    });
    println!(
        "  baseline {fixed:.2} µs a battle, engine {engine:.2} µs: {:.1} times",
        engine / fixed
    );
}

pub fn on_two_threads() {
    const BATTLES: u64 = 20_000;
    let rules = stratos("focus_delilah");
    assert_eq!(played(&rules, BATTLES, 1), played(&rules, BATTLES, 2));
    // Two runs that share nothing show what the machine itself gives.
    let apart = || {
        let own = [rules.clone(), rules.clone()];
        std::thread::scope(|scope| {
            own.iter().for_each(|rules| _ = scope.spawn(|| played(rules, BATTLES / 2, 1)));
        })
    };
    let [one, two, apart] = medians(15, |_| {
        let [one, two] = [1, 2].map(|threads| milliseconds(|| played(&rules, BATTLES, threads)));
        [one, two, milliseconds(apart)]
    });
    println!("  one {one:.0} ms, two {two:.0} ms: {:.2} times, with the same result", one / two);
    println!("  two runs that share nothing: {:.2} times", one / apart);
}

pub fn first_results() {
    let project = sample("stratos");
    let [time] = medians(15, |round| {
        [milliseconds(|| {
            let edited =
                project.with_value("tables.stratos.slash", &(round + 1).to_string()).unwrap();
            let rules = Rules::compile(&edited, "focus_delilah").unwrap();
            break_down(&rules, &Run::new(1, 2_000), &Progress::default()).unwrap()
        })]
    });
    println!("  {time:.1} ms from the edit to every live figure of 2,000 battles");
}

pub fn all_cells() {
    let project = sample("snkrx");
    // The table is on show before the edit.
    hits_to_kill(&project, &TableRequest::default()).unwrap();
    let [time] = medians(51, |round| {
        [milliseconds(|| {
            let edited =
                project.with_value("curves.seeker_hp.14", &(100 + round).to_string()).unwrap();
            hits_to_kill(&edited, &TableRequest::default()).unwrap()
        })]
    });
    println!("  {time:.2} ms from the edit to all cells, with the reference's");
}

struct Events(u64);

impl Observer for Events {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, _: &Event<'_>, _: &State) {
        self.0 += 1;
    }
}

pub fn by_events() {
    const BATTLES: u64 = 100;
    let project = sample("snkrx");
    // Most of its times are ten times as long, so that there are far more ticks to each event.
    let slowed = project.values(None).unwrap().into_iter().filter(|it| it.path.ends_with("_s"));
    let slowed = slowed.fold(project.with_value("turns.limit", "6000").unwrap(), |so_far, it| {
        so_far.with_value(&it.path, &format!("10 * ({})", it.text)).unwrap()
    });
    for (name, project, encounter) in [
        ("early", &project, "early"),
        ("mid", &project, "mid"),
        ("late", &project, "late"),
        ("late, slowed", &slowed, "late"),
    ] {
        let (rules, mut events) = (Rules::compile(project, encounter).unwrap(), Events(0));
        for seed in 0..BATTLES {
            Battle::new(&rules, &mut State::new(&rules), &mut Seeded::new(seed), &mut events)
                .play()
                .unwrap();
        }
        let [time] = medians(5, |_| [milliseconds(|| played(&rules, BATTLES, 1))]);
        let (seconds, each) =
            (played(&rules, BATTLES, 1).mean_length(), time * 1e6 / events.0 as f64);
        println!(
            "  {name}: {} events in {seconds:.0} s a battle, {each:.0} ns an event",
            events.0 / BATTLES
        );
    }
}

/// Each size is played by a process of its own, since a peak never goes down.
pub fn peak_memory() {
    for battles in ["100000", "10000000"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        assert!(child.env(CHILD_BATTLES, battles).status().unwrap().success());
    }
}

/// Plays the battles that [`peak_memory`] has asked for, if it has.
pub fn is_child_of_peak_memory() -> bool {
    let Ok(battles) = std::env::var(CHILD_BATTLES) else { return false };
    played(&stratos("focus_delilah"), battles.parse().unwrap(), 0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("  {battles} battles: {} at the peak", peak.map_or("only Linux tells", str::trim));
    true
}
