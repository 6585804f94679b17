//! What the tests of the C# and C++ exports share.

use std::fs;
use std::path::Path;

use counterweight::analysis::{RowKind, TableRequest, hits_to_kill};
use counterweight::exchange::{Export, Format};
use counterweight::project::Project;
use counterweight::samples;
use serde_json::Value;

use crate::support::{parse, with};

pub fn write(folder: &Path, project: &Project, format: Format, stem: &str) -> String {
    let file = Export::of(project).unwrap().files(format, stem).unwrap().remove(0);
    assert!(file.bytes.is_ascii());
    fs::write(folder.join(&file.name), file.bytes).unwrap();
    file.name
}

/// The hostile project, with every kind of character and with text too long for one literal.
pub fn awkward() -> Project {
    let all = ('\0'..='\u{ff}').chain(['\u{2028}', '\u{2029}', '\u{feff}', '\u{10ffff}']);
    let text: String = all.flat_map(|c| [c, '7', 'f']).chain("??=??/??'".chars()).collect();
    let source = (include_str!("hostile.ron").replace(r#""+plus""#, &format!("{text:?}")))
        .replace(r#""-minus""#, &format!("{:?}", text.repeat(6)));
    let project = parse(&source);
    assert_eq!(*project.model().actors["class"].name, *text);
    with(&project, &[("constants.nil", "-(2^63)"), ("constants.rate", "1 / 10^320")])
}

/// SNKRX with another figure, curve, rule and rounding.
pub fn changed_snkrx() -> Project {
    let changes = [
        ("actors.archer.stats.damage", "17"),
        ("constants.merge_factor", "3"),
        ("constants.crit_damage", "1/3"),
        (
            "actors.seeker.stats.armor",
            "floor(level ^ 1.5 / 15) + floor(sqrt(level)) + round(log(level)) + floor(exp(level / 20)) \
             - 3 * log(2, 8) - pow(4 / 9, 1.5) * 27 / 8 - floor(log(level, 2) / 2)",
        ),
        ("hit.dealt", "if(level > 20, base * 1.1, base * crit_damage * 3) - target.armor"),
    ];
    let source = samples::find("snkrx").unwrap().text;
    with(&parse(&source.replace("format: 1,", "format: 1, rounding: Up,")), &changes)
}

/// The cells that count hits, as the examples print them.
pub fn table(project: &Project) -> String {
    let table = hits_to_kill(project, &TableRequest::default()).unwrap();
    let lines: Vec<_> = (table.cells().filter(|(row, _)| row.kind == RowKind::Hits))
        .map(|(row, cell)| {
            format!("{} {} {} {}\n", row.unit.id, cell.merge, cell.arena, cell.count)
        })
        .collect();
    assert_eq!(lines.len(), 2100);
    lines.concat()
}

/// Each plain value of a JSON export: its path, as `.moves[0].name`, and its bits in hexadecimal.
pub fn leaves(value: &Value, path: &str) -> Vec<(String, String)> {
    let bits = match value {
        Value::Array(items) => {
            let below = |(index, item)| leaves(item, &format!("{path}[{index}]"));
            return items.iter().enumerate().flat_map(below).collect();
        }
        Value::Object(fields) => {
            let below = |(name, field)| leaves(field, &format!("{path}.{name}"));
            return fields.iter().flat_map(below).collect();
        }
        Value::String(text) => text.bytes().map(|byte| format!("{byte:02x}")).collect(),
        Value::Bool(flag) => format!("{:x}", f64::from(u8::from(*flag)).to_bits()),
        number => format!("{:x}", number.as_f64().unwrap().to_bits()),
    };
    vec![(path.to_owned(), bits)]
}

#[track_caller]
pub fn assert_same_lines(found: &str, expected: &str) {
    found.lines().zip(expected.lines()).for_each(|(found, expected)| assert_eq!(found, expected));
    assert_eq!(found.lines().count(), expected.lines().count());
}
