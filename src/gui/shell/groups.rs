//! How the outline sorts a project's pages into groups.

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::gui::context::ViewContext;
use crate::gui::edit::{Newcomer, Page, page};
use crate::gui::fresh;
use crate::gui::names::entry_name;
use crate::gui::names::section_title;
use crate::gui::widgets::Icon;
use crate::project::{Id, Kind, Project};

/// A longer group starts folded, so that it doesn't bury those under it.
const MOST_UNFOLDED: usize = 32;

pub struct Group {
    pub title: String,
    pub entries: Vec<OutlineEntry>,
    /// The page about its entries as a whole.
    pub section: Option<Page>,
    pub newcomer: Option<Newcomer>,
    pub starts_open: bool,
}

pub struct OutlineEntry {
    /// It is looked up when it is first shown. Naming thousands would slow every edit.
    name: OnceCell<String>,
    pub icon: Icon,
    pub page: Page,
}

impl OutlineEntry {
    pub fn name(&self, project: &Project) -> &str {
        self.name.get_or_init(|| match &self.page {
            Page::Entry(kind, id) => entry_name(project, *kind, id),
            _ => String::new(),
        })
    }
}

pub fn groups(cx: &ViewContext) -> Vec<Group> {
    let sheet = |name: &str, kind| OutlineEntry {
        name: name.to_owned().into(),
        icon: Icon::Number,
        page: Page::Section(kind),
    };
    let rule = |kind| OutlineEntry { icon: Icon::Rules, ..sheet(&section_title(kind), kind) };
    let own =
        |name: &str, page| OutlineEntry { name: name.to_owned().into(), icon: Icon::Rules, page };
    let fixed = |title: &str, entries, starts_open| Group {
        title: title.into(),
        entries,
        section: None,
        newcomer: None,
        starts_open,
    };
    let rules = vec![
        own("Settings", Page::Settings),
        rule(Kind::Step),
        rule(Kind::Stat),
        rule(Kind::Value),
        rule(Kind::Derived),
        own("Progression grid", Page::Progression),
    ];
    let sheets = vec![
        sheet("All actors", Kind::Actor),
        sheet("All moves", Kind::Move),
        sheet("Constants", Kind::Constant),
    ];
    let mut groups = vec![fixed("Game rules", rules, false), fixed("Numbers", sheets, true)];
    groups.extend(cast(cx));
    let whole = |kind| section(cx, kind, fresh::ids(cx.project, &Page::Section(kind).place()));
    groups.extend([Kind::Encounter, Kind::Curve, Kind::Move].map(whole));
    let (behaviour, marks) = (
        [Kind::Table, Kind::Brain, Kind::Routine],
        [Kind::Status, Kind::Family, Kind::Chart, Kind::Tag, Kind::Item, Kind::Set],
    );
    // A chart is between kinds, so it is of no use before there is one.
    let marks = marks.into_iter().filter(|kind| {
        *kind != Kind::Chart || !cx.model.kinds.is_empty() || !cx.model.charts.is_empty()
    });
    let rest = marks.chain(behaviour).chain([Kind::Variant, Kind::Target]);
    groups.extend(rest.map(|kind| Group { starts_open: false, ..whole(kind) }));
    groups
}

fn section<'a>(cx: &ViewContext, kind: Kind, ids: impl IntoIterator<Item = &'a Id>) -> Group {
    let entries: Vec<_> = (ids.into_iter())
        .map(|id| OutlineEntry {
            name: OnceCell::new(),
            icon: page::icon(kind),
            page: Page::Entry(kind, id.clone()),
        })
        .collect();
    Group {
        title: section_title(kind),
        starts_open: entries.len() <= MOST_UNFOLDED,
        entries,
        section: Some(Page::Section(kind)),
        // The first kind comes from its page, with all that makes it work.
        newcomer: (kind != Kind::Family || !cx.model.kinds.is_empty())
            .then_some(Newcomer::Entry(kind)),
    }
}

/// The actors, by the part that they play. Only the two sides are listed while they are empty.
fn cast(cx: &ViewContext) -> impl Iterator<Item = Group> {
    let enemies = cx.enemies();
    let sides = cx.model.encounters.values().map(|encounter| &encounter.party);
    let party: HashSet<_> = sides
        .flat_map(|side| {
            side.members.iter().chain(side.waves.iter().flat_map(|wave| &wave.members))
        })
        .map(|slot| &slot.actor.id)
        .collect();
    let part_of = move |id: &Id| match &cx.model.actors[id] {
        actor if actor.template => Newcomer::Template,
        _ if enemies.contains(id) => Newcomer::Enemy,
        actor if party.contains(id) || actor.measure.is_some() => Newcomer::PartyMember,
        _ => Newcomer::Entry(Kind::Actor),
    };
    let cast = Vec::from_iter(cx.model.actors.keys().map(|id| (id, part_of(id))));
    let parts = [
        ("Enemies", Newcomer::Enemy, true),
        ("Party", Newcomer::PartyMember, true),
        ("Other actors", Newcomer::Entry(Kind::Actor), false),
        ("Templates", Newcomer::Template, false),
    ];
    parts.into_iter().filter_map(move |(title, part, is_side)| {
        let ids = cast.iter().filter(|(_, own)| *own == part).map(|(id, _)| *id);
        let actors = section(cx, Kind::Actor, ids);
        let is_listed = is_side || !actors.entries.is_empty();
        is_listed.then(|| Group { title: title.into(), newcomer: Some(part), ..actors })
    })
}
