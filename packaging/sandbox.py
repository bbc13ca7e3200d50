"""For the tests: a small copy of the project, with stand-ins for the tools that its scripts call."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME: dict[str, object] = {"id": "game", "name": "dragons-hollow", "version": "1.2.0", "source": None}
CARGO = """
case $1 in
tree | metadata) cat "$SANDBOX/$1" ;;
*) echo "cargo $* [$RUSTFLAGS]" ;;
esac
"""


class Sandbox(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        for folder in ["packaging", "scripts"]:
            shutil.copytree(ROOT / folder, self.root / folder)
        for file in ["LICENSE", "README.md", "assets/icon.png", "docs/rules.md", "examples/agent.py"]:
            self.write(file, file)
        self.write("Cargo.toml", '[package]\nversion = "1.2.0"\n')
        self.stand_in("cargo", CARGO)
        self.crates: list[dict[str, object]] = []
        self.list_crates()

    def write(self, name: str, text: str) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def stand_in(self, tool: str, script: str) -> None:
        self.write(f"bin/{tool}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def list_crates(self) -> None:
        crates = [GAME, *self.crates]
        self.write("tree", "".join(f"{crate['name']} v{crate['version']}\n" for crate in crates))
        self.write("metadata", json.dumps({"packages": crates, "workspace_members": ["game"]}))

    def call(self, script: str, *arguments: str, **variables: str) -> "subprocess.CompletedProcess[str]":
        path = f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            [sys.executable if script.endswith(".py") else "bash", script, *arguments],
            cwd=self.root,
            env={"PATH": path, "SANDBOX": str(self.root), **variables},
            capture_output=True,
            encoding="utf-8",
        )

    def succeed(self, script: str, *arguments: str, **variables: str) -> str:
        result = self.call(script, *arguments, **variables)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def complaint(self, script: str, *arguments: str) -> str:
        result = self.call(script, *arguments)
        self.assertNotEqual(result.returncode, 0)
        return result.stderr
