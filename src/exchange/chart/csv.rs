//! A chart's numbers, for a spreadsheet.

use std::collections::HashMap;
use std::iter::once;

use super::{Chart, Style};

impl Chart {
    /// Its numbers as CSV: a column for each series, or a heat map's own rows. The byte order mark
    /// tells Excel that it is UTF-8.
    pub fn to_csv(&self) -> String {
        let rows = if self.rows.is_empty() { self.series_rows() } else { self.heat_rows() };
        rows.iter().fold("\u{feff}".into(), |csv, row| csv + &row.join(",") + "\r\n")
    }

    fn series_rows(&self) -> Vec<Vec<String>> {
        let xs = self.xs();
        let mut rows = vec![vec![text(&self.x_title)]];
        rows.extend(
            xs.iter().map(|&x| vec![self.category(x).map_or(number(x), |name| text(name))]),
        );
        for series in &self.series {
            let by_x: HashMap<_, _> =
                series.points.iter().map(|point| ((point[0] + 0.0).to_bits(), point)).collect();
            let columns: &[_] = if series.style == Style::Band {
                &[(1, ", low"), (2, ", high")]
            } else {
                &[(1, "")]
            };
            for &(end, suffix) in columns {
                rows[0].push(text(&format!("{}{suffix}", series.name)));
                for (row, x) in rows[1..].iter_mut().zip(&xs) {
                    row.push(number(by_x.get(&x.to_bits()).map_or(f64::NAN, |point| point[end])));
                }
            }
        }
        rows
    }

    fn heat_rows(&self) -> Vec<Vec<String>> {
        let columns = self.categories.iter().map(|name| format!("{} {name}", self.x_title));
        let head = once(self.y_title.clone()).chain(columns).map(|title| text(&title)).collect();
        let rows = (self.rows.iter()).map(|row| {
            once(text(&row.name)).chain(row.values.iter().copied().map(number)).collect()
        });
        once(head).chain(rows).collect()
    }
}

fn number(value: f64) -> String {
    if value.is_finite() { (value + 0.0).to_string() } else { String::new() }
}

/// A spreadsheet runs what looks like a formula even in quotes, but not after an apostrophe.
fn text(words: &str) -> String {
    let guard = if words.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if words.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", words.replace('"', "\"\""))
    } else {
        format!("{guard}{words}")
    }
}
