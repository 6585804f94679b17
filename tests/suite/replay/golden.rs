//! Replays saved by a release. Every later release has to open them whole, and play their seeds the
//! same. Add files here, and never record one again.

use counterweight::replay::Replay;
use serde_json::Value;

use super::unpacked;

macro_rules! golden {
    ($name:literal) => {
        include_bytes!(concat!("../../released/", $name, ".cwreplay")).as_slice()
    };
}

const FILES: [(&[u8], &str); 9] = [
    (golden!("stratos-1"), "Focus Delilah, variant hard, seed 7: Win in 17 rounds"),
    (golden!("stratos-what-if-1"), "Focus Delilah, seed 3, with a what-if: Loss in 8 rounds"),
    (golden!("snkrx-1"), "Mid, seed 1: Win in 30 s"),
    (golden!("duel-1"), "Duel, seed 2: Win in 13 rounds"),
    (golden!("overflow-1"), "Heal the boss, seed 4: Win in 3 rounds"),
    (golden!("monsters-2"), "Mirror, seed 5: Win in 18 rounds"),
    (golden!("ranks-2"), "Road, seed 5: Loss in 7 rounds"),
    (golden!("tabletop-2"), "Hounds, seed 5: Loss in 5 rounds"),
    (golden!("autobattler-2"), "Swarm, seed 5: Loss in 6 rounds"),
];

/// The first part of `old` that `new` has lost or changed. It may have gained keys.
fn first_loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .find_map(|(key, part)| Some(format!(".{key}{}", first_loss(part, &new[key])?))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (old.iter().zip(new))
            .enumerate()
            .find_map(|(at, (old, new))| Some(format!("[{at}]{}", first_loss(old, new)?))),
        _ => (old != new).then(String::new),
    }
}

#[test]
fn released_replays_open_whole_and_play_the_same() {
    for (bytes, summary) in FILES {
        let replay = Replay::from_bytes(bytes).unwrap();
        assert_eq!(replay.to_text().lines().next(), Some(summary));
        let [old, new] =
            [bytes, &replay.to_bytes()].map(|it| serde_json::from_str(&unpacked(it)).unwrap());
        assert_eq!(first_loss(&old, &new), None, "{summary}");
        assert_eq!(replay.verify(None).unwrap(), None, "{summary}");
    }
}
