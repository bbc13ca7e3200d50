from sandbox import ROOT, Sandbox

MIT = "Permission is hereby granted, free of charge"
APACHE = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"
BSD = "Redistribution and use in source and binary forms"
MIT_FILE = (ROOT / "LICENSE").read_text(encoding="utf-8").replace("The Dragon's Hollow developers", "Bo")


class Notices(Sandbox):
    def add(self, name: str, licence: "str | None", **facts: object) -> None:
        manifest = str(self.write(f"{name}/Cargo.toml", ""))
        crate = {"id": name, "name": name, "version": "1.0.0", "license": licence, "manifest_path": manifest}
        self.crates.append({**crate, "authors": ["Ann"], "repository": None, "source": "registry", **facts})
        self.list_crates()

    def notice(self, name: str) -> str:
        self.succeed("packaging/licences.py", "triple", "licences.txt")
        parts = (self.root / "licences.txt").read_text(encoding="utf-8-sig").split("=" * 100)
        parts = [part.strip() for part in parts if part.strip().startswith("From ")]
        return "\n".join(part for part in parts if name in part.splitlines()[0])

    def assert_notice_has(self, name: str, *pieces: str) -> None:
        notice = self.notice(name)
        for piece in pieces:
            self.assertIn(piece, notice)

    def test_a_crate_with_no_licence_file_gets_its_holders_and_terms(self) -> None:
        for name, licence, terms in [
            ("mit", "MIT", [MIT]),
            ("apache", "Apache-2.0", [APACHE]),
            ("boost", "BSL-1.0", ["Boost Software License"]),
            ("zero", "CC0-1.0", ["Statement of Purpose"]),
            ("slash", "Zlib/MIT", [MIT]),
            ("both", "(Zlib OR MIT) AND BSD-3-Clause", [MIT, BSD]),
            ("with", "Apache-2.0 WITH LLVM-exception OR MIT", [MIT]),
        ]:
            with self.subTest(licence):
                self.add(name, licence)
                self.assert_notice_has(name, "Copyright (c) Ann\n", *terms)

    def test_a_crates_own_notice_is_used_as_it_is(self) -> None:
        self.add("whole", "MIT OR Apache-2.0")
        self.write("whole/LICENSE-MIT", MIT_FILE)
        self.assertEqual(self.notice("whole"), f"From whole v1.0.0:\n\n{MIT_FILE.strip()}")

    def test_a_file_that_only_names_the_licence_or_covers_bundled_work_is_not_enough(self) -> None:
        for name, file, text in [("named", "LICENSE", "See ../MIT."), ("bundler", "data/LICENSE", MIT_FILE)]:
            self.add(name, "MIT")
            self.write(f"{name}/{file}", text)
            self.assert_notice_has(name, text.strip(), f"Copyright (c) Ann\n\n{MIT}")

    def test_holders_are_found_in_the_repository_and_in_the_sources(self) -> None:
        self.add("parent", "MIT", repository="their-repository")
        self.add("child", "MIT", repository="their-repository", authors=[])
        self.write("child/src/lib.rs", "// Copyright 2018 The Chromium Authors.\n")
        holders = "Ann, the contributors to their-repository\nCopyright 2018 The Chromium Authors."
        self.assert_notice_has("child", holders, MIT, BSD)

    def test_a_crate_patched_from_a_folder_and_the_standard_library_get_notices(self) -> None:
        self.add("patched", "MIT", source=None)
        self.assert_notice_has("patched", "Ann", MIT)
        self.assert_notice_has("standard library", "The Rust Project Contributors", MIT)

    def test_nothing_is_written_if_terms_or_holders_cannot_be_found(self) -> None:
        for licence, authors in [
            ("EUPL-1.2", ["Ann"]),
            ("MIT AND ISC", ["Ann"]),
            (None, ["Ann"]),
            ("MIT", []),
        ]:
            with self.subTest(licence):
                self.crates.clear()
                self.add("odd", licence, authors=authors)
                self.assertIn("odd v1.0.0", self.complaint("packaging/licences.py", "triple", "licences.txt"))
                self.assertFalse((self.root / "licences.txt").exists())
