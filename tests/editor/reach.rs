//! Every field and case of the format has a control, and looking at controls changes nothing.

use std::collections::HashSet;

use counterweight::gui::in_menu;
use counterweight::project::{Form, Kind, Place, Project, Shape};
use counterweight::samples;
use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable, by};

use crate::designer::Designer;
use crate::forms::{choose, create};

fn whole_format() -> Shape {
    Project::empty().shape_at(&Place::root()).unwrap()
}

fn capitalised(name: &str) -> String {
    let words = if name == "hp" { "HP".into() } else { name.replace('_', " ") };
    words[..1].to_uppercase() + &words[1..]
}

/// Makes one of everything, by following the shapes. A control's name is the way to it in words.
struct Explorer {
    designer: Designer,
    seen: HashSet<&'static str>,
}

impl Explorer {
    fn labels(&self) -> Vec<String> {
        self.designer
            .window
            .query_all(by())
            .filter_map(|node| node.accesskit_node().label())
            .collect()
    }

    fn adder(&self, name: &str) -> Option<String> {
        let end = format!(" to {name}");
        self.labels().into_iter().find(|label| label.starts_with("Add ") && label.ends_with(&end))
    }

    fn has_control(&self, name: &str) -> bool {
        let (own, adder) = (format!("{name} "), format!(" to {name} "));
        let mut labels = self.labels().into_iter().map(|label| label + " ");
        labels.any(|label| label.starts_with(&own) || label.contains(&adder))
    }

    /// Brings a field out of the menu of the nearest row that holds it.
    fn open(&mut self, way: &[String]) {
        let name =
            |keys: &[String]| format!("{} {}", way[0], keys[1..].join(" ").replace('_', " "));
        if self.has_control(&name(way)) {
            return;
        }
        let labels = self.labels();
        let menus = (1..way.len()).rev().flat_map(|depth| {
            ["More fields of", "More for"]
                .map(|menu| (depth, format!("{menu} {}", name(&way[..depth]).trim())))
        });
        let found = menus.into_iter().find(|(_, menu)| labels.contains(menu));
        let (depth, menu) = found.unwrap_or_else(|| panic!("no menu holds {way:?}"));
        self.designer.activate(&menu);
        let entry: Vec<_> = way[depth..].iter().map(|key| capitalised(key)).collect();
        self.designer.activate(&entry.join(" › "));
        // A record of optional fields starts as no more than its menu. Each is opened from there.
        let is_menu = self.labels().contains(&format!("More for {}", name(way)));
        assert!(is_menu || self.has_control(&name(way)), "{way:?} has no control");
    }

    fn fields(&mut self, way: &[String], form: &Form) {
        // A portrait is chosen as a file, which `replay_stage` covers.
        for field in form.fields.iter().filter(|field| field.name != "portrait") {
            let way = [way, &[field.name.into()]].concat();
            self.open(&way);
            self.explore(&way, (field.shape)());
        }
    }

    fn is_new(&self, shape: Shape) -> bool {
        match shape {
            Shape::Record(form) => !self.seen.contains(form.name),
            Shape::Choice(cases) => !self.seen.contains(cases.name),
            _ => false,
        }
    }

    fn explore(&mut self, way: &[String], shape: Shape) {
        let name = format!("{} {}", way[0], way[1..].join(" ").replace('_', " "));
        let name = name.trim();
        match shape {
            Shape::Record(form) if self.seen.insert(form.name) => self.fields(way, form),
            Shape::Choice(cases) if self.seen.insert(cases.name) => {
                let mut shown = HashSet::new();
                for case in cases.cases {
                    self.designer.activate(name);
                    self.designer.activate(&in_menu(cases, case));
                    let value = self.designer.find(Role::ComboBox, name).value().unwrap();
                    assert!(shown.insert(value), "{name} shows {} as another", case.name);
                    self.fields(way, case);
                }
            }
            Shape::List(member) | Shape::Map(_, member) if self.is_new(member()) => {
                let adder = self.adder(name).unwrap_or_else(|| panic!("{name} can't be added to"));
                let first = member().form(None).and_then(|form| form.fields.first());
                match (shape, member(), first.map(|field| (field.shape)())) {
                    (Shape::List(_), Shape::Choice(cases), _) => {
                        self.designer.activate(&adder);
                        self.designer.activate(&in_menu(cases, &cases.cases[0]));
                    }
                    (Shape::Map(..), ..) | (.., Some(Shape::Name(_))) => {
                        choose(&mut self.designer, &adder, "part")
                    }
                    _ => self.designer.activate(&adder),
                }
                let key = if matches!(shape, Shape::List(_)) { "1" } else { "part" };
                self.explore(&[way, &[key.into()]].concat(), member());
            }
            _ => {}
        }
    }
}

/// The names of all the records and choices that `shape` can hold.
fn gather(shape: Shape, names: &mut HashSet<&'static str>) {
    let forms = match shape {
        Shape::List(member) | Shape::Map(_, member) => return gather(member(), names),
        Shape::Record(form) if names.insert(form.name) => std::slice::from_ref(form),
        Shape::Choice(cases) if names.insert(cases.name) => cases.cases,
        _ => &[],
    };
    forms.iter().flat_map(|form| form.fields).for_each(|field| gather((field.shape)(), names));
}

#[test]
fn every_field_and_case_has_a_control() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty.ron");
    std::fs::write(&path, "(format: 1)").unwrap();
    // Constants, curves, kinds and charts have editors of their own, and their own tests. Only
    // opening a game and sending it back write the origin.
    let seen =
        HashSet::from(["Model", "Constant", "Curve", "CurveShape", "Family", "Chart", "Origin"]);
    let mut explorer = Explorer { designer: Designer::with_file(&path), seen };
    explorer.designer.window.set_size(egui::vec2(1440.0, 1600.0));
    let mut sections: Vec<_> = whole_format().form(None).unwrap().fields.iter().collect();
    // An actor's brain is drawn as a tree, so rules are explored where they stand alone.
    sections.sort_by_key(|section| section.name != "brains");
    for section in sections.into_iter().filter(|it| !["format", "origin"].contains(&it.name)) {
        let designer = &mut explorer.designer;
        let Shape::Map(kind, entry) = (section.shape)() else {
            let is_grid = section.name == "progression";
            if section.name == "miss" {
                designer.click("Damage rule");
                designer.click("Add accuracy");
            } else {
                designer.click(if is_grid { "Progression grid" } else { "Settings" });
            }
            if is_grid {
                designer.click("Add a grid");
                designer.click("Add a reference");
            }
            let way = ["Project".into(), section.name.into()];
            explorer.open(&way);
            explorer.explore(&way, (section.shape)());
            continue;
        };
        let id = format!("my_{}", section.name);
        let page = match kind {
            Kind::Constant | Kind::Curve | Kind::Family | Kind::Chart => continue,
            Kind::Value => Some("Move values"),
            Kind::Stat => Some("Stat rules"),
            Kind::Derived => Some("Derived stats"),
            Kind::Step => Some("Damage rule"),
            _ => None,
        };
        if let Some(page) = page {
            designer.click(page);
            let adder = explorer.adder(&format!("Project {}", section.name.replace('_', " ")));
            choose(&mut explorer.designer, &adder.unwrap(), &id);
        } else {
            create(designer, if kind == Kind::Actor { "enemy" } else { kind.noun() }, &id);
        }
        let owner = match kind {
            Kind::Table | Kind::Brain | Kind::Step | Kind::Derived => {
                format!("{} {id}", capitalised(section.name))
            }
            _ => capitalised(&id),
        };
        assert!(explorer.has_control(&owner), "{owner} has no control");
        explorer.explore(&[owner], entry());
    }
    let mut all = HashSet::new();
    gather(whole_format(), &mut all);
    assert_eq!(all.difference(&explorer.seen).collect::<Vec<_>>(), [&""; 0]);
}

/// Tabs from the strip of tabs to the end of the view under it. Returns how many controls it met.
fn tab_through_view(designer: &mut Designer) -> usize {
    designer.find(Role::Tab, "Edit").focus();
    designer.window.run_steps(2);
    let mut met = HashSet::new();
    loop {
        designer.window.key_press(Key::Tab);
        designer.window.step();
        let focused = designer.window.ctx.memory(|memory| memory.focused());
        let rect =
            focused.and_then(|id| designer.window.ctx.read_response(id)).map(|found| found.rect);
        // The focus has come round to the menu bar, which starts in the window's corner.
        if rect.is_none_or(|rect| rect.left() < OUTLINE_WIDTH) || !met.insert(focused) {
            return met.len();
        }
    }
}

const OUTLINE_WIDTH: f32 = 200.0;

/// The rows of the outline, from its filter down.
fn outline(designer: &Designer) -> impl Iterator<Item = egui_kittest::Node<'_>> {
    designer.window.query_all(by().role(Role::Button)).filter(|node| {
        node.rect().left() < 20.0 && node.rect().width() > OUTLINE_WIDTH / 2.0 + 50.0
    })
}

fn look_at_everything(id: &str) {
    let sample = samples::find(id).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(sample.file_name);
    std::fs::write(&path, sample.text).unwrap();
    let mut designer = Designer::with_file(&path);
    let original = designer.window.state().project().unwrap().clone();

    for tab in designer
        .window
        .query_all(by().role(Role::Tab))
        .filter_map(|tab| tab.accesskit_node().label())
        .collect::<Vec<_>>()
    {
        if designer.window.query(by().role(Role::Tab).label(&tab)).is_some() {
            designer.open_tab(&tab);
            tab_through_view(&mut designer);
        }
    }
    designer.open_tab("Edit");
    designer.click("Game rules");
    let mut controls = 0;
    for page in [
        "Settings",
        "Damage rule",
        "Stat rules",
        "Derived stats",
        "Progression grid",
        "All actors",
        "All moves",
        "Constants",
    ] {
        designer.activate(page);
        controls += tab_through_view(&mut designer);
    }
    // Every entry's path has a dot in it, and a filter unfolds every group.
    designer.enter("Filter the outline", ".");
    let rows = outline(&designer).count();
    let model = original.model();
    assert!(rows > model.actors.len() + model.moves.len() + model.encounters.len());
    for row in 0..rows {
        outline(&designer).nth(row).unwrap().click_accesskit();
        designer.window.run_steps(2);
        controls += tab_through_view(&mut designer);
    }
    designer.wait();
    assert!(controls > 8 * model.moves.len(), "only {controls} controls were met");
    assert_eq!(designer.window.state().project(), Some(&original));
    assert!(designer.find(Role::Button, "Undo the last change").accesskit_node().is_disabled());
}

macro_rules! looking_changes_nothing_in {
    ($($sample:ident),*) => {
        mod looking_changes_nothing_in {
            $(#[test]
            fn $sample() {
                super::look_at_everything(stringify!($sample));
            })*

            #[test]
            fn any_sample() {
                let ids: Vec<_> = counterweight::samples::ALL.iter().map(|sample| sample.id).collect();
                assert_eq!(ids, [$(stringify!($sample)),*]);
            }
        }
    };
}

looking_changes_nothing_in!(stratos, snkrx, overflow, duel, cookbook);
