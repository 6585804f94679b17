//! What `--why` adds to an answer.

use crate::analysis::Contrast;
use crate::json::{Json, json};

pub(super) fn to_text(contrast: Option<&Contrast>) -> String {
    let Some(contrast) = contrast else { return String::new() };
    let lines = contrast
        .differences
        .iter()
        .map(|it| format!("{} (seed {})", contrast.sentence(it), it.seed));
    lines.chain(contrast.remark()).fold(String::new(), |text, line| text + "\n" + &line)
}

pub(super) fn added_to(mut answer: Json, contrast: Option<&Contrast>) -> Json {
    if let (Json::Object(fields), Some(contrast)) = (&mut answer, contrast) {
        let all = contrast.differences.iter().map(|it| {
            json!({ "claim": &it.claim, "share": it.shares[0], "other_share": it.shares[1], "seed": it.seed })
        });
        fields.insert("why".to_owned(), json!(all.collect::<Vec<_>>()));
    }
    answer
}
