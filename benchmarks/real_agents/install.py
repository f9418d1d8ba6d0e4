"""Installs coding agents from their makers' npm packages."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path


def install(folder: Path, packages: Iterable[str]) -> None:
    """Installs the latest release of each package into the folder, and nowhere else."""
    folder.mkdir(parents=True, exist_ok=True)
    latest = [f"{package}@latest" for package in packages]
    subprocess.run(["npm", "install", "--prefix", folder, "--no-audit", "--no-fund", *latest], check=True)


def version(folder: Path, package: str) -> str:
    return str(json.loads((folder / "node_modules" / package / "package.json").read_bytes())["version"])
