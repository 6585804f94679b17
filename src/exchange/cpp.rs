//! The C++ format: one C++17 header of structs with the JSON's fields, and `constexpr` data.

use indexmap::IndexMap;

use super::Export;
use super::typed::{self, Class, Member, Type};
use crate::json::Json;

/// The bytes of text that go in a string literal. MSVC takes 16,380 at most.
const LITERAL_LENGTH: usize = 4000;

/// The keywords up to C++23, and the lower-case macros of common compilers and system headers.
/// `min` and `max` aren't among them: they expand only before a `(`, which follows no field here.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires return short \
    signed sizeof static static_assert static_cast struct switch template this thread_local throw \
    true try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor \
    xor_eq emit errno far interface linux near signals slots small stderr stdin stdout unix";

pub(super) fn text(export: &Export, stem: &str) -> String {
    let (classes, root) = typed::classes();
    let mut writer = Writer { classes: &classes, arrays: IndexMap::new() };
    let content = &export.json;
    let section = |(member, value): (&Member, Option<&Json>)| {
        let value = value.map_or("{}".into(), |value| writer.expression(&member.holds, value));
        let (holds, name) = (type_name(&member.holds), identifier(&member.name));
        format!("{}inline constexpr {holds} {name} = {value};\n", comment(member.help, ""))
    };
    let sections: String = root.values(content).map(section).collect();
    let namespace = typed::namespace_words(stem).join("_").to_lowercase();
    let edition = format!("content_{}", &export.hash()[..16]);
    let types = || classes.iter().map(|class| class.name).chain(["List", "T", "N"]);
    let hide = |name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
    let restore = |name| format!("#pragma pop_macro(\"{name}\")\n");
    format!(
        include_str!("cpp.template"),
        guard = format!("COUNTERWEIGHT_{namespace}_{edition}").to_uppercase(),
        hide_macros = types().map(hide).collect::<String>(),
        restore_macros = types().map(restore).collect::<String>(),
        namespace = namespace,
        edition = edition,
        declarations = classes.iter().map(declaration).collect::<String>(),
        arrays = writer.arrays.into_values().collect::<String>(),
        sections = sections,
    )
}

fn declaration(class: &Class) -> String {
    let field = |member: &Member| {
        let (holds, name) = (type_name(&member.holds), identifier(&member.name));
        format!("{}    {holds} {name}{{}};\n", comment(member.help, "    "))
    };
    let fields: String = class.members.iter().map(field).collect();
    format!("{}struct {} {{\n{fields}}};\n\n", comment(class.help, ""), class.name)
}

fn comment(help: &str, indent: &str) -> String {
    if help.is_empty() { String::new() } else { format!("{indent}/// {}\n", typed::comment(help)) }
}

fn type_name(holds: &Type) -> String {
    match holds {
        Type::Flag => "bool".into(),
        Type::Whole => "std::int64_t".into(),
        Type::Number => "double".into(),
        Type::Text => "std::string_view".into(),
        Type::Class(name) => (*name).into(),
        Type::Array(item) => format!("List<{}>", type_name(item)),
    }
}

fn identifier(name: &str) -> String {
    let is_reserved = RESERVED.split(' ').any(|word| word == name);
    format!("{name}{}", if is_reserved { "_" } else { "" })
}

/// Pure ASCII, so that no code page can change it. An octal escape ends after three digits, unlike
/// a hexadecimal one, and an escaped `?` starts no trigraph.
fn escaped(byte: u8) -> String {
    match byte {
        b'"' | b'\'' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".into(),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    }
}

struct Writer<'a> {
    classes: &'a [Class],
    /// Definitions by name, each after those that it refers to.
    arrays: IndexMap<String, String>,
}

impl Writer<'_> {
    fn expression(&mut self, holds: &Type, value: &Json) -> String {
        match holds {
            Type::Flag | Type::Whole => value.to_string(),
            Type::Number => typed::double(value),
            Type::Text => self.text(value.as_str().unwrap_or_default()),
            Type::Class(name) => self.object(typed::class(self.classes, name), value),
            Type::Array(item) => {
                let values = typed::items(value).iter();
                let items: Vec<_> = values.map(|value| self.expression(item, value)).collect();
                let gap = if matches!(**item, Type::Class(_)) { ",\n    " } else { ", " };
                self.array(&type_name(item), &items.join(gap))
            }
        }
    }

    /// C++17 can't name a field in an initializer, so a comment does.
    fn object(&mut self, class: &Class, value: &Json) -> String {
        let mut fields: Vec<_> = (class.values(value))
            .map(|(member, value)| match value {
                Some(value) => {
                    format!("/*{}*/ {}", member.name, self.expression(&member.holds, value))
                }
                None => "{}".into(),
            })
            .collect();
        while fields.pop_if(|last| last == "{}").is_some() {}
        format!("{{{}}}", fields.join(", "))
    }

    /// It states its length, since text may hold a NUL.
    fn text(&mut self, text: &str) -> String {
        let bytes = text.bytes().map(escaped);
        let characters = if text.len() <= LITERAL_LENGTH {
            format!("\"{}\"", bytes.collect::<String>())
        } else {
            self.array("char", &bytes.map(|byte| format!("'{byte}'")).collect::<Vec<_>>().join(","))
        };
        format!("{{{characters}, {}}}", text.len())
    }

    /// Defines an array, and gives its name. It is named after its content, so that equal arrays
    /// are shared and a change in one place doesn't renumber the rest.
    fn array(&mut self, item: &str, items: &str) -> String {
        let name = format!("array_{}", typed::fingerprint(item, items));
        let definition = format!("inline constexpr {item} {name}[] = {{\n    {items},\n}};\n");
        self.arrays.insert(name.clone(), definition);
        format!("detail::{name}")
    }
}
