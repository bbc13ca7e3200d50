import struct
import tarfile
import zipfile

from sandbox import Sandbox

MACOS = "aarch64-apple-darwin"
WINDOWS = "x86_64-pc-windows-msvc"
# Like the real one, it changes the program, and seals every file of the bundle.
CODESIGN = """
for bundle; do :; done
cd "$bundle/Contents" || exit 1
seal() { find . -type f ! -name CodeResources -exec cksum {} + | sort; }
case $* in
"--force --sign - "*)
    echo " signed" >>MacOS/hollow
    mkdir _CodeSignature
    seal >_CodeSignature/CodeResources ;;
--verify*) [ -z "$REJECT" ] && seal | cmp - _CodeSignature/CodeResources ;;
*) exit 1 ;;
esac
"""


def windows_program(*libraries: str) -> bytes:
    """A 64-bit program with one section, which is at 0x200 in the file and at 0x1000 in memory."""
    image = bytearray(0x600)
    struct.pack_into("<2s58xI4s2xH12xH2xH", image, 0, b"MZ", 0x40, b"PE", 1, 240, 0x20B)
    struct.pack_into("<I", image, 0x58 + 120, 0x1000)
    struct.pack_into("<8s4I", image, 0x58 + 240, b".rdata", 0x400, 0x1000, 0x400, 0x200)
    for index, library in enumerate(libraries):
        struct.pack_into("<12xI", image, 0x200 + 20 * index, 0x1200 + 32 * index)
        struct.pack_into("32s", image, 0x400 + 32 * index, library.encode())
    return bytes(image)


class Archives(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.stand_in("codesign", CODESIGN)
        self.write("built/hollow", "game").chmod(0o755)
        self.build_for_windows()

    def build_for_windows(self) -> None:
        for name in ["hollow.exe", "dragons-hollow.exe"]:
            # To mention a library is not to import it.
            program = windows_program("KERNEL32.dll", "msvcrt.dll") + b"VCRUNTIME140.dll\0"
            (self.root / "built" / name).write_bytes(program)

    def pack(self, triple: str) -> str:
        return self.succeed("packaging/archive.py", triple, "built", "dist").strip()

    def assert_nothing_packed(self) -> None:
        self.assertEqual(list(self.root.glob("dist/*")), [])

    def test_the_archive_holds_a_bundle_that_was_signed_when_complete(self) -> None:
        contents = f"dragons-hollow-1.2.0-{MACOS}/Dragon's Hollow.app/Contents"
        with tarfile.open(self.pack(MACOS)) as archive:
            seal = archive.extractfile(f"{contents}/_CodeSignature/CodeResources")
            program = archive.extractfile(f"{contents}/MacOS/hollow")
            assert seal and program
            sealed = {line.split()[-1] for line in seal.read().decode().splitlines()}
            self.assertEqual(sealed, {"./Info.plist", "./MacOS/hollow", "./Resources/icon.icns"})
            self.assertEqual(program.read(), b"game signed\n")
            self.assertTrue(archive.getmember(f"{contents}/MacOS/hollow").mode & 0o100)

    def test_a_signature_that_does_not_verify_leaves_no_archive(self) -> None:
        result = self.call("packaging/archive.py", MACOS, "built", "dist", REJECT="yes")
        self.assertIn("--verify", result.stderr)
        self.assertNotEqual(result.returncode, 0)
        self.assert_nothing_packed()

    def test_either_windows_program_is_refused_if_it_needs_the_visual_c_runtime(self) -> None:
        for built, packed in [("hollow.exe", "hollow.exe"), ("dragons-hollow.exe", "Dragon's Hollow.exe")]:
            for library in ["VCRUNTIME140.dll", "vcruntime140_1.dll", "MSVCP140.dll"]:
                with self.subTest(built=built, library=library):
                    self.build_for_windows()
                    (self.root / "built" / built).write_bytes(windows_program("KERNEL32.dll", library))
                    complaint = self.complaint("packaging/archive.py", WINDOWS, "built", "dist")
                    self.assertIn(f"{packed} needs {library},", complaint)
                    self.assert_nothing_packed()

    def test_windows_programs_that_stand_alone_are_packed(self) -> None:
        with zipfile.ZipFile(self.pack(WINDOWS)) as archive:
            names = {name.split("/", 1)[1] for name in archive.namelist()}
        self.assertLessEqual({"hollow.exe", "Dragon's Hollow.exe", "licences.txt"}, names)

    def test_linux_needs_no_signature(self) -> None:
        self.stand_in("codesign", "exit 1")
        with tarfile.open(self.pack("x86_64-unknown-linux-gnu")) as archive:
            self.assertIn("dragons-hollow-1.2.0-x86_64-unknown-linux-gnu/hollow", archive.getnames())


class Tags(Sandbox):
    def test_only_the_tag_of_this_version_is_accepted(self) -> None:
        self.succeed("packaging/version.py", "v1.2.0")
        for tag in ["v1.2.1", "v1.2", "1.2.0", "v1.2.0-rc1"]:
            self.assertIn("calls for v1.2.0", self.complaint("packaging/version.py", tag))
