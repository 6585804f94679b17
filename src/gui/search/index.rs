//! Everything in a project that can be found, and how well each matches.

use crate::gui::names::place_name;
use crate::gui::widgets::format;
use crate::project::{Key, Node, Place, Project, Shape};

/// An entry, a value or a description.
pub struct Item {
    pub title: String,
    /// An entry's kind, or else the text at the place.
    pub detail: String,
    pub place: Place,
    pub is_entry: bool,
    /// The title and an entry's id, and then all its text, in the form that queries are in.
    names: Vec<String>,
    text: String,
    path: String,
}

/// Lower case, with the marks between the parts of ids and paths as spaces.
pub fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace(['_', '.', '›'], " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How well a [`plain`] name matches a query. Less is better.
pub fn closeness(name: &str, query: &str) -> Option<u8> {
    let has_words = || query.split(' ').all(|word| name.contains(word));
    [name == query, name.starts_with(query), has_words()]
        .into_iter()
        .zip(0..)
        .find(|it| it.0)
        .map(|it| it.1)
}

impl Item {
    fn new(title: String, id: &str, detail: &str, place: &Place, is_entry: bool) -> Self {
        let detail = detail.split_whitespace().collect::<Vec<_>>().join(" ");
        let (names, text) =
            (vec![plain(&title), plain(id)], plain(&format!("{title} {id} {detail}")));
        Self {
            title,
            detail,
            place: place.clone(),
            is_entry,
            names,
            text,
            path: plain(&place.to_string()),
        }
    }

    /// Entries come before paths, and those before text, unless a whole path was typed.
    pub fn rank(&self, query: &str) -> Option<u8> {
        // Only the whole of a path counts, or `moves` would rank every move as if by its name.
        let by_path = (self.path == query).then_some(0);
        let by_name =
            by_path.or_else(|| self.names.iter().filter_map(|name| closeness(name, query)).min());
        match by_name {
            Some(rank) if self.is_entry || rank == 0 => Some(rank),
            Some(rank) => Some(rank + 2),
            None => closeness(&self.text, query).map(|_| 5),
        }
    }
}

pub fn items(project: &Project) -> Vec<Item> {
    let pages = [
        ("Settings", "name"),
        ("Damage rule", "hit"),
        ("Stat rules", "stats"),
        ("Derived stats", "derived"),
        ("Progression grid", "progression"),
    ];
    let page =
        |(title, field): (&str, _)| Item::new(title.into(), "", "page", &Place::of([field]), true);
    let mut items = Vec::new();
    project.walk(&mut |place, shape, node| {
        if let [section @ Key::Name(_), Key::Name(id)] = place.keys()
            && let Some(Shape::Map(kind, _)) =
                project.shape_at(&Place::root().child(section.clone()))
        {
            let name = format::name(node.field("name").and_then(Node::as_text).unwrap_or(""), id);
            items.push(Item::new(name, id, kind.noun(), place, true));
        }
        if let (Shape::Description | Shape::Name(_) | Shape::StatOf, Some(text)) =
            (shape, node.as_text())
        {
            items.push(Item::new(
                place_name(project, place),
                &place.to_string(),
                text,
                place,
                false,
            ));
        }
    });
    for value in project.values(None).unwrap_or_default() {
        let name = place_name(project, &value.place);
        items.push(Item::new(name, &value.path, &value.text, &value.place, false));
    }
    items.extend(pages.map(page));
    items
}
