//! Formulas, descriptions and typed values.

#![no_main]

use counterweight::formula::{self, Number};
use counterweight::project::typed_value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match formula::constant(text) {
        Ok(value) => {
            assert_eq!(value.to_fraction().parse::<Number>().ok().filter(|it| *it != value), None)
        }
        // The editor underlines this part.
        Err(error) => assert!(text.get(error.span).is_some()),
    }
    _ = formula::pieces(text);
    _ = typed_value(text);
});
