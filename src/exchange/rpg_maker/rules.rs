//! The rules that all battlers share: stats, the damage rule, turns and reactions.

use super::ron::{formulas, hook, joined, list, map, only_if, quoted, record};
use super::traits::PARAMS;
use super::translation::Translation;

const HP_CAP_OF_HEROES: u32 = 9_999;
const HP_CAP_OF_ENEMIES: u32 = 999_999;

impl Translation<'_> {
    /// Declares what every game has, ahead of what its traits add.
    pub fn declare_stats(&mut self) {
        let (floor, cap) = if self.game.is_mz() { (0, "") } else { (1, ", max: 999") };
        for param in &PARAMS[2..] {
            self.add("stats", param, format!("(limit: (min: {floor}{cap}))"));
        }
        let cap = only_if(!self.game.is_mz(), ", max: 9999");
        self.add("stats", "max_mp", format!("(limit: (min: 0{cap}))"));
        self.add("stats", "mp", r#"(limit: (min: 0, max: "max_mp"))"#);
        if self.has_tp {
            self.add("stats", "tp", "(limit: (min: 0, max: 100))");
        }
        for rate in ["hit", "eva", "cri"] {
            self.declare(rate, "(decimals: 4)");
        }
        let elements =
            Vec::from_iter(self.game.system.elements.numbers().map(|it| quoted(&self.element(it))));
        if !elements.is_empty() {
            self.add("kinds", "element", list(elements));
            self.add("stats", "element_rate", r#"(for_each: "element", default: 1, decimals: 4)"#);
            self.add("stats", "attack_element", r#"(for_each: "element")"#);
            self.add("move_values", "element", r#"(holds: "element")"#);
        }
        self.add("move_values", "success", r#"(default: "100%")"#);
        self.add("move_values", "variance", r#"(default: "20%")"#);
        self.add("move_values", "speed", "()");
        for tag in ["physical_hit", "magical_hit", "can_crit", "healing", "weapon_element"] {
            self.add("tags", tag, "()");
        }
        self.declare("restricted", r#"(description: "Above 0 while a state limits its actions")"#);
        self.declare("immobile", r#"(description: "Above 0 while a state keeps it from moving")"#);
        self.add("derived", "can_move", quoted("not immobile"));
    }

    /// `if(condition, owner.stat, otherwise)`, or `otherwise` if no trait changes the stat.
    fn stat_if(&self, condition: &str, stat: &str, otherwise: &str) -> String {
        match self.changed.contains(stat) {
            true => format!("if({condition}, target.{stat}, {otherwise})"),
            false => otherwise.into(),
        }
    }

    pub fn damage_rule(&mut self) {
        let evasion =
            self.stat_if("move.physical_hit", "eva", &self.stat_if("move.magical_hit", "mev", "0"));
        let misses = format!(
            "not chance(move.success * if(move.physical_hit, hit, 1)) or chance({evasion})"
        );
        let resisted = only_if(self.changed.contains("cev"), " * (1 - target.cev)");
        let by_kind =
            self.stat_if("move.physical_hit", "pdr", &self.stat_if("move.magical_hit", "mdr", "1"));
        let effectiveness = self.effectiveness();
        let factors = [
            "max(0, base)".into(),
            only_if(!effectiveness.is_empty(), "effectiveness"),
            by_kind,
            self.stat_if("move.healing", "rec", "1"),
            "if(critical, 3, 1)".into(),
        ];
        let guards = self.changed.contains("guarding");
        let last = if guards { "guarded" } else { "varied" };
        let halved = format!(
            "varied / if(target.guarding and target.can_move and not move.healing, 2{}, 1)",
            self.times("target.", "grd")
        );
        let steps = [
            ("misses", misses),
            ("critical", format!("move.can_crit and chance(cri{resisted})")),
            ("effectiveness", effectiveness),
            ("rated", joined(factors.into_iter().filter(|it| it != "1"), " * ")),
            ("spread", "floor(rated * move.variance)".into()),
            ("varied", "rated + dice(2, spread + 1) - spread - 2".into()),
            ("guarded", only_if(guards, halved)),
            ("damage", format!("if(move.healing, ceil({last} - 0.5), {last})")),
        ];
        steps.into_iter().for_each(|(step, formula)| self.add("hit", step, quoted(&formula)));
    }

    /// The target's rate for the move's element, or its highest for the user's attack elements.
    fn effectiveness(&mut self) -> String {
        let mut held =
            Vec::from_iter(self.game.system.elements.numbers().map(|it| self.element(it)));
        // The first is that of bare hands.
        let bare_hands = held.first().cloned();
        held.retain(|it| {
            Some(it) == bare_hands.as_ref()
                || self.changed.contains(&format!("attack_element[{it}]"))
        });
        let rate = |it: &String| format!("if(attack_element[{it}], target.element_rate[{it}], 0)");
        let of_weapon = match &held[..] {
            [] => return String::new(),
            [one] => format!("if(attack_element[{one}], target.element_rate[{one}], 1)"),
            _ => format!(
                "if(max({}), max({}), 1)",
                joined(held.iter().map(|it| format!("attack_element[{it}]")), ", "),
                joined(held.iter().map(rate), ", ")
            ),
        };
        format!("if(move.weapon_element, {of_weapon}, target.element_rate[move.element])")
    }

    /// The rule by which one of a group is picked at random.
    pub fn at_random(&self, group: &str) -> String {
        match self.changed.contains("tgr") {
            true => format!(r#"Weighted({group}, "it.lure")"#),
            false => format!("Evenly({group})"),
        }
    }

    /// Whether the move under way is the user's Attack.
    fn is_attacking(&mut self) -> String {
        let has_many = self.attacks.len() > 1;
        let each = self.attacks.clone().into_iter().filter_map(|number| {
            let own = only_if(has_many, format!(" and attack_skill == {number}"));
            Some(format!("move.{}{own}", self.skill(number)?))
        });
        joined(each, " or ")
    }

    pub fn turns(&mut self) -> String {
        let mut speed = "agi + between(0, floor(4 + agi / 4)) + move.speed".to_owned();
        if self.changed.contains("attack_speed") {
            speed += &format!(" + if({}, attack_speed, 0)", self.is_attacking());
        }
        let extras = self.extra_actions.iter().filter(|it| self.changed.contains(*it));
        let actions = joined(extras.map(|it| format!("chance({it})")), " + ");
        // Those who can't move go first, so that their states end before anyone acts.
        record([
            ("order", format!(r#"Speed("if(can_move, {speed}, 1e9)")"#)),
            ("actions", only_if(!actions.is_empty(), quoted(&format!("1 + {actions}")))),
            ("choose", "RoundStart".into()),
        ])
    }

    /// The templates that heroes and enemies are like, and the brains that they share.
    pub fn templates(&mut self) {
        self.add(
            "derived",
            "lure",
            only_if(
                self.changed.contains("tgr"),
                quoted("if(any(allies, it.tgr > 0), tgr, position == 1)"),
            ),
        );
        let (mut rule, mut highest) = (String::new(), Vec::new());
        for number in self.attacks.clone() {
            let own = format!("Use({:?})", self.skill(number).unwrap_or_default());
            if number == 1 {
                rule = own;
            } else {
                rule = format!(r#"If("attack_skill == {number}", {own}, {rule})"#);
                highest.push(format!("if({}, {number}, 1)", self.attacks_with(number)));
            }
        }
        self.add("brains", "attack", rule);
        self.add(
            "derived",
            "attack_skill",
            only_if(!highest.is_empty(), quoted(&format!("max(1, {})", highest.join(", ")))),
        );
        self.add(
            "constants",
            "full",
            r#"(value: 1000000, description: "As a start for MP, which stops at max_mp")"#,
        );
        let stats = [("mp", "full".into()), ("tp", only_if(self.has_tp, "between(0, 24)"))];
        let battler = record([
            ("description", quoted("What heroes and enemies have in common.")),
            ("template", "true".into()),
            ("stats", formulas(stats)),
            ("target", self.at_random("Foes")),
            ("hooks", list(self.reactions().into_iter().chain(self.regeneration()))),
        ]);
        self.add("actors", "battler", battler);
        let limit =
            |cap| format!("(min: 1{})", only_if(!self.game.is_mz(), format!(", max: {cap}")));
        let [of_heroes, of_enemies] = [HP_CAP_OF_HEROES, HP_CAP_OF_ENEMIES].map(limit);
        let is_capped = self.changed.contains("max_hp");
        self.add("stats", "max_hp", only_if(is_capped, format!("(limit: {of_enemies})")));
        let hero = record([
            ("template", "true".into()),
            ("like", quoted("battler")),
            ("limits", map([("max_hp", only_if(is_capped && !self.game.is_mz(), of_heroes))])),
            ("target", "First(Foes)".into()),
        ]);
        self.add("actors", "hero", hero);
    }

    /// A counterattack, a reflection and a substitute, in the order in which they get their chance.
    fn reactions(&mut self) -> Vec<String> {
        let mut hooks = Vec::new();
        let counters = self.changed.contains("cnt");
        let is_first_blow = only_if(counters, " and not move.counter");
        if counters {
            let mut strikes = String::new();
            for number in self.attacks.clone() {
                let own = format!("Use({:?}, Current)", self.counterattack(number));
                strikes = match number {
                    1 => own,
                    _ => format!(r#"If("attack_skill == {number}", [{own}], [{strikes}])"#),
                };
            }
            let when = format!(
                "cnt > 0 and move.physical_hit{is_first_blow} and can_move and chance(cnt)"
            );
            hooks.push(hook("BeforeHit", &when, format!("Cancel, {strikes}")));
        }
        if self.changed.contains("mrf") {
            self.declare(
                "reflector",
                r#"(description: "1 for whoever gains what a reflected hit drains")"#,
            );
            self.add("tags", "drains", "()");
            self.add(
                "routines",
                "forget_reflector",
                r#"[ForEach(All(Everyone, "it.reflector"), [Set("target.reflector", 0)])]"#,
            );
            let marks = r#"If("move.drains", [Run("forget_reflector"), Set("reflector", 1)])"#;
            let when = format!("mrf > 0 and move.magical_hit{is_first_blow} and chance(mrf)");
            hooks.push(hook("BeforeHit", &when, format!("{marks}, Redirect(Current)")));
        }
        if self.changed.contains("substitute") {
            let when = format!(
                "substitute and can_move and (move.physical_hit or move.magical_hit){is_first_blow} and \
                 it.hp_share < 25% and not any(ahead, it.substitute and it.can_move)"
            );
            hooks.push(format!(
                "(on: BeforeHit, watch: Allies, when: {when:?}, then: [Redirect()])"
            ));
        }
        if self.has_tp {
            let gain =
                format!(r#"Add("tp", "floor(50 * amount / max_hp{})")"#, self.times("", "tcr"));
            hooks.push(hook("AfterHit", "", gain));
        }
        hooks
    }

    fn regeneration(&self) -> Vec<String> {
        let spares = only_if(!self.game.system.opt_slip_death, ", non_lethal: true");
        let each = [
            ("hrg", ">", r#"Heal("floor(max_hp * hrg)")"#.into()),
            ("hrg", "<", format!(r#"Lose(amount: "-floor(max_hp * hrg)"{spares})"#)),
            ("mrg", "!=", r#"Add("mp", "floor(max_mp * mrg)")"#.into()),
            ("trg", "!=", only_if(self.has_tp, r#"Add("tp", "floor(100 * trg)")"#)),
        ];
        let each = each
            .into_iter()
            .filter(|(rate, _, then)| self.changed.contains(*rate) && !then.is_empty());
        each.map(|(rate, sign, then)| hook("RoundEnd", &format!("{rate} {sign} 0"), then)).collect()
    }
}
