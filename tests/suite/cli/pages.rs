//! The replay's page and the report, in headless Chromium.

use counterweight::formula::Number;
use counterweight::replay::{Replay, WhatIf};
use serde_json::{Value, json};

use super::Folder;
use crate::support::{parse, sample};

const HOSTILE: &str = r#"</script><img src=x onerror=alert(1)>"&amp; id="cwreplay">AA<!--"#;

fn phone() -> Value {
    json!({ "viewport": { "width": 360, "height": 740 }, "hasTouch": true, "isMobile": true, "colorScheme": "dark" })
}

impl Folder {
    /// What the steps saw. The page has to fit its width, and to make no request and no error.
    #[track_caller]
    fn browse(&self, page: &str, settings: Value, steps: Value) -> Vec<Value> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pages/browse.js");
        let url = format!("file://{}", self.path(page).display());
        let ran = std::process::Command::new("node")
            .args([script, &url, &settings.to_string(), &steps.to_string()])
            .output();
        let ran = ran.expect("`node`, which scripts/test installs");
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        let found: Value = serde_json::from_slice(&ran.stdout).unwrap();
        assert_eq!((&found["troubles"], &found["overflow"]), (&json!([]), &json!(0)));
        found["seen"].as_array().unwrap().clone()
    }

    fn page_of(&self, replay: &Replay) {
        replay.save(&self.path("battle.cwreplay")).unwrap();
        self.text("replay battle.cwreplay --html battle.html", 0);
    }
}

#[track_caller]
fn assert_shows(stage: &Value, frame: &Value) {
    assert_eq!(stage["text"], frame["text"]);
    for (label, actor) in frame["actors"].as_object().unwrap() {
        match stage["hp"][label].as_str().map(|it| it.replace(',', "")) {
            Some(hp) if !hp.is_empty() => {
                assert_eq!(hp, format!("{} / {}", actor["hp"], actor["max_hp"]))
            }
            Some(_) => {}
            None => assert_ne!(actor["presence"], "standing", "{label} isn't on the stage"),
        }
    }
}

#[test]
fn each_frame_of_the_page_is_that_of_the_replay() {
    let (folder, replay) =
        (Folder::new(), Replay::record(&sample("stratos"), "spread", None, 7).unwrap());
    folder.page_of(&replay);
    assert!(folder.read("battle.html").len() < 200_000);
    assert_eq!(Replay::open(&folder.path("battle.html")).unwrap(), replay);
    let printed = folder.json("replay battle.html", 0);
    let frames = printed["frames"].as_array().unwrap();
    let seen =
        folder.browse("battle.html", json!({}), json!([["reach", 0], ["walk", frames.len()]]));
    assert_eq!(seen.len(), frames.len());
    for (stages, frame) in seen.iter().zip(frames) {
        assert_shows(&stages[0], frame);
        assert_eq!(stages[0]["hp"]["stratos"].as_str().unwrap().split(' ').next_back(), Some("75"));
    }
}

#[test]
fn a_long_battle_is_reached_anywhere_by_link_mouse_and_touch() {
    let folder = Folder::new();
    folder.text("record den.ron --encounter den --set actors.fox.hp=3000 --set turns.limit=2000 --out battle.cwreplay", 0);
    folder.text("replay battle.cwreplay --html battle.html", 0);
    let printed = folder.json("replay battle.cwreplay", 0);
    let frames = printed["frames"].as_array().unwrap();
    let last = frames.len() - 1;
    assert!(last > 4_000);
    let at = "Number(document.querySelector('#track').ariaValueNow)";
    let soon = format!(
        "new Promise((done) => {{ const look = () => {at} < 1999 ? done({at}) : setTimeout(look); look(); }})"
    );
    for (settings, press, seek) in
        [(json!({}), "click", "click_track"), (phone(), "tap", "tap_track")]
    {
        let steps = json!([
            ["reach", 1999],
            ["stages"],
            [press, "[aria-label='Next frame']"],
            ["reach", 2000],
            ["stages"],
            ["texts", "#log [aria-current] span"],
            [seek, 0.25],
            ["evaluate", soon],
            ["stages"],
            ["press", "End"],
            ["reach", last],
            ["press", "PageUp"],
            ["reach", last - 4],
            [press, "#play"],
            ["reach", last],
            ["stages"],
        ]);
        let seen = folder.browse("battle.html#frame=1999", settings, steps);
        let sought = seen[3].as_u64().unwrap() as usize;
        assert!(sought.abs_diff(last / 4) < last / 100);
        assert_eq!(seen[2], json!([frames[2000]["text"]]));
        for (step, frame) in [(0, 1999), (1, 2000), (4, sought), (5, last)] {
            assert_shows(&seen[step][0], &frames[frame]);
        }
    }
}

#[test]
fn a_what_if_stands_beside_its_original_and_opens_at_its_note_with_text_as_text() {
    let text =
        super::DEN.replace(r#""fox": (stats"#, &format!(r#""fox": (name: {HOSTILE:?}, stats"#));
    let project = parse(&text.replace("(party:", &format!("(name: {HOSTILE:?}, party:")));
    let original = Replay::record(&project, "den", None, 0).unwrap();
    let branch =
        original.branch(2, &WhatIf::default().with_state("rat.hp", Number::from(4))).unwrap();
    let (folder, hit) = (Folder::new(), branch.fork_frame().unwrap() + 2);
    folder.page_of(&branch.with_note(hit, HOSTILE));
    assert_eq!(Replay::open(&folder.path("battle.html")).unwrap().notes()[0].text, HOSTILE);
    for settings in [json!({}), phone()] {
        let steps = json!([
            ["reach", hit],
            ["stages"],
            ["texts", "h1, #note"],
            ["texts", "#reasons > ul > li:last-child > small"],
            ["texts", "#readings dd"],
            ["click", ".follow[aria-pressed=false]"],
            ["reach", hit - 1],
            ["texts", ".follow[aria-pressed=true] b"],
        ]);
        let seen = folder.browse("battle.html", settings, steps);
        assert_eq!([&seen[0][0]["hp"]["rat"], &seen[0][1]["hp"]["rat"]], ["6 / 9", "1 / 9"]);
        assert_eq!(seen[0][1]["text"], branch.frames()[hit].text);
        assert_eq!(seen[1], json!([HOSTILE, HOSTILE]));
        assert!(seen[2][0].as_str().unwrap().ends_with("goes from 4 to 1 HP."));
        assert_eq!((&seen[3], &seen[4]), (&json!(["9", "1", "100%"]), &json!(["Original"])));
    }
}

#[test]
fn a_page_without_a_whole_replay_is_refused() {
    let folder = Folder::new();
    folder.page_of(&Replay::record(&parse(super::DEN), "den", None, 0).unwrap());
    let page = folder.read("battle.html");
    folder.write("cut.html", &page[..page.find("cwreplay\">").unwrap() + 50]);
    folder.write("other.html", "<!DOCTYPE html><p>Hello");
    for (line, cause) in [
        ("replay cut.html", "cut short"),
        ("replay other.html", "carries no replay"),
        ("replay battle.cwreplay --html den.ron", "ends in .html"),
        ("report den.ron --out den.ron", "ends in .html"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{line}: {}", ran.stderr);
    }
}

#[test]
fn the_report_leads_with_what_changed_and_has_the_commands_figures() {
    // The fox bites first for 3. With 12 HP, the rat now outlasts it.
    let old = r#"(
        format: 2,
        name: NAME,
        actors: {
            "fox": (name: NAME, stats: { "hp": 9 }, brain: Use("bite"), measure: Hits("bite")),
            "rat": (stats: { "hp": "9 * level" }, brain: Use("bite")),
        },
        moves: { "bite": (damage: 3), "spare": (damage: 1) },
        encounters: { "den": (name: NAME, party: ["fox"], enemies: ["rat"]) },
        progression: (enemies: { "rat": () }, arenas: 2),
        variants: { "easy": (set: { "actors.rat.hp": 3 }) },
        targets: { "winnable": WinRate(encounter: "den", min: 0.5), "pace": Band(3, 7) },
    )"#;
    let (folder, old) = (Folder::new(), old.replace("NAME", &format!("{HOSTILE:?}")));
    folder.write("old.ron", &old);
    folder.write("new.ron", &old.replace("9 * level", "12 * level"));
    folder.text("report new.ron --against old.ron --out report.html --battles 200", 0);
    let steps = json!([
        ["texts", "h2"],
        ["texts", "#changes td"],
        ["texts", "#targets b"],
        ["texts", ".ladder b"],
        ["texts", ".hits td.in"],
        ["texts", ".hits td.out"],
        ["texts", "#audit small"],
        ["texts", "h1, .hits tbody th"],
        ["pdf", folder.path("report.pdf")],
    ]);
    let seen = folder.browse("report.html", json!({}), steps);
    assert_eq!(seen[0], json!(["What changed", "Targets", "Encounters", "Hits to kill", "Audit"]));
    let changes = Vec::from_iter(seen[1].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    for row in [
        ["actors.rat.hp", "9 * level", "12 * level"],
        ["Winnable", "Met", "Missed"],
        ["2", "6", "8"],
    ] {
        assert!(changes.windows(3).any(|it| it == row), "{changes:?}");
    }
    assert!(changes.iter().any(|it| it.starts_with("100") && it.ends_with("→ 0%")), "{changes:?}");
    assert_eq!(
        (&seen[2], &seen[3]),
        (&json!(["Missed", "Missed"]), &Value::from([["0%"; 4], ["100%"; 4]].concat()))
    );
    assert_eq!((&seen[4], &seen[5]), (&json!(["43–7"]), &json!(["83–7"])));
    assert!(seen[6][0].as_str().unwrap().starts_with("moves.spare"));
    assert_eq!(seen[7], json!([HOSTILE, HOSTILE]));
    folder.browse("report.html", phone(), json!([]));
}
