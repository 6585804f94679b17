//! Builds whole-number code, and fuses its common shapes into single operations.

use super::code::{Amount, Bounded, Cell, Fraction, Int, Share};
use crate::battle::rules::Base;

type Terms = (i64, Vec<(Cell, i64)>);

fn terms(code: &Int) -> Option<Terms> {
    match code {
        Int::Const(value) => Some((*value, Vec::new())),
        Int::Load(cell) => Some((0, vec![(*cell, 1)])),
        Int::Linear(constant, terms) => Some((*constant, terms.to_vec())),
        _ => None,
    }
}

fn linear((constant, terms): Terms) -> Int {
    match (constant, terms.as_slice()) {
        (_, []) => Int::Const(constant),
        (0, [(cell, 1)]) => Int::Load(*cell),
        _ => Int::Linear(constant, terms.into()),
    }
}

/// A constant and multiples of formulas that add up to `code`.
fn parts(code: Int) -> (i64, Vec<(Int, i64)>) {
    match (terms(&code), code) {
        (Some((constant, terms)), _) if terms.len() < 2 => {
            (constant, terms.into_iter().map(|(cell, factor)| (Int::Load(cell), factor)).collect())
        }
        (_, Int::Sum(constant, parts)) => (constant, parts.into()),
        (_, code) => (0, vec![(code, 1)]),
    }
}

pub(super) fn add(left: Int, right: Int) -> Int {
    let merged = terms(&left).zip(terms(&right));
    if let Some(sum) =
        merged.and_then(|((a, x), (b, y))| Some((a.checked_add(b)?, [x, y].concat())))
    {
        return linear(sum);
    }
    let ((a, mut all), (b, more)) = (parts(left), parts(right));
    all.extend(more);
    // Constants that overflow together are left to do so in the battle, which may never reach them.
    let constant = a.checked_add(b).unwrap_or_else(|| {
        all.push((Int::Const(b), 1));
        a
    });
    Int::Sum(constant, all.into())
}

pub(super) fn stretch(code: Int, factor: i64) -> Int {
    let stretched = |(constant, terms): Terms| {
        let terms = terms.into_iter().map(|(cell, own)| Some((cell, own.checked_mul(factor)?)));
        Some(linear((constant.checked_mul(factor)?, terms.collect::<Option<_>>()?)))
    };
    match terms(&code).and_then(stretched) {
        Some(product) => product,
        None if factor == 1 => code,
        None => match code {
            Int::Either(test, [no, yes])
                if let Some((no, yes)) = no.checked_mul(factor).zip(yes.checked_mul(factor)) =>
            {
                Int::Either(test, [no, yes])
            }
            Int::Sum(0, mut parts)
                if let [(_, own)] = *parts
                    && let Some(both) = own.checked_mul(factor) =>
            {
                parts[0].1 = both;
                Int::Sum(0, parts)
            }
            code => Int::Sum(0, Box::new([(code, factor)])),
        },
    }
}

fn bounded((constant, terms): Terms, low: i64, high: i64) -> Box<Bounded> {
    Box::new(Bounded { constant, terms: terms.into(), low, high })
}

pub(super) fn within(code: Int, low: i64, high: i64) -> Int {
    match (terms(&code), code) {
        (_, Int::Load(cell)) => Int::CellWithin(cell, low, high),
        (Some(sum), _) => Int::SumWithin(bounded(sum, low, high)),
        (None, code) => Int::Within(Box::new(code), low, high),
    }
}

pub(super) fn not(code: Int) -> Int {
    match code {
        Int::Const(value) => Int::Const((value == 0).into()),
        Int::Load(cell) => Int::CellWithin(cell, 0, 0),
        // These then join the `and` around them.
        Int::Any(parts) => Int::All(parts.into_iter().map(not).collect()),
        code => Int::Not(Box::new(code)),
    }
}

pub(super) fn either(test: Int, then: Int, otherwise: Int) -> Int {
    match (test, then, otherwise) {
        (Int::Not(test), then, otherwise) => either(*test, otherwise, then),
        (test, Int::Const(then), Int::Const(otherwise)) => {
            Int::Either(Box::new(test), [otherwise, then])
        }
        (test, then, otherwise) => Int::If(Box::new([test, then, otherwise])),
    }
}

pub(super) fn max(left: Int, right: Int) -> Int {
    match (&left, &right) {
        (Int::Const(low), code) | (code, Int::Const(low)) if let Some(sum) = terms(code) => {
            Int::Clamped(bounded(sum, *low, i64::MAX))
        }
        _ => Int::Max(Box::new([left, right])),
    }
}

pub(super) fn min(left: Int, right: Int) -> Int {
    match (&left, &right) {
        (Int::Const(high), code) | (code, Int::Const(high)) if let Some(sum) = terms(code) => {
            Int::Clamped(bounded(sum, i64::MIN, *high))
        }
        _ => Int::Min(Box::new([left, right])),
    }
}

pub(super) fn compare(accepts: [bool; 3], left: Amount, right: Amount) -> Int {
    if let (Amount::General(Fraction::Quotient(pair)), &Amount::Scaled(Int::Const(bound), scale)) =
        (&left, &right)
        && let [Int::Load(top), Int::Max(bottom)] = &**pair
        && let [Int::Load(bottom), Int::Const(1)] = **bottom
    {
        return Int::Share(Box::new(Share { top: *top, bottom, bound: (bound, scale), accepts }));
    }
    match (left, right) {
        (Amount::Scaled(left, one), Amount::Scaled(right, other)) if one == other => {
            Int::CompareWhole(accepts, Box::new([left, right]))
        }
        (left, right) => Int::Compare(accepts, Box::new([left, right])),
    }
}

pub(super) fn chance(odds: Amount) -> Int {
    match odds {
        Amount::Scaled(Int::Const(hits), total) => Int::Flip(hits, total),
        odds => Int::Chance(Box::new(odds)),
    }
}

/// `code`, read with `actor` as the user.
pub(super) fn read_as(actor: Int, code: Int) -> Int {
    match (actor, code) {
        (Int::Load(holder), Int::Load(Cell { base: Base::User, offset })) => {
            Int::LoadOf(holder, offset)
        }
        (actor, code) => Int::As(Box::new([actor, code])),
    }
}
