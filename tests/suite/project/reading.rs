use counterweight::project::{Problem, Project, Source};

use super::{CAVE, at, cave, source};

fn with_fields(fields: &str) -> String {
    format!("(format: 1,\n{fields}\n)")
}

#[test]
fn spellings_of_one_thing_read_alike() {
    for (a, b) in [
        (r#"constants: {"a": 1.50}"#, r#"constants: {"a": Constant(value: "1.50",),}"#),
        (r#"constants: {"a": 0xff}"#, r#"constants: {r"a": 255}"#),
        (r#"constants: {"a": 1e-3}"#, r#"constants: {"\u{61}": "1e-3"}"#),
        (
            r#"constants: {"a": 123456789012345678901234567890123456789012345}"#,
            r#"constants: {"a": "123456789012345678901234567890123456789012345"}"#,
        ),
        (
            r#"routines: {"r": [Give("s", 2), Clear]}"#,
            r#"routines: {"r": [Give(duration: Some(2), status: "s", to: None), Clear()]}"#,
        ),
        (r#"curves: {"c": Points({06: 1})}"#, r#"curves: {"c": (shape: Points(values: {6: 1}))}"#),
        (
            r#"encounters: {"e": (party: ["a"])}"#,
            r#"encounters: {"e": (party: (members: [(actor: "a")]))}"#,
        ),
        ("name: \"a\r\nb\"", r#"name: "a\nb""#),
    ] {
        assert_eq!(source(&with_fields(a)).project(), source(&with_fields(b)).project(), "{a}");
    }
}

#[test]
fn the_model_has_what_the_file_says() {
    let project = cave();
    let model = project.model();
    assert_eq!(model.name, "The \"deep\" cave");
    assert_eq!(&*model.constants["crit"].value.text, "0.10");
    assert_eq!(&*model.moves["bite"].hits.text, "1");
    assert!(std::ptr::eq(model, project.clone().model()));
}

#[test]
fn mistakes_are_named_at_their_line_and_column() {
    for (fields, expected) in [
        ("movs: {}", "2:1: unknown field `movs`; did you mean `moves`?"),
        ("rounding: Nerest", "2:11: unknown case `Nerest`; did you mean `Nearest`?"),
        ("name: \"a\",\n name: \"b\"", "3:2: the field `name` is set twice"),
        ("constants: {\"é\": 1, \"é\": 2}", "2:21: the constant `é` is listed twice"),
        ("constants: {\"a\": inf}", "2:18: `inf` isn't a number that can be used"),
        ("constants: {\"a\": NaN}", "2:18: `NaN` isn't a number that can be used"),
        ("constants: {\"a\": -inf}", "2:18: `-inf` isn't a number that can be used"),
        ("constants: {\"a\": 35%}", "2:18: a formula or a percentage goes in quotes"),
        ("constants: {\"a\": b}", "2:18: `b` isn't a number; a formula goes in quotes"),
        ("constants: {\"a\": 1,5}", "2:20: an entry needs an id and a value"),
        ("constants: {a: 1}", "2:13: an id goes in quotes"),
        ("constants: {\"a.b\": 1}", "2:13: an id can't contain `.`"),
        ("constants: []", "2:12: expected entries in `{ }`, found `[ ]`"),
        ("curves: {\"c\": Points({0: 1})}", "2:23: a level is a whole number from 1"),
        ("routines: {\"r\": [Run(\"a\", 2)]}", "2:27: too many values for `Run(routine)`"),
        ("routines: {\"r\": [Give(\"a\", to: User)]}", "2:28: name all of the fields of `Give`"),
        ("name: \"a\"\nmoves: {}", "2:10: a `,` is missing here"),
        ("name: \"a", "2:7: this quote is never closed"),
        ("name: \"C:\\games\"", "2:10: this escape isn't valid"),
        ("name: “a”", "2:7: text goes in straight double quotes"),
        ("name = \"a\"", "2:6: write `:` here instead of `=`"),
        ("/* a", "2:1: this comment is never closed"),
        ("moves: {\"a\": ()", "3:1: expected `,` or `}`, found `)`"),
    ] {
        let error = Project::parse(&with_fields(fields)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("project:{expected}")), "{fields}\n{error}");
    }
}

#[test]
fn a_repeated_or_unknown_key_is_refused_at_its_line_wherever_it_stands() {
    let text = include_str!("../../released/everything-1.ron");
    let mut tried = 0;
    for (at, _) in text.match_indices(['(', '{']) {
        let (before, after) = text.split_at(at + 1);
        let Some((key, _)) = after.trim_start().split_once(':') else { continue };
        if !key.chars().all(|c| c.is_alphanumeric() || "_\".".contains(c)) {
            continue;
        }
        let line = before.matches('\n').count() + 2;
        let repeated = format!("{}\n", first_entry(after));
        let unknown = before.ends_with('(').then(|| "\nnovelty: 1".to_owned());
        for (added, cause) in [(Some(repeated), "twice"), (unknown, "`novelty`")] {
            let Some(added) = added else { continue };
            let wrong = format!("{before}{added},{}", after.trim_start());
            let error = Project::parse(&wrong).expect_err(&added);
            let line = line + added.matches('\n').count() - 1;
            assert!(error.cause.contains(cause) && error.line == line, "{added}: {error}");
            tried += 1;
        }
    }
    assert!(tried > 200, "{tried}");
}

/// The text up to the first comma or closing bracket that is outside all brackets and quotes.
fn first_entry(text: &str) -> &str {
    let (mut depth, mut is_quoted) = (0, false);
    let end = text.find(|c| {
        is_quoted ^= c == '"';
        let ends = !is_quoted && depth == 0 && ",)}".contains(c);
        depth +=
            i32::from(!is_quoted) * (i32::from("([{".contains(c)) - i32::from(")]}".contains(c)));
        ends
    });
    &text[..end.unwrap()]
}

#[test]
fn a_file_of_another_format_or_none_says_so() {
    for (text, expected) in [
        ("(novelty: 1, format: 3)", "has format 3, and this release reads formats 1 to 2"),
        ("(name: \"a\")", "names no format, and this release reads formats 1 to 2"),
        ("// Nothing yet.", "the file is empty"),
        ("{\"format\": 1}", "this isn't a project"),
        ("#![enable(magic)] (format: 1)", "isn't well-formed RON"),
    ] {
        let error = Project::parse(text).unwrap_err();
        assert!(error.cause.contains(expected), "{error}");
    }
}

#[test]
fn nesting_and_size_are_bounded() {
    let nested = |depth: usize| {
        let (open, close) = ("If(1, Wait, Some(".repeat(depth), "))".repeat(depth));
        Project::parse(&with_fields(&format!("brains: {{\"b\": {open}Wait{close}}}")))
    };
    let deepest = nested(98).unwrap();
    assert_eq!(Project::parse(&deepest.to_ron()).unwrap(), deepest);
    for depth in [99, 100_000] {
        assert_eq!(nested(depth).unwrap_err().cause, "a project can nest 100 levels deep at most");
    }
    let error = Source::from_bytes("big.ron", &vec![b' '; 17 << 20]).unwrap_err();
    assert_eq!(error.to_string(), "big.ron: a project's file can have 16 MiB at most");
}

#[test]
fn utf_8_is_kept_and_marked_utf_16_is_saved_as_utf_8() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for (mark, line_end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\n"), ("\u{feff}", "\r\n")]
        {
            let text = format!("{mark}{}", CAVE.replace('\n', line_end));
            let (source, is_wide) =
                (Source::from_bytes("cave.ron", &encode(&text)), encode("a").len() > 1);
            if is_wide && mark.is_empty() {
                assert!(source.unwrap_err().to_string().contains("save it as UTF-8"));
                continue;
            }
            let source = source.unwrap();
            assert_eq!(source.project(), &cave());
            assert_eq!(source.render(&cave()), encode(&text));
            let edited = source.project().with_value("constants.crit", "0.2").unwrap();
            let saved = text[if is_wide { mark.len() } else { 0 }..].replace("0.10", "0.2");
            assert_eq!(source.render(&edited), saved.as_bytes());
        }
    }
    let error = Source::from_bytes("old.ron", b"(format: 1,\nname: \"caf\xe9\")").unwrap_err();
    assert_eq!((error.line, error.column), (2, 11));
}

#[test]
fn a_problem_is_explained_with_a_caret() {
    let source = source("(format: 1, moves: {\n\t\"刀\": (damage: \"\\u{31}\\t+ atack\"),\n})");
    let mut problem = Problem::error(&at("moves.刀.damage"), "unknown name");
    problem.span = Some(4..9);
    let expected = r#"cave.ron:2:27: unknown name
  in moves.刀.damage
 2 |     "刀": (damage: "\u{31}\t+ atack"),
   |                               ^^^^^"#;
    assert_eq!(source.explain(&problem), expected);
    let absent = Problem::warning(&at("moves.刀.cost.mp"), "odd");
    assert!(
        source.explain(&absent).starts_with("cave.ron:2:2: warning: odd\n  in moves.刀.cost.mp")
    );
}
