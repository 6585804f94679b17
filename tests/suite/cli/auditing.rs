//! `audit`, and what `check` says when it can't give a plain answer.

use super::{DEN, Folder};

#[test]
fn audit_gives_each_finding_with_its_evidence() {
    let folder = Folder::new();
    let audit = folder.json("audit den.ron --set constants.power=0", 0);
    let [stall, unused] = &audit["findings"].as_array().unwrap()[..] else { panic!("{audit}") };
    assert_eq!([&stall["kind"], &stall["where"]], ["stall", "encounters.den"]);
    assert_eq!([&stall["seed"], &stall["battles"], &audit["battles"]], [0, 1000, 2000]);
    assert_eq!(unused["message"], "Nothing uses the constant `luck`.");
    assert!(unused["proven"] == true && unused["battles"].is_null());
}

#[test]
fn a_fault_in_a_target_gives_a_command_that_records_it() {
    let folder = Folder::new();
    let text = (DEN.replace(r#"damage: "power""#, r#"damage: "power / (hp - 30)""#)).replace(
        r#"WinRate(encounter: "den", min: 0.5)"#,
        r#"(goal: WinRate("den"), variant: "hard")"#,
    );
    folder.write("bad.ron", &text);
    for line in [
        "check bad.ron",
        "check bad.ron --set actors.rat.hp=5 --set actors.fox.hp=30",
        "audit bad.ron --battles 2",
    ] {
        let stderr = folder.run(line).stderr;
        let (_, record) = stderr.split_once("counterweight ").expect(&stderr);
        let recorded = folder.run(record);
        assert_eq!(recorded.status, Some(0), "{record}");
        assert!(recorded.stderr.contains("zero"), "{record}: {}", recorded.stderr);
    }
}

#[test]
fn check_says_how_it_counts_a_target_that_is_too_close() {
    let folder = Folder::new();
    let ran = folder.run("check duel.ron --battles 2");
    let counts_as = if ran.stdout.contains("MISSED, too close") { "missed" } else { "met" };
    assert!(ran.stdout.contains("`even_match` is still too close to tell after 128 battles"));
    assert!(ran.stdout.contains(&format!("It counts as {counts_as}, since")), "{}", ran.stdout);
    assert_eq!(ran.status, Some((counts_as == "missed").into()));
}
