//! The Lua format: one table, keyed by id, for Lua 5.1 to 5.4 and LuaJIT.

use super::Export;
use super::json::digits;
use super::keyed::{self, Key, Table, Value};
use super::ron::laid_out;

const HEADER: &str =
    "-- Exported by Counterweight. Changes made here are lost at the next export.\n";

/// LuaJIT allows a function 65,536 constants, and a value takes up to two with its key.
const MAX_VALUES_IN_FUNCTION: usize = 10_000;

const JOIN: &str = "
-- Lua limits the constants in one function, so a large table comes in parts.
local function join(parts)
  local whole = {}
  for _, part in ipairs(parts) do
    for key, value in pairs(part()) do whole[key] = value end
  end
  return whole
end

";

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub(super) fn text(export: &Export) -> String {
    let mut writer = Writer { has_joined: false };
    let code = writer.table(&keyed::table(export), 0).text;
    format!("{HEADER}{}return {code}\n", if writer.has_joined { JOIN } else { "" })
}

/// Lua 5.1 has only decimal escapes. Three digits keep a digit that follows out of one.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => c.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect(),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&name)
}

struct Code {
    text: String,
    /// How many values it adds to the function that it stands in.
    values: usize,
}

struct Writer {
    has_joined: bool,
}

impl Writer {
    fn table(&mut self, table: &Table, depth: usize) -> Code {
        let mut parts = vec![(Vec::new(), 0)];
        let mut next_index = Some(1);
        for (key, value) in &table.0 {
            let literal = |text| Code { text, values: 1 };
            let Code { text, values } = match value {
                Value::Flag(flag) => literal(flag.to_string()),
                Value::Number(number) => literal(digits(number)),
                Value::Index(index) => literal((index + 1).to_string()),
                Value::Text(text) => literal(quoted(text)),
                Value::Table(table) | Value::List(table) => self.table(table, depth + 1),
            };
            if parts.last().is_some_and(|(_, sum)| sum + values > MAX_VALUES_IN_FUNCTION) {
                parts.push((Vec::new(), 0));
                next_index = None;
            }
            let item = match key {
                Key::Index(index) if next_index == Some(*index) => {
                    next_index = Some(index + 1);
                    text
                }
                Key::Index(index) => format!("[{index}] = {text}"),
                Key::Name(name) if is_identifier(name) => format!("{name} = {text}"),
                Key::Name(name) => format!("[{}] = {text}", quoted(name)),
            };
            if let Some((items, sum)) = parts.last_mut() {
                items.push(item);
                *sum += values;
            }
        }
        let braced = |items: &[String]| format!("{{{}}}", laid_out(items, depth));
        if let [(items, sum)] = &parts[..] {
            return Code { text: braced(items), values: sum + 1 };
        }
        self.has_joined = true;
        let functions: Vec<_> = (parts.iter())
            .map(|(items, _)| format!("function() return {} end", braced(items)))
            .collect();
        Code { text: format!("join({{{}}})", functions.join(", ")), values: parts.len() + 1 }
    }
}
