//! Writes a program's routines, and resolves its jumps.

use super::{Address, Instruction, Op, Program, Routine};
use crate::battle::Rules;
use crate::battle::rules::SiteId;

/// A place to jump to, which may be yet to be written.
#[derive(Clone, Copy)]
pub(super) struct Mark(u32);

pub(super) struct Writer<'r> {
    pub rules: &'r Rules,
    /// For each of the brains' rules, whether it gets a routine and is called.
    pub is_called: Vec<bool>,
    /// Until the end, an instruction's `to` holds its mark.
    instructions: Vec<Instruction>,
    marks: Vec<Address>,
}

pub(super) fn write(rules: &Rules) -> Program {
    // The first mark is for instructions that don't jump.
    let (instructions, marks) = (Vec::new(), vec![0]);
    let mut writer = Writer { rules, is_called: Vec::new(), instructions, marks };
    let hit = writer.here();
    writer.damage_rule();
    let brain_rules = writer.brains();
    let moves = rules.moves.0.iter().map(|rule| writer.routine(|it| it.play_move(rule))).collect();
    let steps = writer.routine(Writer::damage_steps);
    let hooks = rules.hooks.each_ref().map(|hooks| {
        [(&hooks.own, hooks.are_unusual), (&hooks.watching, true)]
            .map(|(list, are_unusual)| writer.routine(|it| it.hooks(list, are_unusual)))
    });
    let pulses =
        rules.pulses.iter().map(|pulse| writer.routine(|it| it.hook(&pulse.hook))).collect();
    let delays = rules.delays.iter().map(|delay| writer.routine(|it| it.effects(&delay.then)));
    let delays = delays.collect();
    Program {
        instructions: writer.resolved(),
        brain_rules,
        moves,
        gates: rules.moves.0.iter().map(|rule| rules.cell_gates(rule)).collect(),
        hooks,
        pulses,
        delays,
        hit,
        steps,
    }
}

impl Writer<'_> {
    pub fn here(&self) -> Address {
        self.instructions.len() as Address
    }

    /// `body` writes the instructions, and gives their work.
    pub fn routine(&mut self, body: impl FnOnce(&mut Self) -> u32) -> Routine {
        let (start, work) = (self.here(), body(self));
        self.add(Op::Return, self.rules.turns.site);
        Routine { start, work }
    }

    /// Writes a routine in the middle of another, which jumps over it.
    pub fn inner_routine(&mut self, body: impl FnOnce(&mut Self) -> u32) -> Routine {
        let after = self.mark();
        self.jump(after);
        let routine = self.routine(body);
        self.place(after);
        routine
    }

    pub fn mark(&mut self) -> Mark {
        self.marks.push(0);
        Mark(self.marks.len() as u32 - 1)
    }

    /// Jumps to `mark` come to the next instruction.
    pub fn place(&mut self, mark: Mark) {
        self.marks[mark.0 as usize] = self.here();
    }

    pub fn add(&mut self, op: Op, site: SiteId) {
        self.add_jumping(op, site, Mark(0));
    }

    pub fn add_jumping(&mut self, op: Op, site: SiteId, to: Mark) {
        self.instructions.push(Instruction { op, to: to.0, site });
    }

    /// Fills in an instruction that had to wait for those after it.
    pub fn replace(&mut self, position: Address, op: Op) {
        self.instructions[position as usize].op = op;
    }

    pub fn jump(&mut self, to: Mark) {
        self.add_jumping(Op::Jump, self.rules.turns.site, to);
    }

    /// Writes the jumps that an instruction chooses among, and gives their marks.
    pub fn jump_table(&mut self, length: usize) -> Vec<Mark> {
        let marks: Vec<Mark> = (0..length).map(|_| self.mark()).collect();
        marks.iter().for_each(|&mark| self.jump(mark));
        marks
    }

    /// Plain jumps all go forward, so going backward shortens each chain of them to one.
    fn resolved(self) -> Vec<Instruction> {
        let Self { mut instructions, marks, .. } = self;
        instructions.iter_mut().for_each(|it| it.to = marks[it.to as usize]);
        for position in (0..instructions.len()).rev() {
            let target = &instructions[instructions[position].to as usize];
            if let Op::Jump = target.op {
                instructions[position].to = target.to;
            }
        }
        instructions
    }
}
