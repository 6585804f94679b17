//! The RON reader and its span scanner, with the checks and the saving that follow from them.

#![no_main]

use counterweight::battle;
use counterweight::project::{Project, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = match Source::from_bytes("fuzz.ron", bytes) {
        Ok(source) => source,
        Err(error) => return drop(error.to_string()),
    };
    let project = source.project();
    assert_eq!(source.render(project), bytes);
    assert_eq!(&Project::parse(&project.to_ron()).unwrap(), project);
    for problem in battle::check(project) {
        source.explain(&problem);
    }
    let values = project.values(None).unwrap_or_default();
    let picked = values.get(bytes.len() % values.len().max(1));
    if let Some(Ok(edited)) = picked.map(|value| project.with_value(&value.path, "7")) {
        let saved = Source::from_bytes("saved.ron", &source.render(&edited)).unwrap();
        assert_eq!(saved.project(), &edited);
    }
});
