"""Writes the licence of the game, and those of every crate that is built into it for one target.

Usage: licences.py TRIPLE FILE
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The fonts that egui embeds keep their licences in text files beside them.
LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|copyright|notice|unlicense)[^/]*$|^fonts/.*\.txt$", re.I)
RULE = "\n\n" + "=" * 100 + "\n\n"


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def licence_texts(crate: Path) -> list[str]:
    files = (file for file in sorted(crate.rglob("*")) if file.is_file() and file.suffix != ".rs")
    found = (file for file in files if LICENCE_FILE.search(file.relative_to(crate).as_posix()))
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in found]


def all_licences(triple: str) -> str:
    tree = cargo("tree", "--target", triple, "--edges", "normal,no-proc-macro", "--prefix", "none")
    built_in = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", triple))

    index = []
    users_of: dict[str, list[str]] = {}
    for crate in metadata["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in built_in and crate["source"]:
            credit = ", ".join(filter(None, [*crate["authors"], crate["repository"]]))
            index.append(f"{name}: {crate['license'] or 'see below'} ({credit})")
            for text in licence_texts(Path(crate["manifest_path"]).parent):
                users_of.setdefault(text, []).append(name)

    own = "Dragon's Hollow\n\n" + (ROOT / "LICENSE").read_text(encoding="utf-8").strip()
    others = "It is built with Rust's standard library (MIT OR Apache-2.0), and with these:\n\n" + "\n".join(
        index
    )
    texts = (f"From {', '.join(users)}:\n\n{text}" for text, users in users_of.items())
    return RULE.join([own, others, *texts]) + "\n"


def write_licences(triple: str, file: Path) -> None:
    # The mark tells a browser the encoding, which a plain file server does not.
    file.write_text(all_licences(triple), encoding="utf-8-sig")


if __name__ == "__main__":
    write_licences(sys.argv[1], Path(sys.argv[2]))
