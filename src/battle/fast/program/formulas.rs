//! Lays out conditions as jumps, and the common formulas as instructions of their own.

use super::writer::{Mark, Writer};
use super::{Op, Span};
use crate::battle::fast::code::{Bounded, Cell};
use crate::battle::rules::{Amount, Base, Condition, Int, SiteId, Store};

impl Writer<'_> {
    /// Jumps to `otherwise` unless the condition holds.
    pub fn need(&mut self, condition: &Condition, otherwise: Mark) {
        condition.iter().for_each(|it| self.test(&it.value, true, it.site, otherwise));
    }

    /// Jumps to `otherwise` unless the formula's truth is `wanted`.
    fn test(&mut self, code: &Int, wanted: bool, site: SiteId, otherwise: Mark) {
        let op = match code {
            Int::Const(value) if (*value != 0) == wanted => return,
            Int::Const(_) => Op::Jump,
            Int::Not(inner) => return self.test(inner, !wanted, site, otherwise),
            Int::All(parts) | Int::Any(parts) if matches!(code, Int::All(_)) == wanted => {
                return parts.iter().for_each(|part| self.test(part, wanted, site, otherwise));
            }
            Int::All(parts) | Int::Any(parts) if let [others @ .., last] = &**parts => {
                let settled = self.mark();
                others.iter().for_each(|part| self.test(part, !wanted, site, settled));
                self.test(last, wanted, site, otherwise);
                return self.place(settled);
            }
            Int::Share(share) => {
                let mut share = share.clone();
                share.accepts = share.accepts.map(|accepts| accepts == wanted);
                Op::NeedShare(share)
            }
            Int::Flip(hits, total) => Op::NeedFlip(wanted, *hits, *total),
            Int::MoveHas(tag) => Op::NeedTag(wanted, *tag),
            _ => range_test(code, wanted)
                .unwrap_or_else(|| Op::NeedFormula(wanted, Box::new(code.clone()))),
        };
        self.add_jumping(op, site, otherwise);
    }

    pub fn store(&mut self, store: &Store) {
        let (offset, site) = (store.local.offset, store.code.site);
        let is_one_cell = store.local.scale.is_some();
        let op = match &store.code.value {
            Amount::Scaled(code, _) if is_one_cell => match code {
                Int::Const(value) => Op::SetLocal(offset, *value),
                Int::Clamped(sum) => Op::Sum(offset, sum.clone()),
                Int::Linear(constant, terms) => {
                    let (constant, terms, low, high) =
                        (*constant, terms.clone(), i64::MIN, i64::MAX);
                    Op::Sum(offset, Box::new(Bounded { constant, terms, low, high }))
                }
                Int::All(_) | Int::Any(_) | Int::Not(_) | Int::Flip(..) => {
                    let [no, done] = [self.mark(), self.mark()];
                    self.test(code, true, site, no);
                    self.add_jumping(Op::SetLocal(offset, 1), site, done);
                    self.place(no);
                    self.add_jumping(Op::SetLocal(offset, 0), site, done);
                    return self.place(done);
                }
                _ => Op::Store(Box::new(store.clone())),
            },
            _ => Op::Store(Box::new(store.clone())),
        };
        let next = self.mark();
        self.add_jumping(op, site, next);
        self.place(next);
    }
}

/// The instruction for a test of one number against a range, if this is one.
fn range_test(code: &Int, wanted: bool) -> Option<Op> {
    let (read, span) = match code {
        Int::CellWithin(cell, low, high) => (&Int::Load(*cell), Span::new(*low, *high)?),
        Int::Within(read, low, high) => (&**read, Span::new(*low, *high)?),
        read => (read, Span::ZERO.if_wanted(false)),
    };
    let span = span.if_wanted(wanted);
    match read {
        Int::Load(cell) => Some(Op::NeedCell(cell.base, cell.offset, span)),
        Int::LoadOf(Cell { base: Base::Globals, offset: named }, offset) => {
            Some(Op::NeedNamed([*named, *offset], Box::new(span)))
        }
        Int::RoundNumber => Some(Op::NeedRound(span)),
        _ => None,
    }
}
