//! Web pages that are one file each, and ask for nothing else: a replay, and a report.

mod frames;
mod replay;
mod report;
mod timeline;

pub use replay::replay_page;
pub use report::{REPORT_BATTLES, Report};

use super::chart::svg::escaped;

const STYLE: &str = include_str!("../../../assets/pages/page.css");

fn page(title: &str, style: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}
