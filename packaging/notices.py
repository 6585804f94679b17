"""Prints the notices of the fonts, and of the crates that are built into the program for a target."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"licen[cs]e|copying|notice|^ofl|^ufl|^hack-|^emoji-icon.*txt", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main(target: str) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    owners = {(ROOT / "assets/fonts/OFL.txt").read_text("utf-8"): ["The font Inter"]}
    lines = ["Counterweight holds the font Inter, and these crates. Their source is on crates.io.\n"]
    for package in packages:
        name = f"{package['name']} {package['version']}"
        if (package["name"], "v" + package["version"]) not in used or package["source"] is None:
            continue
        authors = ", ".join(package["authors"]) or package["repository"]
        lines.append(f"{name}: {package['license']}, by {authors}")
        for file in sorted(Path(package["manifest_path"]).parent.rglob("*")):
            if file.is_file() and NOTICE.search(file.name) and file.suffix != ".rs":
                owners.setdefault(file.read_text("utf-8", "replace"), []).append(name)
    lines.append("\nA crate that ships no text of its own is under the usual text of its licence, as below.")
    lines += [f"\n{'=' * 79}\n{', '.join(names)}\n\n{text}" for text, names in owners.items()]
    sys.stdout.buffer.write("\n".join(lines).encode())


if __name__ == "__main__":
    main(sys.argv[1])
