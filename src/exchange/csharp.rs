//! The C# format: classes with the JSON's fields, and code that fills them.

use indexmap::IndexSet;

use super::Export;
use super::typed::{self, Class, Member, Type};
use crate::json::Json;

/// The characters of source that one method holds, give or take a record. Runtimes refuse a huge
/// method, and compile a large one slowly.
const METHOD_LENGTH: usize = 8000;

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

pub(super) fn text(export: &Export, stem: &str) -> String {
    let (classes, root) = typed::classes();
    let mut writer = Writer { classes: &classes, methods: IndexSet::new() };
    let content = writer.object(&root, &export.json, 3);
    let declarations: String = classes.iter().map(|class| declaration(class, "")).collect();
    let statics = format!(
        "        public const int Version = {};\n        public const string Hash = {};\n\n        \
         /// <summary>Makes a new copy of the data.</summary>\n        \
         public static Export Create() => Content.Create();\n\n",
        super::EXPORT_VERSION,
        literal(export.hash()),
    );
    let finders: Vec<_> = classes.iter().filter(|class| class.has_id()).map(finder).collect();
    format!(
        include_str!("csharp.template"),
        namespace = namespace(stem),
        root = declaration(&root, &statics),
        declarations = declarations,
        finders = finders.join("\n"),
        content = content,
        methods = String::from_iter(writer.methods),
    )
}

fn namespace(stem: &str) -> String {
    let capitalised = |word: &String| word[..1].to_uppercase() + &word[1..];
    typed::namespace_words(stem).iter().map(capitalised).collect()
}

/// An absent field is blank and never null, which is how Unity's serializer leaves it.
fn declaration(class: &Class, statics: &str) -> String {
    let field = |member: &Member| {
        let blank = match &member.holds {
            Type::Flag | Type::Whole | Type::Number => String::new(),
            Type::Text => " = \"\"".into(),
            Type::Class(name) => format!(" = new {name}()"),
            Type::Array(item) => format!(" = global::System.Array.Empty<{}>()", type_name(item)),
        };
        let (holds, name) = (type_name(&member.holds), identifier(&member.name));
        format!("{}        public {holds} {name}{blank};\n", summary(member.help, 2))
    };
    format!(
        "{}    [global::System.Serializable]\n    public sealed class {}\n    {{\n{statics}{}    }}\n\n",
        summary(class.help, 1),
        class.name,
        class.members.iter().map(field).collect::<String>(),
    )
}

fn summary(help: &str, depth: usize) -> String {
    if help.is_empty() {
        return String::new();
    }
    let help = typed::comment(help).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("{}/// <summary>{help}</summary>\n", "    ".repeat(depth))
}

/// One for each class: a generic one would be ambiguous where two exports are in use.
fn finder(class: &Class) -> String {
    let name = &class.name;
    format!(
        "        public static {name} Find(this {name}[] all, string id) \
         {{ foreach (var one in all) if (one.id == id) return one; return null; }}"
    )
}

fn type_name(holds: &Type) -> String {
    match holds {
        Type::Flag => "bool".into(),
        Type::Whole => "long".into(),
        Type::Number => "double".into(),
        Type::Text => "string".into(),
        Type::Class(name) => (*name).into(),
        Type::Array(item) => format!("{}[]", type_name(item)),
    }
}

fn identifier(name: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    format!("{}{name}", if is_keyword { "@" } else { "" })
}

/// Pure ASCII, so that neither a code page nor one of C#'s five line ends can change it.
fn literal(text: &str) -> String {
    let mut quoted = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ (b'"' | b'\\')) => quoted.extend(['\\', byte.into()]),
            Ok(b'\n') => quoted.push_str("\\n"),
            Ok(byte @ b' '..=b'~') => quoted.push(byte.into()),
            _ => quoted.push_str(&format!("\\u{unit:04x}")),
        }
    }
    quoted + "\""
}

struct Writer<'a> {
    classes: &'a [Class],
    methods: IndexSet<String>,
}

impl Writer<'_> {
    fn expression(&mut self, holds: &Type, value: &Json) -> String {
        match holds {
            Type::Flag | Type::Whole => value.to_string(),
            Type::Number => typed::double(value),
            Type::Text => literal(value.as_str().unwrap_or_default()),
            Type::Class(name) => self.object(typed::class(self.classes, name), value, 0),
            Type::Array(item) => self.array(item, typed::items(value)),
        }
    }

    /// With a `depth`, each field has a line of its own.
    fn object(&mut self, class: &Class, value: &Json, depth: usize) -> String {
        let fields: Vec<_> = (class.values(value))
            .filter_map(|(member, value)| {
                let value = self.expression(&member.holds, value?);
                Some(format!("{} = {value}", identifier(&member.name)))
            })
            .collect();
        let gap = if depth == 0 { " ".into() } else { format!("\n{}", "    ".repeat(depth)) };
        format!("new {} {{{gap}{} }}", class.name, fields.join(&format!(",{gap}")))
    }

    fn array(&mut self, item: &Type, values: &[Json]) -> String {
        let name = type_name(item);
        let items: Vec<_> = values.iter().map(|value| self.expression(item, value)).collect();
        let inline = items.join(", ");
        if inline.len() <= METHOD_LENGTH / 8 {
            return format!("new {name}[] {{ {inline} }}");
        }
        let mut parts = vec![String::new()];
        for item in items {
            let line = format!("            {item},\n");
            match parts.last_mut() {
                Some(part) if part.len() < METHOD_LENGTH => part.push_str(&line),
                _ => parts.push(line),
            }
        }
        let calls: Vec<_> = parts.iter().map(|lines| self.method(&name, lines)).collect();
        match &calls[..] {
            [only] => only.clone(),
            _ => format!("Join({})", calls.join(", ")),
        }
    }

    /// Adds a method that gives these items, and gives its call. It is named after its content, so
    /// that a change in one place doesn't renumber the rest.
    fn method(&mut self, item: &str, lines: &str) -> String {
        let call = format!("Part_{}()", typed::fingerprint(item, lines));
        self.methods.insert(format!(
            "\n        static {item}[] {call} => new {item}[]\n        {{\n{lines}        }};\n"
        ));
        call
    }
}
