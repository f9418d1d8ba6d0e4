"""Installs coding agents from their makers' npm packages."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path


def install(folder: Path, packages: Sequence[str]) -> None:
    """Installs into the folder the latest release of each package that this Node can run."""
    folder.mkdir(parents=True, exist_ok=True)
    options = ["--prefix", str(folder), "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", *options, *(f"{package}@*" for package in packages)], check=True)
    subprocess.run(["npm", "update", *options, *packages], check=True)  # the folder may have older ones


def version(folder: Path, package: str) -> str:
    return str(json.loads((folder / "node_modules" / package / "package.json").read_bytes())["version"])
