//! The formats, and how their files reach the disk.

use std::path::Path;
use std::str::FromStr;
use std::{fs, io};

use crate::formula::unknown;
use crate::project::write_atomically;

/// A format that an export can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One JSON file, in a shape that Unity's `JsonUtility` reads, and its JSON Schema.
    Json,
    /// One RON file, which plain `ron::from_str` reads.
    Ron,
    /// One Lua file that returns a table, for Lua 5.1 to 5.4 and LuaJIT.
    Lua,
    /// One GDScript file with a constant dictionary, for Godot 3 and 4.
    GdScript,
    /// One C# file, of classes and the data.
    CSharp,
    /// One C++17 header, of structs and `constexpr` data.
    Cpp,
    /// One CSV file for each table.
    Csv,
    /// One workbook, with a sheet for each table.
    Xlsx,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Json,
        Self::Ron,
        Self::Lua,
        Self::GdScript,
        Self::CSharp,
        Self::Cpp,
        Self::Csv,
        Self::Xlsx,
    ];

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::CSharp => "csharp",
            Self::Cpp => "cpp",
            Self::Ron => "ron",
            Self::Lua => "lua",
            Self::GdScript => "gdscript",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            let message = unknown("format", name, names.iter().copied());
            format!("{message} (formats: {})", names.join(", "))
        })
    }
}

/// One file of an export, not yet on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportFile {
    /// Its name, without a folder.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl ExportFile {
    /// Whether `folder` holds this file. A checkout may have given a text other line ends.
    pub(super) fn is_current(&self, folder: &Path) -> bool {
        let path = folder.join(&self.name);
        let Ok(text) = str::from_utf8(&self.bytes) else { return holds(&path, &self.bytes) };
        let with_lf = |text: &str| text.replace("\r\n", "\n");
        let could_be =
            |found: fs::Metadata| found.is_file() && found.len() <= 2 * text.len() as u64;
        fs::metadata(&path).is_ok_and(could_be)
            && fs::read_to_string(&path).is_ok_and(|found| with_lf(&found) == with_lf(text))
    }
}

/// Replaces the file at `path` in one step, unless it holds `bytes` already: a game's build then
/// has nothing to do. An error's message names the path.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if holds(path, bytes) { Ok(()) } else { write_atomically(path, bytes) }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    // Reading a pipe would wait for ever.
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}
