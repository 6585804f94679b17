//! What designers call things in their own sheets. Each word is folded.

use crate::exchange::import::columns::Subject;
use crate::exchange::import::sheet::{Input, Origin};
use crate::exchange::sheets::names::{folded, id_for};

const LEVEL: &str = "level lv lvl stufe niveau nivel レベル уровень";
const NAME: &str = "name names title nom nombre nome 名前 名称 имя название";
const ID: &str = "id key code no nr num number index";
const CATEGORY: &str = "tags tag type kind class category family race faction element zone area \
    region biome location rank rarity role weakness weaknesses weak weak_to resists resistance traits";

/// Words for one stat or field. A new stat is called by the first.
const SYNONYMS: [&str; 14] = [
    "hp health hit_points hitpoints life lp pv leben vida 体力 здоровье",
    "max_hp maxhp mhp hp_max max_health maxhealth health_max max_life maximum_hp maximum_health",
    "attack atk att attack_power angriff attaque ataque 攻撃 攻撃力 атака",
    "defense def defence verteidigung défense defensa 防御 防御力 защита",
    "speed spd tempo vitesse velocidad 素早さ скорость",
    LEVEL,
    "xp exp experience",
    "mp mana",
    "damage dmg power base_damage schaden dégâts daño урон",
    "cooldown cd",
    "hits hit_count",
    "value amount",
    "description desc notes note comment comments remarks notizen",
    "cost.mp mp_cost mana_cost",
];

/// Stats that stand in for each other, where a project has only one of them.
const KIN: [&str; 3] = ["attack damage", "defense armor armour", "speed agility agi"];

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// A title without its unit and its punctuation: `Max. HP (base)` is `max_hp`.
pub fn bare(title: &str) -> String {
    id_for(&folded(title.split(['(', '[']).find(|it| !it.is_empty()).unwrap_or_default()))
}

/// All the words for what `word` means, if it is a known one.
pub fn synonyms(word: &str) -> impl Iterator<Item = &'static str> + Clone + use<> {
    let word = word.strip_prefix("base_").unwrap_or(word);
    SYNONYMS.into_iter().find(|it| has(it, word)).unwrap_or_default().split_whitespace()
}

pub fn kin(word: &str) -> impl Iterator<Item = &'static str> + use<> {
    let word = synonyms(word).next().unwrap_or(word);
    KIN.into_iter().find(|it| has(it, word)).unwrap_or_default().split_whitespace()
}

/// What a title or a file's name such as `Enemy name` or `skills` says that it lists.
pub fn subject(title: &str) -> Option<Subject> {
    let nouns = [
        (Subject::Moves, "move skill spell ability abilities"),
        (Subject::Constants, "constant setting parameter"),
        (Subject::Actors, "actor enemy enemies monster unit creature character mob foe bestiary"),
    ];
    let names = |list, word: &str| has(list, word) || has(list, word.trim_end_matches('s'));
    let found = nouns.into_iter().find(|(_, list)| title.split('_').any(|it| names(list, it)));
    found.map(|(subject, _)| subject)
}

/// Whether a title is one of `list`, alone or after a noun such as `enemy`.
fn is_of_entry(list: &str, title: &str) -> bool {
    let after_noun = title.split_once('_').filter(|(noun, _)| subject(noun).is_some());
    has(list, after_noun.map_or(title, |(_, rest)| rest))
}

pub fn is_name(title: &str) -> bool {
    is_of_entry(NAME, title) || (!title.contains('_') && subject(title).is_some())
}

pub fn is_id(title: &str) -> bool {
    is_of_entry(ID, title)
}

pub fn is_level(title: &str) -> bool {
    has(LEVEL, title)
}

pub fn is_category(title: &str) -> bool {
    is_of_entry(CATEGORY, title)
}

/// The 3 of `3`, `Level 3` or `Lv.3`.
pub fn level_in(text: &str) -> Option<u32> {
    let (word, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    digits.parse().ok().filter(|_| word.is_empty() || is_level(&bare(word)))
}

/// Whether a cell looks like a number, in anyone's spelling.
pub fn is_number(cell: &Input) -> bool {
    let text = cell.text().trim_start_matches(['-', '−', '+', '=', '#']).trim_end_matches('-');
    let is_part = |c: char| c.is_numeric() || c.is_whitespace() || ".,%'’".contains(c);
    let is_spelt = text.chars().all(is_part) || text.parse::<f64>().is_ok();
    matches!(cell.origin, Origin::Number | Origin::Uncalculated)
        || (cell.origin == Origin::Typed && is_spelt && text.contains(char::is_numeric))
}
