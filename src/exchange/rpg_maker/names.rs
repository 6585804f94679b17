//! Makes ids out of a game's names, which may be empty, repeated or in any script.

use std::collections::{HashMap, HashSet};

use crate::formula::{Function, quote_name};
use crate::project::resolve::words::{self, GROUPS, OF_A_HIT, YIELDING_FACTS};

/// The names that the translated rules use themselves.
const OWN: &str = "max_mp mp tp atk def mat mdf agi luk hit eva cri cev mev mrf cnt hrg mrg trg tgr grd \
    rec mcr tcr pdr mdr element element_rate attack_element attack_speed attack_times attack_skill \
    guarding substitute restricted immobile attacks_anyone attacks_allies can_move lure picks reflector \
    interrupted battler hero party_level full misses critical effectiveness rated spread varied guarded \
    damage weight top tier arena hits";
/// Those that `move.…` can be followed by.
const OF_MOVES: &str = "physical_hit magical_hit can_crit healing counter drains weapon_element element \
    variance success speed";

/// What has an id: its section, and what tells it from the others there, such as `Enemies 3`.
pub type Subject = (&'static str, String);

#[derive(Default)]
pub struct Names {
    ids: HashMap<Subject, String>,
    /// By the set of names that they are in.
    taken: HashSet<(&'static str, String)>,
}

/// Formulas see one set of names for most sections, and a tag is also read as `move.<tag>`.
fn sets_of(section: &'static str) -> Vec<&'static str> {
    match section {
        "tags" => vec!["formulas", "moves"],
        "moves" | "encounters" | "tables" | "routines" => vec![section],
        _ => vec!["formulas"],
    }
}

fn is_reserved(set: &str, id: &str) -> bool {
    let is_among = |words: &str| words.split(' ').any(|word| word == id);
    match set {
        "formulas" => {
            is_among(OWN)
                || is_among(OF_MOVES)
                || id == "move"
                || words::is_built_in(id)
                || OF_A_HIT.contains(&id)
                || words::find(&GROUPS, id).is_some()
                || words::find(&YIELDING_FACTS, id).is_some()
                || Function::named(id).is_some()
        }
        "moves" => is_among(OF_MOVES),
        _ => false,
    }
}

impl Names {
    pub fn assign(&mut self, subject: Subject, id: String) {
        self.taken.extend(sets_of(subject.0).into_iter().map(|set| (set, id.clone())));
        self.ids.insert(subject, id);
    }

    /// The subject's id, which the first call makes out of `name`.
    pub fn id(&mut self, subject: Subject, name: &str) -> String {
        if let Some(known) = self.ids.get(&subject) {
            return known.clone();
        }
        let (plain, by_number) = (slug(name), slug(&subject.1));
        let number = by_number.rsplit('_').find(|it| it.parse::<u32>().is_ok()).unwrap_or("2");
        let is_free = |id: &String| {
            let is_free_in =
                |set| !is_reserved(set, id) && !self.taken.contains(&(set, id.clone()));
            !id.is_empty()
                && quote_name(id) == *id
                && sets_of(subject.0).into_iter().all(is_free_in)
        };
        let numbered = Some(format!("{plain}_{number}")).filter(|_| !plain.is_empty());
        let spare = (2..).map(|count| format!("{by_number}_{count}"));
        let mut wanted =
            [plain.clone()].into_iter().chain(numbered).chain([by_number.clone()]).chain(spare);
        let id = wanted.find(is_free).unwrap_or_default();
        self.assign(subject, id.clone());
        id
    }

    /// The number of the subject of this section that has `id`.
    pub fn number_of(&self, section: &str, id: &str) -> Option<(&str, usize)> {
        let ((_, record), _) =
            self.ids.iter().find(|((own, _), it)| *own == section && *it == id)?;
        let (file, number) = record.split_once(' ')?;
        Some((file, number.parse().ok()?))
    }
}

fn slug(name: &str) -> String {
    const LONGEST: usize = 48;
    let name: String =
        name.to_lowercase().chars().filter(|it| !"'’".contains(*it)).take(LONGEST).collect();
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_")
}
