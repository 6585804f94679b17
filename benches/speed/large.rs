//! A game of a studio's size, through the command line.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::{medians, milliseconds};

const PROGRAM: &str = env!("CARGO_BIN_EXE_counterweight");

/// Size 1 has 300 actors, 600 moves, 200 encounters and targets, 5 variants and 100 arenas.
pub fn project(size: usize) -> String {
    let (heroes, actors, encounters) = (60 * size, 300 * size, 200 * size);
    let each =
        |count: usize, entry: &dyn Fn(usize) -> String| (0..count).map(entry).collect::<String>();
    let actor = |n: usize| {
        let stats =
            format!(r#""attack": {}, "defense": {}, "speed": {}"#, 8 + n % 7, n % 4, n % 19);
        let hp = 70 + n % 47;
        let own = if n < heroes {
            format!(
                r#"stats: {{ "hp": {}, {stats} }}, per_merge: {{ "attack": 1.5 }},
                measure: Hits("move_{}"), reference: {{ "damage": 11 }}"#,
                hp + 10,
                2 * n
            )
        } else {
            format!(
                r#"stats: {{ "hp": "floor({hp} * growth[level])", {stats} }},
                reference: {{ "hp": "90 + level" }}"#
            )
        };
        format!("\"actor_{n}\": ({own}),\n")
    };
    let moves = |n: usize| {
        let (bonus, cooldown) =
            if n % 2 == 1 { ("d6".into(), n % 3) } else { ((n % 5).to_string(), 0) };
        let rider = if n % 7 == 3 { r#"on_hit: [Give("poison", 2)]"# } else { "" };
        format!("\"move_{n}\": (damage: \"attack + {bonus}\", cooldown: {cooldown}, {rider}),\n")
    };
    let table = |n: usize| {
        let entry = |k: usize| format!(r#""move_{}": {}, "#, (2 * n + k * k) % (2 * actors), 4 - k);
        format!("\"actor_{n}\": {{ {}}},\n", each(4, &entry))
    };
    let encounter = |n: usize| {
        let side = |first: usize, count: usize| {
            each(4, &|k| format!("\"actor_{}\", ", first + (7 * n + 13 * k) % count))
        };
        let (party, enemies) = (side(0, heroes), side(heroes, actors - heroes));
        format!("\"fight_{n}\": (party: [{party}], enemies: [{enemies}]),\n")
    };
    let variant = |v: usize| {
        let set = |n: usize| format!(r#""actors.actor_{}.attack": {}, "#, heroes + n, 9 + v);
        format!("\"mode_{v}\": (set: {{ {} }}),\n", each(actors - heroes, &set))
    };
    let target = |n: usize| {
        let variant =
            if n % 2 == 1 { format!(r#"variant: "mode_{}""#, n % 5) } else { String::new() };
        format!("\"target_{n}\": (goal: WinRate(\"fight_{n}\", 0, 1), {variant}),\n")
    };
    format!(
        r#"(
            format: 1,
            turns: (order: Speed("speed")),
            constants: {{ "luck": 0.05 }},
            curves: {{ "growth": (shape: Formula("1 + level / 20", 100)) }},
            hit: {{ "dealt": "max(1, base - target.defense)", "damage": "dealt * (1 + chance(luck))" }},
            statuses: {{ "poison": (hooks: [(on: RoundEnd, then: [Lose(2)])]) }},
            progression: (
                arenas: 100, merges: 3, enemies: {{ "actor_{heroes}": () }}, reference: (name: "Plan"),
            ),
            actors: {{ {} }},
            moves: {{ {} }},
            tables: {{ {} }},
            encounters: {{ {} }},
            variants: {{ {} }},
            targets: {{ {} }},
        )"#,
        each(actors, &actor),
        each(2 * actors, &moves),
        each(actors, &table),
        each(encounters, &encounter),
        each(5, &variant),
        each(encounters, &target),
    )
}

/// The milliseconds that a command takes, and its peak memory in MiB by GNU time.
fn cost(program: &str, command: &str, file: &Path) -> [f64; 2] {
    let (folder, mut words) = (tempfile::tempdir().unwrap(), command.split(' '));
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M", program]).args(words.next()).arg(file).args(words);
    let mut peak = Vec::new();
    let time = milliseconds(|| {
        let output = timed.current_dir(&folder).stdout(Stdio::null()).output().expect("GNU time");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        peak = output.stderr;
    });
    [time, String::from_utf8(peak).unwrap().trim().parse::<f64>().unwrap() / 1024.0]
}

/// `BEFORE` can name another build of the program, which then takes turns with this one at size 1.
pub fn commands() {
    let folder = tempfile::tempdir().unwrap();
    let files = [1, 10].map(|size| {
        let file = folder.path().join(format!("size_{size}.ron"));
        std::fs::write(&file, project(size)).map(|()| file).unwrap()
    });
    let before = std::env::var("BEFORE").ok();
    for command in [
        "simulate --encounter fight_0 --battles 100",
        "htk",
        "export --format json --out exported",
        "check --battles 10",
    ] {
        let [earlier, time, memory, large_time, large_memory] = medians(3, |_| {
            let earlier = before.as_ref().map_or(0.0, |it| cost(it, command, &files[0])[0]);
            let [small, large] = files.each_ref().map(|file| cost(PROGRAM, command, file));
            [earlier, small[0], small[1], large[0], large[1]]
        });
        let gain = before.as_ref().map(|_| format!(", {:.1} times as fast", earlier / time));
        println!(
            "  {command}: {time:.0} ms, {memory:.0} MiB{}; size 10 takes {:.1} and {:.1} times that",
            gain.unwrap_or_default(),
            large_time / time,
            large_memory / memory,
        );
    }
}
