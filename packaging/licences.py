"""Writes the licence of the game, and those of every crate that is built into it for one target.

A crate whose package lacks its licence gets the standard terms from the `terms` folder. If that cannot be
done, nothing is written.

Usage: licences.py TRIPLE FILE
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
STANDARD_TERMS = {
    file.stem: file.read_text(encoding="utf-8").strip() for file in (ROOT / "packaging/terms").glob("*.txt")
}
# A file holds a licence's terms, and does not merely name it, if it has these words.
WORDS_OF = {
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "BSD-2-Clause": "redistributions in binary form must reproduce",
    "BSD-3-Clause": "to endorse or promote products derived from",
    "BSL-1.0": "to any person or organization obtaining a copy",
    "CC0-1.0": "statement of purpose",
    "ISC": "distribute this software for any purpose with or without fee",
    "MIT": "shall be included in all copies or substantial portions",
    "MIT-0": "to any person obtaining a copy of this software",
    "MPL-2.0": "mozilla public license version 2.0",
    "OFL-1.1": "sil open font license version 1.1",
    "Ubuntu-font-1.0": "ubuntu font licence version 1.0",
    "Unicode-3.0": "unicode license v3",
    "Zlib": "the origin of this software must not be misrepresented",
}
# The fonts that egui embeds keep their licences in text files beside them.
LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|copyright|notice|unlicense)[^/]*$|^fonts/.*\.txt$", re.I)
COPYRIGHT_COMMENT = re.compile(r"^// (Copyright .*\S)", re.M)
RULE = "\n\n" + "=" * 100 + "\n\n"


class Crate(TypedDict):
    id: str
    name: str
    version: str
    authors: list[str]
    license: "str | None"
    repository: "str | None"
    manifest_path: str


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def title(crate: Crate) -> str:
    return f"{crate['name']} v{crate['version']}"


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip()


def crates_built_in(triple: str) -> list[Crate]:
    tree = cargo("tree", "--target", triple, "--edges", "normal,no-proc-macro", "--prefix", "none")
    titles = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", triple))
    crates = [crate for crate in metadata["packages"] if title(crate) in titles]
    if unknown := titles - set(map(title, crates)):
        sys.exit(f"Cargo does not describe {', '.join(sorted(unknown))}.")
    return [crate for crate in crates if crate["id"] not in metadata["workspace_members"]]


def licence_files(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and file.suffix != ".rs")
    return [file for file in files if LICENCE_FILE.search(file.relative_to(folder).as_posix())]


def licences_held(folder: Path, files: list[Path]) -> set[str]:
    held = set()
    for file in files:
        words = " ".join(read(file).lower().split())
        found = {licence for licence, telling in WORDS_OF.items() if telling in words}
        # A common licence in a subfolder is that of something the crate bundles, with other holders.
        held |= found if file.parent == folder else found - STANDARD_TERMS.keys()
    return held


def choices(expression: str) -> list[set[str]]:
    """The sets of licences, any one of which satisfies an SPDX expression."""
    tokens = re.findall(r"[()]|[^\s()]+(?: WITH [^\s()]+)?", expression.replace("/", " OR "))

    def take(token: str) -> bool:
        return tokens[:1] == [token] and bool(tokens.pop(0))

    def one() -> list[set[str]]:
        if not take("("):
            return [{tokens.pop(0)}]
        inner = any_of()
        take(")")
        return inner

    def all_of() -> list[set[str]]:
        found = one()
        while take("AND"):
            found = [left | right for right in one() for left in found]
        return found

    def any_of() -> list[set[str]]:
        found = all_of()
        while take("OR"):
            found += all_of()
        return found

    return any_of()


def holders(crate: Crate) -> str:
    if crate["authors"]:
        return ", ".join(crate["authors"])
    if crate["repository"]:
        return f"the contributors to {crate['repository']}"
    sys.exit(f"{title(crate)} names neither authors nor a repository, so its copyright holders are unknown.")


def copyright_lines(crate: Crate, crates: list[Crate]) -> list[str]:
    named = holders(crate)
    if not crate["authors"]:
        kin = (other for other in crates if other["repository"] == crate["repository"])
        named = ", ".join([*sorted({author for other in kin for author in other["authors"]}), named])
    sources = Path(crate["manifest_path"]).parent.rglob("*.rs")
    in_sources = {line for file in sources for line in COPYRIGHT_COMMENT.findall(read(file))}
    return [f"Copyright (c) {named}", *sorted(in_sources)]


def notices(crate: Crate, crates: list[Crate]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = licence_files(folder)
    texts = [read(file) for file in files]
    held = licences_held(folder, files)
    # A crate that declares no licence is under whichever its files hold.
    offered = choices(crate["license"]) if crate["license"] else [{licence} for licence in held]
    wanting = [choice - held for choice in offered if choice - held <= STANDARD_TERMS.keys()]
    if not wanting:
        sys.exit(
            f"Cannot find the terms of {title(crate)} ({crate['license'] or 'no licence declared'}). "
            "Add them to packaging/terms, or, if its package holds them, to WORDS_OF."
        )
    lacking = min(wanting, key=lambda licences: (len(licences), "MIT" not in licences))
    if lacking:
        lines = "\n".join(copyright_lines(crate, crates))
        # AccessKit has code from Chromium, under a licence that its manifest does not name.
        if "The Chromium Authors" in lines:
            lacking.add("BSD-3-Clause")
        texts.append("\n\n".join([lines, *(STANDARD_TERMS[licence] for licence in sorted(lacking))]))
    return texts


def all_licences(triple: str) -> str:
    crates = crates_built_in(triple)
    index = ["Rust's standard library: MIT OR Apache-2.0, by The Rust Project Contributors"]
    users_of = {
        f"Copyright (c) The Rust Project Contributors\n\n{STANDARD_TERMS['MIT']}": ["Rust's standard library"]
    }
    for crate in crates:
        source = f" ({crate['repository']})" if crate["authors"] and crate["repository"] else ""
        index.append(f"{title(crate)}: {crate['license'] or 'see below'}, by {holders(crate)}{source}")
        for text in notices(crate, crates):
            users_of.setdefault(text, []).append(title(crate))

    own = "Dragon's Hollow\n\n" + read(ROOT / "LICENSE")
    others = "It is built with these, whose notices follow:\n\n" + "\n".join(index)
    texts = (f"From {', '.join(users)}:\n\n{text}" for text, users in users_of.items())
    return RULE.join([own, others, *texts]) + "\n"


def write_licences(triple: str, file: Path) -> None:
    # The mark tells a browser the encoding, which a plain file server does not.
    file.write_text(all_licences(triple), encoding="utf-8-sig")


if __name__ == "__main__":
    write_licences(sys.argv[1], Path(sys.argv[2]))
