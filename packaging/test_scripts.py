import re

from sandbox import ROOT, Sandbox

FOR_EVERY_SYSTEM = ["play", "dist", "test", "test-web", "web", "targets.sh", "packages.sh"]
NOT_ON_MACOS = re.compile(
    r"\[\[ (! )?-v |&>>|\|&|;;&|\$\{\w+(,|\^|@[A-Za-z]|\[-\d)|exec \{|(declare|local) -[Agn]"
    r"|\b(mapfile|readarray|coproc|globstar|realpath|nproc)\b|readlink -|sed -i|grep -P"
)


class Scripts(Sandbox):
    def pretend(self, system: str, triple: str = "") -> None:
        self.stand_in("uname", f"echo {system}")
        self.stand_in("rustc", f"echo {triple}")
        self.stand_in("realpath", "exit 1")
        self.stand_in("dpkg-query", "echo installed")
        for tool in ["python", "python3", "apt-get", "sudo", "npm"]:
            self.stand_in(tool, f'echo "{tool} $*"')

    def test_both_windows_programs_are_built_with_the_c_runtime_inside(self) -> None:
        self.pretend("MINGW64_NT", "x86_64-pc-windows-msvc")
        self.assertIn(
            "--features window,launcher [-g -C target-feature=+crt-static]",
            self.succeed("scripts/dist", RUSTFLAGS="-g"),
        )

    def test_other_systems_link_their_own_c_library(self) -> None:
        for system, triple in [("Linux", "x86_64-unknown-linux-gnu"), ("Darwin", "aarch64-apple-darwin")]:
            self.pretend(system, triple)
            self.assertIn("--features window []", self.succeed("scripts/dist"))

    def test_linux_runs_every_test(self) -> None:
        self.pretend("Linux")
        result = self.call("scripts/test")
        self.assertRegex(result.stdout, r"python3 -m unittest .*\ncargo test --locked \[\]\n")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_other_systems_run_the_library_tests_and_say_what_is_left_out(self) -> None:
        for system, runs_python in [("Darwin", True), ("MINGW64_NT", False)]:
            self.pretend(system)
            result = self.call("scripts/test")
            self.assertEqual(result.returncode, 0)
            self.assertIn("cargo test --locked --lib []", result.stdout)
            self.assertIn("Left out: the tests in tests/game", result.stderr)
            self.assertEqual("unittest" in result.stdout, runs_python)
            self.assertEqual("Left out: the tests in packaging" in result.stderr, not runs_python)

    def test_a_failure_on_another_system_is_still_a_failure(self) -> None:
        self.pretend("Darwin")
        self.stand_in("cargo", "exit 101")
        self.assertIn("Left out", self.complaint("scripts/test"))

    def test_macos_is_not_asked_for_linux_packages(self) -> None:
        self.pretend("Darwin")
        self.stand_in("dpkg-query", "exit 1")
        result = self.call("scripts/play")
        self.assertRegex(result.stdout, "^cargo run")
        self.assertEqual(result.stderr, "")

    def test_the_browser_tests_find_a_new_target_folder_without_realpath(self) -> None:
        self.pretend("Darwin")
        self.write("scripts/web", "#!/bin/sh\n")
        self.stand_in("node", 'echo "$CHROMIUM $HOLLOW"')
        for given, found in [("", "target"), ("new/a b", "new/a b"), (f"{self.root}/far", "far")]:
            output = self.succeed("scripts/test-web", CHROMIUM="chrome", CARGO_TARGET_DIR=given)
            self.assertIn(f"chrome {self.root}/{found}/debug/hollow\n", output)

    def test_the_scripts_use_nothing_known_to_be_missing_on_macos(self) -> None:
        for name in FOR_EVERY_SYSTEM:
            with self.subTest(name):
                self.assertIsNone(NOT_ON_MACOS.search((ROOT / "scripts" / name).read_text(encoding="utf-8")))
