//! The Stratos fight with every rule and number compiled in: the speed that the engine aims at,
//! and a check on its results that shares no code with it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const BEETLE: usize = 0;
const BEE: usize = 1;
const MOTH: usize = 2;
const STRATOS: usize = 3;
const DELILAH: usize = 4;
const HEROES: std::ops::Range<usize> = BEETLE..STRATOS;
const ROUND_LIMIT: u32 = 100;

/// Whom the party attacks.
#[derive(Clone, Copy)]
pub enum Plan {
    FocusStratos,
    FocusDelilah,
    Spread,
}

pub const PLANS: [(&str, Plan); 3] = [
    ("focus_delilah", Plan::FocusDelilah),
    ("focus_stratos", Plan::FocusStratos),
    ("spread", Plan::Spread),
];

#[derive(Clone, Copy)]
enum Status {
    AttackUp,
    AttackDown,
    DefenseUp,
    DefenseDown,
    Poison,
    Burn,
    Regen,
    Sleep,
    Freeze,
    Ink,
    Sticky,
    Taunted,
}
use Status::*;

#[derive(Clone, Copy, Default)]
struct Fighter {
    /// The rounds left of each status.
    statuses: [u8; 16],
    hp: i32,
    max_hp: i32,
    defense: i32,
    is_enraged: bool,
    actions_left: i32,
    promised: i32,
    charge: i32,
    is_wound_up: bool,
    uses: i32,
    revives: i32,
    cooldown: i32,
    is_locked: bool,
}

impl Fighter {
    fn new(hp: i32, defense: i32) -> Self {
        Self { hp, max_hp: hp, defense, ..Self::default() }
    }

    fn stands(&self) -> bool {
        self.hp > 0
    }

    fn has(&self, status: Status) -> bool {
        self.statuses[status as usize] > 0
    }

    fn is_stopped(&self) -> bool {
        self.has(Sleep) | self.has(Freeze)
    }

    fn is_below(&self, percent: i32) -> bool {
        self.hp * 100 < self.max_hp * percent
    }

    fn give(&mut self, status: Status, rounds: u8) {
        let left = &mut self.statuses[status as usize];
        *left = if self.hp > 0 { rounds.max(*left) } else { *left };
    }

    fn heal(&mut self, amount: i32) {
        self.hp = self.max_hp.min(self.hp + amount);
    }

    fn clear(&mut self) {
        (self.statuses, self.charge) = ([0; 16], 0);
    }

    fn revive(&mut self, hp: i32) {
        (self.hp, self.actions_left) = (hp, 1);
    }

    fn enrage(&mut self) {
        if !self.is_enraged && self.is_below(50) {
            self.is_enraged = true;
            self.actions_left += 1;
        }
    }

    fn end_round(&mut self) {
        if self.has(Poison) {
            self.hp = 1.max(self.hp - ((self.max_hp + 9) / 10 - 1).clamp(1, 3));
        }
        if self.has(Burn) {
            self.hp = 1.max(self.hp - ((self.max_hp * 2 + 14) / 15 - 1).clamp(2, 3));
        }
        if self.has(Regen) {
            self.heal(2);
        }
        self.statuses = self.statuses.map(|left| left.saturating_sub(1));
    }
}

/// A status that a hit gives, with its rounds if the hit is open, and if it is blocked.
type Rider = Option<(Status, u8, u8)>;

struct Fight {
    all: [Fighter; 5],
    plan: Plan,
    tp: i32,
    potions: i32,
    revive_items: i32,
    round: u32,
    generator: Xoshiro256PlusPlus,
}

/// The party's wins, and the rounds of all battles together.
pub fn play(plan: Plan, battles: u64) -> (u64, u64) {
    (0..battles).fold((0, 0), |(wins, rounds), number| {
        let mut fight = Fight::new(plan, number.wrapping_mul(0x2545_f491_4f6c_dd1d));
        let is_won = fight.play();
        (wins + u64::from(is_won), rounds + u64::from(fight.round))
    })
}

impl Fight {
    fn new(plan: Plan, seed: u64) -> Self {
        let all =
            [(30, 2), (26, 1), (26, 1), (75, 1), (60, 0)].map(|(hp, def)| Fighter::new(hp, def));
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { all, plan, tp: 24, potions: 4, revive_items: 2, round: 0, generator }
    }

    fn play(&mut self) -> bool {
        while self.round < ROUND_LIMIT {
            self.round += 1;
            for fighter in self.all.iter_mut().filter(|it| it.stands()) {
                fighter.actions_left = 1 + i32::from(fighter.is_enraged) + fighter.promised;
                fighter.promised = 0;
            }
            while let Some(actor) = self.all.iter().position(|it| it.actions_left != 0) {
                if self.all[actor].is_stopped() {
                    self.all[actor].actions_left = 0;
                    continue;
                }
                match actor {
                    STRATOS => self.stratos(),
                    DELILAH => self.delilah(),
                    hero => self.hero(hero),
                }
                self.all[actor].actions_left -= 1;
                let [a, b, c, d, e] = self.all.each_ref().map(|it| it.hp);
                if d | e == 0 || a | b | c == 0 {
                    return d | e == 0;
                }
            }
            self.all.iter_mut().filter(|it| it.stands()).for_each(Fighter::end_round);
        }
        false
    }

    #[inline(always)]
    fn below(&mut self, total: u32) -> u32 {
        ((u128::from(self.generator.next_u64()) * u128::from(total)) >> 64) as u32
    }

    /// Gives the HP lost.
    #[inline(always)]
    fn hit(&mut self, user: usize, target: usize, base: i32, rider: Rider) -> i32 {
        if !self.all[target].stands() {
            return 0;
        }
        let is_blocked = target < STRATOS && !self.all[target].is_stopped() && self.below(2) == 1;
        let user = &self.all[user];
        let power =
            base + user.charge + i32::from(user.has(AttackUp)) - i32::from(user.has(AttackDown));
        let target = &mut self.all[target];
        let guard =
            target.defense + i32::from(target.has(DefenseUp)) - i32::from(target.has(DefenseDown));
        let damage = power - guard.max(0) + i32::from(target.has(Freeze)) - i32::from(is_blocked);
        let lost = damage.max(0).min(target.hp);
        target.hp -= lost;
        (target.statuses[Freeze as usize], target.statuses[Sleep as usize]) = (0, 0);
        if !target.stands() {
            target.clear();
            (target.actions_left, target.promised, target.is_wound_up) = (0, 0, false);
        } else if let Some((status, open, blocked)) = rider {
            target.give(status, if is_blocked { blocked } else { open });
        }
        lost
    }

    /// With no hero standing, it gives one who has fallen, and whom a hit leaves alone.
    #[inline(always)]
    fn victim(&mut self, boss: usize) -> usize {
        let [beetle, bee, moth] = [BEETLE, BEE, MOTH].map(|it| u32::from(self.all[it].stands()));
        let total = 3 * beetle + bee + moth;
        if total == 0 || self.all[boss].has(Taunted) && beetle == 1 {
            return BEETLE;
        }
        let point = self.below(total);
        usize::from(point >= 3 * beetle) + usize::from(point >= 3 * beetle + bee)
    }

    fn gives_first_aid(&mut self) -> bool {
        let mut weakest: Option<usize> = None;
        for hero in HEROES {
            let fighter = &self.all[hero];
            if !fighter.stands() && self.revive_items > 0 {
                self.revive_items -= 1;
                self.all[hero].revive(10);
                return true;
            }
            if fighter.stands()
                && fighter.is_below(35)
                && weakest.is_none_or(|it| fighter.hp < self.all[it].hp)
            {
                weakest = Some(hero);
            }
        }
        let Some(weakest) = weakest.filter(|_| self.potions > 0) else { return false };
        self.potions -= 1;
        self.all[weakest].heal(14);
        true
    }

    fn hero(&mut self, hero: usize) {
        if !self.all[hero].has(Sticky) && self.gives_first_aid() {
            return;
        }
        let (is_inked, [.., stratos, delilah]) = (self.all[hero].has(Ink), &self.all);
        if hero == BEETLE && !is_inked && self.tp >= 2 && !delilah.stands() {
            self.tp -= 2;
            return self.all[STRATOS].give(Taunted, 1);
        }
        let is_at_stratos = match self.plan {
            Plan::FocusStratos => stratos.stands(),
            Plan::FocusDelilah => !delilah.stands(),
            Plan::Spread => stratos.hp >= delilah.hp,
        };
        let target = if is_at_stratos { STRATOS } else { DELILAH };
        let (skills, options) = if hero == MOTH { (2, 5) } else { (1, 3) };
        let roll = self.below(options);
        if roll >= skills || is_inked || self.tp < 3 {
            self.hit(hero, target, 6, None);
            return;
        }
        self.tp -= 3;
        match (hero, roll) {
            (BEETLE, _) => _ = self.hit(hero, target, 9, None),
            (BEE, _) => _ = self.hit(hero, target, 6, Some((Poison, 3, 0))),
            (_, 0) => {
                let rounds = if self.below(10) < 3 { 2 } else { 0 };
                self.hit(hero, target, 6, Some((Freeze, rounds, 0)));
            }
            _ => self.all[HEROES].iter_mut().for_each(|it| it.give(AttackUp, 3)),
        }
    }

    fn feast(&mut self) {
        for boss in &mut self.all[STRATOS..] {
            boss.heal(15);
            boss.clear();
        }
    }

    fn stratos_supports(&mut self) -> bool {
        let [.., me, delilah] = &self.all;
        if me.is_locked || me.charge > 0 || me.uses >= 5 || self.round < 3 || me.cooldown > 0 {
            return false;
        }
        if delilah.stands() {
            let feasts = me.is_below(25) && delilah.is_below(25) && self.below(100) < 35;
            if feasts {
                self.feast();
                self.all[DELILAH].is_locked = true;
            }
            return feasts;
        }
        let (is_free, is_low, tenths) =
            (!me.has(Taunted), me.is_below(30), if me.revives >= 3 { 2 } else { 7 });
        let revives = (is_free || is_low && self.below(10) < 4) && self.below(10) < tenths;
        if revives {
            self.all[STRATOS].revives += 1;
            self.all[DELILAH].revive(7);
        }
        revives
    }

    fn stratos(&mut self) {
        self.all[STRATOS].enrage();
        let has_supported = self.stratos_supports();
        let me = &mut self.all[STRATOS];
        if has_supported {
            (me.uses, me.cooldown) = (me.uses + 1, 2);
            return;
        }
        (me.cooldown, me.is_locked) = (me.cooldown - 1, false);
        if me.is_wound_up {
            for hero in HEROES {
                self.hit(STRATOS, hero, 5, Some((DefenseDown, 3, 2)));
            }
            (self.all[STRATOS].charge, self.all[STRATOS].is_wound_up) = (0, false);
            return;
        }
        let roll = self.below(10);
        let me = &mut self.all[STRATOS];
        if roll == 7 && me.max_hp * 15 < me.hp * 100 && me.is_below(75) && me.actions_left == 1 {
            (me.charge, me.is_wound_up) = (2, true);
            return;
        }
        let target = self.victim(STRATOS);
        match roll {
            0..3 => _ = self.hit(STRATOS, target, 7, Some((DefenseDown, 3, 2))),
            3 => (0..3).for_each(|_| _ = self.hit(STRATOS, target, 3, None)),
            4..8 => _ = self.hit(STRATOS, target, 6, None),
            _ => _ = self.hit(STRATOS, target, 7, Some((AttackDown, 3, 2))),
        }
    }

    /// Her cooldown after a move that supports, if she makes one.
    fn delilah_supports(&mut self) -> Option<i32> {
        if !self.all[STRATOS].stands() {
            return (self.below(10) < 7).then(|| {
                self.all[STRATOS].revive(7);
                self.all[STRATOS].is_locked = true;
                2
            });
        }
        if self.all[STRATOS..].iter().all(|it| it.is_below(30)) && self.below(100) < 35 {
            self.feast();
            return Some(2);
        }
        let roll = self.below(48);
        let is_party_boosted = self.all[HEROES].iter().any(|it| it.has(AttackUp));
        let stratos = &mut self.all[STRATOS];
        match roll {
            0..4 if stratos.is_below(75) => {
                stratos.heal(6);
                stratos.clear();
                stratos.give(Regen, 3);
                return Some(2);
            }
            4..7 if !stratos.has(AttackUp) && !stratos.has(DefenseUp) => {
                stratos.give(AttackUp, 3);
                stratos.give(DefenseUp, 3);
            }
            7..12 if stratos.is_stopped() || stratos.has(Poison) || stratos.has(Burn) => {
                stratos.clear()
            }
            12..15 if !stratos.is_enraged => stratos.promised += 1,
            15..18 if is_party_boosted => {
                self.all.iter_mut().for_each(Fighter::clear);
                return Some(self.all[DELILAH].cooldown - 1);
            }
            _ => return None,
        }
        Some(1)
    }

    fn bazooka(&mut self) {
        for _ in 0..3 + self.below(2) {
            let (hits, base, rider) = match self.below(15) {
                0..2 => (1, 5, None),
                2..6 => (3, 3, Some((Ink, 3, 0))),
                6..9 => (3, 3, Some((Sticky, 3, 0))),
                9..11 => (1, 4, Some((Freeze, 2, 0))),
                11..13 => (1, 4, Some((Poison, 2, 0))),
                _ => (1, 5, Some((Burn, 2, 0))),
            };
            for _ in 0..hits {
                let target = self.victim(DELILAH);
                self.hit(DELILAH, target, base, rider);
            }
        }
    }

    fn delilah(&mut self) {
        let me = &mut self.all[DELILAH];
        me.enrage();
        let has_items = me.uses < 10 && self.round >= 2;
        let may_support = has_items && !me.is_locked && me.cooldown <= 0;
        me.is_locked = false;
        if may_support && let Some(cooldown) = self.delilah_supports() {
            let me = &mut self.all[DELILAH];
            (me.uses, me.cooldown) = (me.uses + 1, cooldown);
            return;
        }
        self.all[DELILAH].cooldown -= 1;
        let roll = self.below(13);
        if roll < 4 || roll == 12 && !has_items {
            return self.bazooka();
        }
        let target = self.victim(DELILAH);
        match roll {
            4..7 => {
                for _ in 0..if self.all[DELILAH].is_below(65) { 4 } else { 2 } {
                    let status = if self.below(2) == 1 { Poison } else { Sleep };
                    self.hit(DELILAH, target, 3, Some((status, 2, 0)));
                }
            }
            7..12 => {
                self.hit(DELILAH, target, 4, None);
                let drained = self.hit(DELILAH, target, 3, None);
                self.all[DELILAH].heal(drained);
            }
            _ => {
                self.hit(DELILAH, target, 6, None);
                self.all[DELILAH].uses += 1;
            }
        }
    }
}
