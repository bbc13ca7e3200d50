"""Fails unless a tag names the version in Cargo.toml.

Usage: version.py TAG
"""

import json
import sys

from licences import cargo


def game_version() -> str:
    # The Python that comes with macOS, or with an old Linux, cannot read TOML.
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--no-deps"))
    return str(next(crate["version"] for crate in metadata["packages"] if crate["name"] == "dragons-hollow"))


if __name__ == "__main__":
    tag, expected = sys.argv[1], f"v{game_version()}"
    if tag != expected:
        sys.exit(f"The tag is {tag}, but the version in Cargo.toml calls for {expected}.")
