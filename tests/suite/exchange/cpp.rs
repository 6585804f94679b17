//! The C++ export, as `g++` compiles it.

use std::fs;
use std::path::Path;

use counterweight::exchange::{Export, Format};
use tempfile::TempDir;

use super::consumers::{exported_to_folder, in_repository, run};
use super::typed::{assert_same_lines, awkward, changed_snkrx, leaves, table, write};
use super::{exported, sample};
use crate::support::parse;

const STRICT: [&str; 6] = ["-std=c++17", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I."];

fn printed(folder: &Path, args: &[&str]) -> String {
    run(folder, "g++", &[&STRICT, args, &["-o", "game"]].concat());
    run(folder, folder.join("game").to_str().unwrap(), &[])
}

#[test]
fn the_example_prints_the_hits_to_kill_and_follows_a_change() {
    let tables = [sample("snkrx"), changed_snkrx()].map(|project| {
        let folder = exported_to_folder(&project, Format::Cpp, "snkrx");
        let found = printed(folder.path(), &[&in_repository("examples/cpp/hits_to_kill.cpp")]);
        assert_same_lines(&found, &table(&project));
        found
    });
    assert!(tables[0] != tables[1]);
}

#[test]
fn all_samples_and_an_empty_project_compile_together_among_macros() {
    let folder = TempDir::new().unwrap();
    let mut source = String::from(
        "#include <string_view>\n#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n#define List !\n\
         #define Move !\n#define min(a, b) !\n#define max(a, b) !\n#define near\n#define far\n",
    );
    let projects = crate::support::bundled().map(|bundled| (bundled.id, sample(bundled.id)));
    for (stem, project) in projects.chain([("linux", parse("(format: 1)"))]) {
        let file = write(folder.path(), &project, Format::Cpp, stem);
        let (export, actors) = (Export::of(&project).unwrap(), project.model().actors.len());
        source += &format!(
            "#include \"{file}\"\n#include \"{file}\"\n\
             static_assert({stem}_data::version == 1 && {stem}_data::hash == \"{}\");\n\
             static_assert({stem}_data::actors.size() == {actors});\n",
            export.hash()
        );
    }
    source += r#"static_assert(stratos_data::actors.find("stratos")->stats.find("hp")->value == 75);
        static_assert(linux_data::actors.find("stratos") == nullptr);
        constexpr Status x11_still_has_its_macro = 0;"#;
    fs::write(folder.path().join("all.cpp"), source).unwrap();
    // GNU's dialect is the one that defines `linux` and `unix`.
    let args = ["-std=gnu++20", "-Wshadow", "-Wconversion", "-fsyntax-only", "all.cpp"];
    run(folder.path(), "g++", &[&STRICT[..], &args].concat());
}

const PRINTERS: &str = r#"
#include <cstdio>
#include <cstring>
#include "2nd boss.hpp"
namespace game = game_2nd_boss_data;

void put(std::string_view text) {
    for (unsigned char byte : text) std::printf("%02x", byte);
    std::puts("");
}
void put(double number) {
    unsigned long long bits;
    std::memcpy(&bits, &number, sizeof bits);
    std::printf("%llx\n", bits);
}
extern const void* const first_actor;
"#;

#[test]
fn awkward_text_and_numbers_come_back_unchanged_in_two_translation_units() {
    let (folder, project) = (TempDir::new().unwrap(), awkward());
    write(folder.path(), &project, Format::Cpp, "2nd boss");
    let (mut calls, mut expected) = (String::new(), String::new());
    for (path, bits) in leaves(&exported(&project), "") {
        let keyword = [".default", ".template"].iter().any(|word| path.ends_with(word));
        calls += &format!("put(game::{}{});\n", &path[1..], if keyword { "_" } else { "" });
        expected += &format!("{bits}\n");
    }
    let main =
        format!("{PRINTERS} int main() {{ {calls} return first_actor != game::actors.begin(); }}");
    let other = "#include \"2nd boss.hpp\"
        extern const void* const first_actor = game_2nd_boss_data::actors.begin();";
    fs::write(folder.path().join("main.cpp"), main).unwrap();
    fs::write(folder.path().join("other.cpp"), other).unwrap();
    assert_same_lines(&printed(folder.path(), &["main.cpp", "other.cpp"]), &expected);
}
