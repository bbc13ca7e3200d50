"""Writes a built site's service worker, with the list of the files that make up this release.

Usage: offline.py SITE_FOLDER
"""

import base64
import gzip
import hashlib
import json
import sys
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "web/service/offline.js"


def digest(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def integrity(file: Path) -> str:
    """Returns the digests that a browser should accept for a file. With none, it accepts anything."""
    content = file.read_bytes()
    # A host may add its own lines to a page, and may unpack the gzipped program on the way.
    if file.suffix == ".html":
        return ""
    if file.suffix == ".bin":
        return f"{digest(content)} {digest(gzip.decompress(content))}"
    return digest(content)


def write_service_worker(site: Path) -> None:
    files = sorted(file for file in site.iterdir() if file.name != SCRIPT.name)
    release = {
        "id": digest(b"".join(file.read_bytes() for file in files)),
        "files": {file.name: integrity(file) for file in files},
    }
    text = f"const RELEASE = {json.dumps(release, indent=2)};\n\n{SCRIPT.read_text(encoding='utf-8')}"
    (site / SCRIPT.name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write_service_worker(Path(sys.argv[1]))
