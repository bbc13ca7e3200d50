"""Lays the built game out as its system expects, with its manual and its licences, and packs it.

Usage: archive.py TRIPLE BUILD_FOLDER OUTPUT_FOLDER
"""

import plistlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from licences import ROOT, write_licences
from version import game_version

TITLE = "Dragon's Hollow"
BUNDLE = f"{TITLE}.app"
VERSION = game_version()
ICON = ROOT / "assets/icon.png"
# These libraries come with Visual C++, and not with Windows.
REDISTRIBUTABLE = re.compile(r"(vcruntime|msvcp)\d{3}", re.I)

DESKTOP_ENTRY = f"""[Desktop Entry]
Type=Application
Name={TITLE}
Exec=hollow
Icon=dragons-hollow
Categories=Game;
"""


def lay_out_for_linux(built: Path, folder: Path) -> None:
    shutil.copy(built / "hollow", folder)
    shutil.copy(ICON, folder / "dragons-hollow.png")
    (folder / "dragons-hollow.desktop").write_text(DESKTOP_ENTRY)


def lay_out_for_windows(built: Path, folder: Path) -> None:
    shutil.copy(built / "hollow.exe", folder)
    shutil.copy(built / "dragons-hollow.exe", folder / f"{TITLE}.exe")
    for program in sorted(folder.glob("*.exe")):
        if lacking := ", ".join(filter(REDISTRIBUTABLE.match, imported_libraries(program))):
            sys.exit(f"{program.name} needs {lacking}, which Windows lacks. Build it with +crt-static.")


def imported_libraries(program: Path) -> list[str]:
    """The names in a Windows program's import table."""
    image = program.read_bytes()

    def number(at: int, size: int = 4) -> int:
        return int.from_bytes(image[at : at + size], "little")

    header = number(0x3C)
    if not image.startswith(b"MZ") or not image.startswith(b"PE\0\0", header):
        sys.exit(f"{program.name} is not a Windows program.")
    optional_header = header + 24
    first_section = optional_header + number(header + 20, 2)
    sections = [first_section + 40 * index for index in range(number(header + 6, 2))]

    def in_file(address: int) -> int:
        section = next(at for at in sections if 0 <= address - number(at + 12) < number(at + 16))
        return address - number(section + 12) + number(section + 20)

    is_64_bit = number(optional_header, 2) == 0x20B
    entry = in_file(number(optional_header + (120 if is_64_bit else 104)))
    names = []
    while name := number(entry + 12):
        start = in_file(name)
        names.append(image[start : image.index(0, start)].decode("ascii"))
        entry += 20
    return names


def lay_out_for_macos(built: Path, folder: Path) -> None:
    contents = folder / BUNDLE / "Contents"
    for part in ["MacOS", "Resources"]:
        (contents / part).mkdir(parents=True)
    shutil.copy(built / "hollow", contents / "MacOS")
    (folder / "hollow").symlink_to(contents.relative_to(folder) / "MacOS/hollow")
    # An icon file is a tagged block that holds others. The tag `ic08` is for a PNG of 256 pixels.
    (contents / "Resources/icon.icns").write_bytes(tagged(b"icns", tagged(b"ic08", ICON.read_bytes())))
    facts = {
        "CFBundleName": TITLE,
        "CFBundleIdentifier": "dragons-hollow.game",
        "CFBundleExecutable": "hollow",
        "CFBundleIconFile": "icon",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To host or join a game for two.",
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(facts))
    # Gatekeeper calls an unsigned bundle damaged. The signature seals every file, so it comes last.
    subprocess.run(["codesign", "--force", "--sign", "-", folder / BUNDLE], check=True)


def verify_signature(archive: str, name: str) -> None:
    """Checks the bundle as a player gets it, out of the archive."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["tar", "-xzf", archive, "-C", scratch], check=True)
        bundle = Path(scratch) / name / BUNDLE
        subprocess.run(["codesign", "--verify", "--deep", "--strict", bundle], check=True)


def tagged(tag: bytes, content: bytes) -> bytes:
    return tag + struct.pack(">I", 8 + len(content)) + content


def pack(triple: str, built: Path, output: Path) -> str:
    name = f"dragons-hollow-{VERSION}-{triple}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        folder.mkdir()
        if "windows" in triple:
            lay_out_for_windows(built, folder)
        elif "apple" in triple:
            lay_out_for_macos(built, folder)
        else:
            lay_out_for_linux(built, folder)
        shutil.copy(ROOT / "README.md", folder)
        for part in ["docs", "examples"]:
            shutil.copytree(ROOT / part, folder / part)
        write_licences(triple, folder / "licences.txt")
        kind = "zip" if "windows" in triple else "gztar"
        archive = shutil.make_archive(str(folder), kind, scratch, name)
        if "apple" in triple:
            verify_signature(archive, name)
        output.mkdir(parents=True, exist_ok=True)
        return str(shutil.copy(archive, output.resolve()))


if __name__ == "__main__":
    print(pack(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
