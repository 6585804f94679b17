//! Proposes what a table lists and what its columns mean, from their titles and their cells.

use std::collections::{HashMap, HashSet};

use super::outline::{Outline, is_remark};
use super::words::{self, bare, is_number};
use super::{ID, NAME, SKIP, SUBJECTS, TAGS};
use crate::battle::Values;
use crate::exchange::import::columns::{Column, Columns, Meaning, Spellings, Subject};
use crate::exchange::import::compare::flag;
use crate::exchange::import::header::Role;
use crate::exchange::import::held::Held;
use crate::exchange::import::naming::Naming;
use crate::exchange::import::sheet::{Axes, Input, Line, Sheet};
use crate::exchange::sheets::names::{CURVE, FORMULA, STAT, folded, id_for, marks_other_table};
use crate::project::{Kind, Node, Project, Shape};

/// The meanings that are said or remembered, by folded title.
pub type Settled = HashMap<String, String>;

/// A table's columns, each with its title and its filled cells.
pub struct Grid<'a> {
    pub columns: Vec<(&'a Input, Vec<&'a Input>)>,
    pub rows: Vec<&'a Line>,
    is_transposed: bool,
}

impl<'a> Grid<'a> {
    pub fn of(sheet: &'a Sheet, header: usize) -> Self {
        let is_entry = |row: &&Line| row.cells.len() > 1 && !is_remark(row);
        let rows = Vec::from_iter(sheet.lines[header + 1..].iter().filter(is_entry));
        let column = |title: &'a Input| {
            let cells = rows.iter().filter_map(|row| row.at(title.column));
            (title, cells.filter(|cell| cell.text() != title.text()).collect())
        };
        let columns = sheet.lines[header].cells.iter().map(column).collect();
        Self { columns, rows, is_transposed: sheet.axes == Axes::Transposed }
    }
}

fn is_numeric(cells: &[&Input]) -> bool {
    cells.iter().any(|cell| is_number(cell)) && {
        let is_words =
            |cell: &&&Input| !is_number(cell) && cell.text().contains(char::is_alphabetic);
        2 * cells.iter().filter(is_words).count() <= cells.len()
    }
}

fn distinct(cells: &[&Input]) -> usize {
    cells.iter().map(|cell| folded(cell.text())).collect::<HashSet<_>>().len()
}

pub struct Proposer<'a> {
    project: &'a Project,
    values: Values,
    columns: HashMap<Subject, Columns>,
}

impl<'a> Proposer<'a> {
    pub fn new(project: &'a Project) -> Self {
        let columns = SUBJECTS.map(|it| (it, Columns::new(it, project, [].iter()))).into();
        Self { project, values: Values::new(project), columns }
    }

    fn find(&self, subject: Subject, title: &str) -> Option<Column> {
        self.columns[&subject].find(&Input::typed(title))
    }

    /// The field, stat or curve that has this title, if it can be imported.
    fn known(&self, subject: Subject, title: &str) -> Option<Column> {
        self.find(subject, title).filter(|it| !matches!(it.meaning, Meaning::Shown))
    }

    /// Whether a text could well be the title of a column.
    pub fn knows(&self, text: &str) -> bool {
        let word = bare(text);
        words::is_name(&word)
            || words::is_id(&word)
            || words::synonyms(&word).next().is_some()
            || SUBJECTS[..3].iter().any(|subject| self.known(*subject, text).is_some())
    }

    /// Whether a table is one of weights, or of something that can't be imported.
    pub fn is_other_table(&self, sheet: &Sheet, outline: &Outline) -> bool {
        let (line, titles) = (&sheet.lines[outline.header], outline.titles(false));
        let has = |title: &str| titles.contains(title);
        let first = folded(line.cells[0].text());
        (has("table") && has("weight"))
            || ["merge_level", "first_level", "node", "hash"].into_iter().any(has)
            || (marks_other_table(&first)
                && (!outline.seems_transposed || Held::of(self.project).is_header(line)))
    }

    /// `label` is the name of the table's sheet or file.
    pub fn subject(&self, grid: &Grid, settled: &Settled, label: &str) -> Subject {
        let titles = Vec::from_iter(grid.columns.iter().map(|(title, _)| bare(title.text())));
        let is_named = grid.columns[1..].iter().any(|(title, cells)| {
            let settled = settled.get(&folded(title.text()));
            let title = settled.cloned().unwrap_or_else(|| bare(title.text()));
            let is_words = cells.iter().all(|cell| !cell.text().contains(char::is_numeric));
            let is_notes = words::synonyms(&title).any(|it| it == "description");
            let is_names =
                is_words && !is_notes && !cells.is_empty() && distinct(cells) == grid.rows.len();
            title == ID || is_names || (words::is_name(&title) && !is_numeric(cells))
        });
        let is_level = |cell: &&Input| words::level_in(cell.text()).is_some();
        let has_levels_across = grid.is_transposed && grid.columns[0].1.iter().all(is_level);
        if !is_named && (words::is_level(&titles[0]) || has_levels_across) {
            return Subject::Curves;
        }
        let score = |subject: Subject| {
            let meanings = self.meanings(subject, grid, settled, true);
            let offers = self.offers(subject);
            let known = meanings.iter().flatten().filter(|it| offers.binary_search(it).is_ok());
            let known = known.filter(|it| !["description", "level"].contains(&it.as_str()));
            let known: usize = known.map(|it| if it.ends_with("hp") { 3 } else { 1 }).sum();
            let key = key_of(&meanings);
            let says = |title: &str| usize::from(words::subject(title) == Some(subject));
            let by_key = key.map_or(0, |key| {
                5 * says(&titles[key]) + 3 * self.matches(subject, &grid.columns[key].1).min(1)
            });
            known + by_key + 2 * says(&bare(label))
        };
        SUBJECTS[..3].iter().copied().rev().max_by_key(|it| score(*it)).unwrap_or(Subject::Actors)
    }

    /// How many cells are the name or the id of an entry.
    fn matches(&self, subject: Subject, cells: &[&Input]) -> usize {
        let naming = Naming::of(self.project, subject);
        cells.iter().filter(|cell| !matches!(naming.find(cell), Ok(None))).count()
    }

    /// Whether a table changes entries, or has what new ones need.
    pub fn is_useful(&self, subject: Subject, grid: &Grid, meanings: &[Option<String>]) -> bool {
        let needs: &[&str] = match subject {
            Subject::Actors => &["hp", "max_hp", "like"],
            Subject::Constants => &["value"],
            _ => &[],
        };
        key_of(meanings).is_some_and(|key| {
            needs.is_empty()
                || meanings.iter().flatten().any(|it| needs.contains(&&**it))
                || self.matches(subject, &grid.columns[key].1) > 0
        })
    }

    /// What a column means to an import that has no reading.
    pub fn by_title(&self, subject: Subject, title: &str) -> Option<String> {
        let keys = match subject {
            Subject::Curves => ["level"; 2],
            _ => [ID, subject.table().trim_end_matches('s')],
        };
        let known = || self.known(subject, title).map(|column| column.name);
        if keys.contains(&&*folded(title)) { Some(ID.into()) } else { known() }
    }

    /// The meaning of each column. Unless it `guesses`, one that is neither settled nor known has none.
    pub fn meanings(
        &self,
        subject: Subject,
        grid: &Grid,
        settled: &Settled,
        guesses: bool,
    ) -> Vec<Option<String>> {
        let titles = Vec::from_iter(grid.columns.iter().map(|(title, _)| folded(title.text())));
        let mut meanings = Vec::from_iter(titles.iter().map(|title| settled.get(title).cloned()));
        if guesses {
            self.propose_keys(subject, grid, &mut meanings);
        }
        // A title that comes twice has one meaning, for which the import then refuses it.
        let mut given = HashMap::new();
        let keeps_max_hp = !guesses || self.has_max_hp();
        let mut taken: HashSet<_> = meanings.iter().flatten().cloned().collect();
        for is_guess in [false, true].into_iter().filter(|it| guesses || !it) {
            for (index, (title, cells)) in grid.columns.iter().enumerate() {
                let meaning = &mut meanings[index];
                if meaning.is_none() {
                    *meaning = given.get(&titles[index]).cloned().or_else(|| match is_guess {
                        false => (self.by_title(subject, title.text()))
                            .filter(|it| !taken.contains(it) && (it != "max_hp" || keeps_max_hp)),
                        // An empty column is left open, for when it is filled.
                        true => Some(self.guess(subject, title.text(), cells, &taken))
                            .filter(|it| it != SKIP || !cells.is_empty()),
                    });
                }
                taken.extend(meaning.clone());
                given.extend(meaning.clone().map(|it| (&titles[index], it)));
            }
        }
        meanings
    }

    /// Picks the columns of ids and of names.
    fn propose_keys(&self, subject: Subject, grid: &Grid, meanings: &mut [Option<String>]) {
        let has = |meaning: &str| meanings.iter().flatten().any(|it| it == meaning);
        let (has_id, has_name) = (has(ID), has(NAME));
        if subject == Subject::Curves {
            if !has_id && !has_name {
                meanings[0].get_or_insert(ID.into());
            }
            return;
        }
        let open = |fits: &dyn Fn(&str, &[&Input]) -> bool| {
            let mut columns = grid.columns.iter().zip(&*meanings);
            columns.position(|((title, cells), it)| it.is_none() && fits(title.text(), cells))
        };
        let id = open(&|title, _| self.by_title(subject, title).is_some_and(|it| it == ID))
            .or_else(|| open(&|title, _| words::is_id(&bare(title))))
            .filter(|_| !has_id);
        let is_id = |title: &str| id.is_some_and(|id| grid.columns[id].0.text() == title);
        let is_words = |title: &str, cells: &[&Input]| !is_id(title) && !is_numeric(cells);
        let is_unique = |cells: &[&Input]| 4 * distinct(cells) > 3 * grid.rows.len();
        let name = open(&|title, _| folded(title) == NAME)
            .or_else(|| {
                open(&|title, cells| words::is_name(&bare(title)) && is_words(title, cells))
            })
            .or_else(|| {
                let is_free = |title: &str| self.find(subject, title).is_none();
                open(&|title, cells| is_words(title, cells) && is_free(title) && is_unique(cells))
                    .filter(|_| !has_id && id.is_none_or(|id| is_numeric(&grid.columns[id].1)))
            })
            .filter(|_| !has_name);
        if let Some(name) = name {
            meanings[name] = Some(NAME.into());
        }
        let Some(id) = id else { return };
        let ids = &grid.columns[id].1;
        let entries = self.project.root().field(subject.section()).and_then(Node::entries);
        let known = Spellings::of(entries.into_iter().flat_map(|entries| entries.keys()));
        let is_ours = ids.iter().any(|cell| !matches!(known.find(cell), Ok(None)));
        let names = meanings.iter().position(|it| it.as_deref() == Some(NAME));
        // A sheet's own numbering says less than names do, unless those repeat.
        let names_serve = names.map(|it| &grid.columns[it].1).is_some_and(|names| {
            names.len() >= ids.len()
                && distinct(names) == names.len()
                && (is_numeric(ids) || self.matches(subject, names) > 0)
        });
        meanings[id] = Some(if is_ours || !names_serve { ID } else { SKIP }.into());
    }

    /// The meaning of a column that isn't known by its title. No other column has one of `taken`.
    fn guess(
        &self,
        subject: Subject,
        title: &str,
        cells: &[&Input],
        taken: &HashSet<String>,
    ) -> String {
        let word = bare(title);
        let has_digits = cells.iter().any(|cell| cell.text().contains(char::is_numeric));
        let synonyms = words::synonyms(&word).flat_map(|it| match it {
            // Most games have one figure for both, which is called HP.
            "max_hp" if !self.has_max_hp() => vec!["hp", it],
            _ => vec![it],
        });
        let own = Some(&*word).filter(|it| *it != "max_hp");
        let ours = own.into_iter().chain(synonyms.map(|it| -> &str { it }));
        let ours = ours.chain(words::kin(&word).map(|it| -> &str { it }));
        let mut ours = ours.filter_map(|it| self.known(subject, it));
        let fits = |column: &Column| {
            let is_formula = matches!(column.meaning, Meaning::Field(_, Shape::Formula));
            let lacks_stat = column.name.starts_with("cost.") && !self.is_stat("mp");
            !taken.contains(&column.name)
                && !lacks_stat
                && (!is_formula || has_digits || cells.is_empty())
        };
        if let Some(column) = ours.find(fits) {
            return column.name;
        }
        let is_derived = self.values.resolver().symbols().kind(&word) == Some(Kind::Derived);
        if title.starts_with('#') || words::is_id(&word) || is_derived {
            return SKIP.into();
        }
        if is_numeric(cells) {
            let usual = words::synonyms(&word).next().filter(|_| subject == Subject::Actors);
            let usual = usual.filter(|it| ["attack", "defense", "speed", "damage"].contains(it));
            let names = usual.into_iter().chain([&*word, title]);
            let mut names = names.filter_map(|it| self.as_new(subject, it));
            return names.find(|it| !taken.contains(it)).unwrap_or(SKIP.into());
        }
        let is_label = |cell: &&Input| cell.text().split([',', ';', '/']).all(|it| it.len() <= 24);
        let is_flags = cells.iter().all(|cell| flag(cell.text()).is_some());
        let is_field = self.find(subject, title).is_some() && word != TAGS;
        let is_category = words::is_category(&word)
            || is_flags
            || (2..=cells.len() / 2).contains(&distinct(cells));
        let can_tag = matches!(subject, Subject::Actors | Subject::Moves) && !is_field;
        let is_tags = can_tag && is_category && !cells.is_empty() && cells.iter().all(is_label);
        if is_tags && !has_digits { TAGS } else { SKIP }.into()
    }

    fn has_max_hp(&self) -> bool {
        self.project.model().actors.values().any(|actor| actor.stats.contains_key("max_hp"))
    }

    fn is_stat(&self, id: &str) -> bool {
        self.values.resolver().symbols().kind(id) == Some(Kind::Stat)
    }

    /// The meaning that makes a stat, a move's value or a curve of a column, with an id that is free.
    pub fn as_new(&self, subject: Subject, title: &str) -> Option<String> {
        let id = Some(id_for(&folded(title))).filter(|id| !id.is_empty())?;
        let is_taken = self.values.resolver().symbols().is_taken(&id) && !self.is_stat(&id);
        let model = self.project.model();
        let title = match subject {
            Subject::Actors if is_taken || id == SKIP => format!("{STAT}{id}_stat"),
            Subject::Actors => format!("{STAT}{id}"),
            Subject::Moves if model.moves.contains_key(&id) || model.tags.contains_key(&id) => {
                format!("values.{id}_value")
            }
            Subject::Moves => format!("values.{id}"),
            _ => format!("{CURVE}{id}"),
        };
        self.known(subject, &title).map(|column| column.name)
    }

    pub fn offers(&self, subject: Subject) -> Vec<String> {
        let mut names = Vec::from_iter(self.columns[&subject].importable().map(str::to_owned));
        names.retain(|name| !name.ends_with(FORMULA) && name != NAME);
        names.sort();
        names
    }

    /// What the import does with a column of that meaning.
    pub fn role(&self, subject: Subject, meaning: &str, has_id: bool) -> Result<Role, String> {
        let is_entry = matches!(subject, Subject::Actors | Subject::Moves);
        let prefix = match (meaning, subject) {
            (ID, _) => return Ok(Role::Id),
            (NAME, _) if !has_id => return Ok(Role::Name),
            (SKIP, _) => return Ok(Role::Skip),
            (NAME, _) if !is_entry => return Ok(Role::Skip),
            (TAGS, _) if is_entry => return Ok(Role::Tags),
            (_, Subject::Actors) => STAT,
            (_, Subject::Moves) => "values.",
            _ => CURVE,
        };
        let column = self.find(subject, meaning);
        match column.or_else(|| self.find(subject, &format!("{prefix}{meaning}"))) {
            Some(column) if !matches!(column.meaning, Meaning::Shown) => Ok(Role::Value(column)),
            _ => Err(format!(
                "`{meaning}` is nothing of {} that can be imported; give `id`, `name`, a field, a \
                 stat, `tags` or `skip`",
                subject.table()
            )),
        }
    }
}

/// The index of the column that says which entry a row is.
fn key_of(meanings: &[Option<String>]) -> Option<usize> {
    let position = |key| meanings.iter().position(|it| it.as_deref() == Some(key));
    position(ID).or_else(|| position(NAME))
}
