"""Lays the built game out as its system expects, with its manual and its licences, and packs it.

Usage: archive.py TRIPLE BUILD_FOLDER OUTPUT_FOLDER
"""

import plistlib
import shutil
import struct
import sys
import tempfile
from pathlib import Path

import tomllib
from licences import ROOT, write_licences

TITLE = "Dragon's Hollow"
VERSION: str = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]["version"]
ICON = ROOT / "assets/icon.png"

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


def lay_out_for_macos(built: Path, folder: Path) -> None:
    contents = folder / f"{TITLE}.app/Contents"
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
        return shutil.make_archive(str(output.resolve() / name), kind, scratch, name)


if __name__ == "__main__":
    print(pack(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
