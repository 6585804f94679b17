//! The state of a game's balance as a web page, for someone who doesn't have the editor.

use super::{escaped, page};
use crate::analysis::{
    AUDIT_BATTLES, About, Cell, HitsToKill, Listing, Progress, Run, Standard, Stopped,
    TableRequest, Verdict, audit, caveats, check_targets, compare, grouped,
    hits_to_kill_unless_cancelled, percent, simulate,
};
use crate::battle::{Label, Rules, Values};
use crate::exchange::Chart;
use crate::project::model::{Order, Player};
use crate::project::{Id, Project};

const STYLE: &str = include_str!("../../../assets/pages/report.css");
/// How many battles a report usually plays of each encounter by its script.
pub const REPORT_BATTLES: u64 = 2_000;
/// A plot of more lines can't be read.
const MOST_LINES: usize = 12;
const MOST_CHANGES: usize = 200;

/// What a report is to be made of.
pub struct Report<'a> {
    pub project: &'a Project,
    /// What the project is called if it has no name.
    pub file_name: &'a str,
    /// An older version, and what it is called.
    pub against: Option<(&'a str, &'a Project)>,
    pub players: &'a [Player],
    pub run: Run,
}

/// A message, with what it quotes in backticks as code.
fn words(text: &str) -> String {
    let pieces = Vec::from_iter(text.split('`').map(escaped));
    if pieces.len() % 2 == 0 {
        return escaped(text);
    }
    let piece =
        |(at, it): (usize, String)| if at % 2 == 1 { format!("<code>{it}</code>") } else { it };
    pieces.into_iter().enumerate().map(piece).collect()
}

fn section(id: &str, title: &str, contents: &str) -> String {
    format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{contents}</section>\n")
}

fn remark(text: &str) -> String {
    format!("<p class=\"muted\">{}</p>\n", words(text))
}

/// `rows` are markup.
fn table(
    class: &str,
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = String>,
) -> String {
    let header: String =
        header.into_iter().map(|it| format!("<th>{}</th>", escaped(it.as_ref()))).collect();
    let rows: String = rows.into_iter().map(|row| format!("<tr>{row}</tr>\n")).collect();
    format!(
        "<div class=\"wide\"><table class=\"{class}\">\n<thead><tr>{header}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>\n"
    )
}

fn cell(text: &str) -> String {
    format!("<td>{}</td>", escaped(text))
}

impl Report<'_> {
    /// A fault in a battle is reported in its place. Only being cancelled gives no page.
    pub fn page(&self, progress: &Progress) -> Option<String> {
        let model = self.project.model();
        let title = if model.name.is_empty() { self.file_name } else { &model.name };
        let about = Values::new(self.project).describe(&model.description).unwrap_or_default();
        let mut body =
            format!("<header><h1>{}</h1><p>Balance report</p></header>\n<main>\n", escaped(title));
        let unmodelled: String = caveats(self.project, &About::Everything)
            .iter()
            .map(|it| format!("<li>{}</li>\n", words(it)))
            .collect();
        let parts: [(_, _, &dyn Fn() -> Result<String, String>); 7] = [
            ("changes", "What changed", &|| self.changes(progress)),
            ("targets", "Targets", &|| self.targets(progress).map_err(|it| it.to_string())),
            ("caveats", "What isn't modelled", &|| {
                Ok(if unmodelled.is_empty() {
                    String::new()
                } else {
                    format!("<ul>\n{unmodelled}</ul>\n")
                })
            }),
            ("encounters", "Encounters", &|| Ok(self.encounters(progress))),
            ("hits", "Hits to kill", &|| self.hits_to_kill(progress).map_err(|it| it.to_string())),
            ("audit", "Audit", &|| self.audit(progress)),
            ("about", "About the project", &|| {
                Ok(if about.is_empty() { String::new() } else { remark(&about) })
            }),
        ];
        for (id, title, work) in parts {
            let contents = work()
                .unwrap_or_else(|cause| format!("<p class=\"error\">{}</p>\n", words(&cause)));
            if progress.is_cancelled() {
                return None;
            } else if !contents.is_empty() {
                body += &section(id, title, &contents);
            }
        }
        Some(page(&format!("{title}: balance report"), STYLE, &(body + "</main>\n")))
    }

    fn changes(&self, progress: &Progress) -> Result<String, String> {
        let Some((name, old)) = self.against else { return Ok(String::new()) };
        let found = compare(
            old,
            self.project,
            None,
            &self.run_of(self.project.player(), self.project),
            progress,
        );
        let found = found.map_err(|it| {
            format!("{}{}", if it.is_before { "In the older version: " } else { "" }, it.cause)
        })?;
        let mut html = format!("<p>Against {}.</p>\n", escaped(name));
        if found.changes.is_empty() {
            return Ok(html + &remark("No value differs."));
        }
        let [before, now] = [old, self.project]
            .map(|it| check_targets(it, &self.run, progress).unwrap_or_default());
        let turned = now.iter().filter_map(|now| {
            let before = before.iter().find(|it| it.id == now.id && it.is_met != now.is_met)?;
            let words = |is_met| if is_met { "Met" } else { "Missed" }.to_owned();
            Some(vec![Label::display_name(&now.id, ""), words(before.is_met), words(now.is_met)])
        });
        let mut listings = found.listings();
        let turned = Listing {
            title: "Targets",
            header: &["Target", "Old", "New"],
            own_columns: 1,
            rows: turned.collect(),
        };
        listings.insert(1, turned);
        for Listing { title, header, rows, .. } in
            listings.into_iter().filter(|it| !it.rows.is_empty())
        {
            let shown =
                rows.iter().take(MOST_CHANGES).map(|row| row.iter().map(|it| cell(it)).collect());
            html += &format!("<h3>{title}</h3>\n{}", table("", header, shown));
            if rows.len() > MOST_CHANGES {
                html +=
                    &remark(&format!("And {} more.", grouped((rows.len() - MOST_CHANGES) as u64)));
            }
        }
        Ok(html + &remark(&found.method()))
    }

    fn targets(&self, progress: &Progress) -> Result<String, Stopped> {
        let results = check_targets(self.project, &self.run, progress)?;
        if results.is_empty() {
            return Ok(remark("The project has no balance targets."));
        }
        let rows = results.iter().map(|it| {
            let (class, verdict) = match (it.verdict, it.is_met) {
                (Verdict::TooClose, true) => ("warning", "Met, too close to tell"),
                (Verdict::TooClose, false) => ("warning", "Missed, too close to tell"),
                (_, true) => ("success", "Met"),
                (_, false) => ("error", "Missed"),
            };
            let name = cell(&Label::display_name(&it.id, ""));
            format!(
                "{name}<td class=\"{class}\"><b>{verdict}</b></td><td>{}</td>",
                words(&it.finding)
            )
        });
        let met = results.iter().filter(|it| it.is_met).count();
        Ok(format!(
            "<p>{met} of {} met.</p>\n{}",
            results.len(),
            table("", ["Target", "Result", "Finding"], rows)
        ))
    }

    /// A player who thinks takes far longer over a battle, and so does a clock.
    fn run_of(&self, player: Player, project: &Project) -> Run {
        let is_on_clock = matches!(project.model().turns.order, Order::Clock { .. });
        let (share, least) = match player {
            Player::Script | Player::Random => (1, 200),
            Player::Greedy => (10, 40),
            Player::Skilled => (50, 10),
        };
        let fewer = self.run.battles / share / if is_on_clock { 10 } else { 1 };
        let mut run = self.run;
        run.battles = fewer.max(least.min(self.run.battles));
        run
    }

    fn encounters(&self, progress: &Progress) -> String {
        let model = self.project.model();
        let variants = model
            .variants
            .iter()
            .map(|(id, it)| (Label::display_name(id, &it.name), self.project.with_variant(id)));
        let versions = Vec::from_iter(
            [("As written".into(), Ok(self.project.clone()))].into_iter().chain(variants),
        );
        let has_variants = versions.len() > 1;
        let mut rows = Vec::new();
        for (id, encounter) in model.encounters.iter() {
            for (variant, project) in &versions {
                let play = |player: &Player| -> Result<String, Stopped> {
                    let project = project.clone()?.with_player(*player);
                    let summary = simulate(
                        &Rules::compile(&project, id)?,
                        &self.run_of(*player, &project),
                        progress,
                    )?;
                    let (rate, range) = (summary.win_rate(), summary.win_rate_interval());
                    let [shown, low, high] = [rate, range.low, range.high].map(percent);
                    let unit = if summary.is_on_clock() { "s" } else { "rounds" };
                    Ok(format!(
                        "<td><b>{shown}</b><span class=\"bar\"><i style=\"width:{:.1}%\"></i></span>\
                         <small>{low} to {high}<br>{:.1} {unit}</small></td>",
                        rate * 100.0,
                        summary.mean_length()
                    ))
                };
                let fault = |cause: Stopped| {
                    format!("<td class=\"error\">{}</td>", words(&cause.to_string()))
                };
                let cells: String =
                    self.players.iter().map(|it| play(it).unwrap_or_else(fault)).collect();
                let variant = if has_variants {
                    format!("<small>{}</small>", escaped(variant))
                } else {
                    String::new()
                };
                rows.push(format!(
                    "<th>{}{variant}</th>{cells}",
                    escaped(&Label::display_name(id, &encounter.name))
                ));
            }
        }
        if rows.is_empty() {
            return String::new();
        }
        let names = || self.players.iter().map(|it| Label::display_name(it.id(), ""));
        let counts = self.players.iter().map(|it| {
            format!("{} for {}", grouped(self.run_of(*it, self.project).battles), it.id())
        });
        let method = format!(
            "The party's win rate with its 95% interval, and the mean length. Battles from seed {}: {}.",
            self.run.seed,
            Vec::from_iter(counts).join(", ")
        );
        table("ladder", ["Encounter".into()].into_iter().chain(names()), rows) + &remark(&method)
    }

    fn hits_to_kill(&self, progress: &Progress) -> Result<String, Stopped> {
        let enemies = self.project.model().progression.iter().flat_map(|it| it.enemies.keys());
        let one = |enemy: &Id| {
            let request = TableRequest { enemy: Some(enemy.to_string()), ..Default::default() };
            Ok(kill_table(&hits_to_kill_unless_cancelled(self.project, &request, progress)?))
        };
        enemies.map(one).collect()
    }

    fn audit(&self, progress: &Progress) -> Result<String, String> {
        let mut run = self.run_of(self.project.player(), self.project);
        run.battles = run.battles.min(AUDIT_BATTLES);
        let variants = Vec::from_iter(self.project.model().variants.keys().cloned());
        let found = audit(self.project, &variants, &run, progress).map_err(|it| it.to_string())?;
        let mut html = String::new();
        for group in found.findings.chunk_by(|one, other| one.kind == other.kind) {
            let items = group.iter().map(|it| {
                let [place, evidence] =
                    [it.place.to_string(), it.evidence.to_string()].map(|it| escaped(&it));
                format!("<li>{}<small>{place} · {evidence}</small></li>\n", words(&it.message))
            });
            html += &format!(
                "<h3>{}</h3>\n<ul>\n{}</ul>\n",
                group[0].kind.title(),
                items.collect::<String>()
            );
        }
        let count = if found.findings.is_empty() {
            "none".into()
        } else {
            grouped(found.findings.len() as u64)
        };
        Ok(html + &remark(&format!("Findings in {} battles: {count}.", grouped(found.battles))))
    }
}

fn kill_table(found: &HitsToKill) -> String {
    let lines = Vec::from_iter(
        found.rows.iter().flat_map(|row| row.by_merge().map(move |cells| (row, cells))),
    );
    if lines.is_empty() {
        return String::new();
    }
    let standard = if found.bands.is_empty() { Standard::Reference } else { Standard::Bands };
    let figure = |it: &Cell| {
        let wanted = it
            .wanted(standard)
            .map(|[low, high]| if low == high { low.to_string() } else { format!("{low}–{high}") });
        let class = wanted.as_ref().map_or("", |_| if it.differs(standard) { "out" } else { "in" });
        let wanted = wanted.filter(|_| standard == Standard::Bands || class == "out");
        let wanted = wanted.map(|it| format!("<small>{it}</small>")).unwrap_or_default();
        let mean = it.count.spread().and(it.count.to_f64()).map(|mean| format!("{mean:.1}"));
        let [title, text] =
            [it.count.spelled(), mean.unwrap_or(it.count.to_string())].map(|it| escaped(&it));
        format!("<td class=\"{class}\" title=\"{title}\">{text}{wanted}</td>")
    };
    let rows = lines.iter().map(|(row, cells)| {
        let merge = if found.merges > 1 {
            format!(" <span class=\"muted\">{}</span>", cells[0].merge)
        } else {
            String::new()
        };
        format!(
            "<th>{}{merge}</th>{}",
            escaped(&row.unit.name),
            cells.iter().map(figure).collect::<String>()
        )
    });
    let corner = if found.merges > 1 { "Unit and merge, by arena" } else { "Unit, by arena" };
    let header = [corner.into()].into_iter().chain(found.arenas.iter().map(u32::to_string));
    let plot = if lines.len() <= MOST_LINES && found.arenas.len() > 1 {
        format!("<figure>{}</figure>\n", Chart::kill_lines(found).to_svg())
    } else {
        String::new()
    };
    let (held, strays) = (
        found.cells().filter(|(_, it)| it.wanted(standard).is_some()).count(),
        found.differing(standard),
    );
    let mut notes = match standard {
        _ if held == 0 => String::new(),
        Standard::Bands => format!(
            "{strays} of {held} cells with a band can be outside it, and are marked. The band stands under each. "
        ),
        Standard::Reference => format!(
            "{strays} of {held} cells differ from the reference, which stands under those. "
        ),
    };
    if found.cells().any(|(_, it)| it.count.spread().is_some()) {
        notes += "A figure with a decimal place is the mean of a count that depends on chance.";
    }
    format!(
        "<h3>Against {}</h3>\n{}{plot}{}",
        escaped(&found.enemy_name),
        remark(&notes),
        table("hits", header, rows)
    )
}
