//! An RPG Maker game with one file replaced, or with another damage formula. The first byte picks which.

#![no_main]

use std::fs;

use counterweight::exchange::{Party, make_project};

const SMALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/rpg-maker/small");
const FILES: [&str; 10] = [
    "Actors", "Armors", "Classes", "Enemies", "Items", "Skills", "States", "System", "Troops",
    "Weapons",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, bytes)) = bytes.split_first() else { return };
    let game = std::env::temp_dir().join(format!("counterweight-fuzz-{}", std::process::id()));
    fs::create_dir_all(&game).unwrap();
    let replaced = FILES.get(usize::from(which % 16));
    for name in FILES {
        let usual = fs::read_to_string(format!("{SMALL}/{name}.json")).unwrap();
        let text = match replaced {
            Some(replaced) if *replaced == name => bytes.to_vec(),
            Some(_) => usual.into(),
            None => {
                let formula = serde_json::Value::from(String::from_utf8_lossy(bytes)).to_string();
                usual.replace(r#""a.atk * 4 - b.def * 2""#, &formula).into()
            }
        };
        fs::write(game.join(format!("{name}.json")), text).unwrap();
    }
    if let Ok(made) = make_project(&game, "game", &Party::default()) {
        counterweight::battle::check(&made.project);
    }
});
