"""Checks of what laptops need from the bot: where to install from, and where to push."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import sys
import tempfile
import zipfile
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

from yarl import URL

from bot import wiring
from bot.admin.findings import Finding, found
from bot.admin.local_checks import has_chat_token
from bot.admin.maintenance import is_set_up
from bot.network import pinning, routes
from bot.settings.schema import Settings
from storage import devices
from transcripts.controls import printable

_MAX_CONNECT_SECONDS = 10


async def laptops(settings: Settings) -> AsyncIterator[Finding]:
    if not has_chat_token(settings):
        return
    if url := settings.public_url:
        if url.scheme != "https" and not routes.is_loopback(url.host or ""):
            yield found("fault", "doctor-plain-public-url")
        else:
            yield found("ok", "doctor-public-url", host=url.host or "", listen=settings.listen)
    elif not settings.push_address:
        yield found("note", "doctor-no-public-url", listen=settings.listen)
    if settings.push_address:
        yield await _push_listener(settings, settings.push_address)
    if settings.install_source:
        yield await _install_source(settings.install_source)
    else:
        yield found("note", "doctor-no-install-source")


async def _push_listener(settings: Settings, address: str) -> Finding:
    """Shakes hands with the listener, as a laptop would."""
    if not is_set_up(settings):
        return found("note", "doctor-push-silent", address=address)
    with closing(wiring.open_database(settings)) as database:
        context = pinning.client_context(await devices.tls_pin(database))
    url = URL(f"https://{address}")
    try:
        async with asyncio.timeout(_MAX_CONNECT_SECONDS):
            _, writer = await asyncio.open_connection(url.host, url.port, ssl=context)
    except socket.gaierror:
        return found("fault", "doctor-push-unknown-host", address=address)
    except ssl.SSLError:
        return found("fault", "doctor-push-other-server", address=address)
    except OSError:
        return found("note", "doctor-push-silent", address=address)
    writer.close()
    return found("ok", "doctor-push", address=address)


async def _install_source(source: str) -> Finding:
    """Fetches the wheel, as a laptop would, and looks into it. Nothing is installed."""
    if source.startswith("git+") and not shutil.which("git"):
        return found("note", "doctor-install-no-git", source=source)
    with tempfile.TemporaryDirectory() as folder:
        if why := await _fetch_wheel(source, folder):
            return found("outage", "doctor-install-failed", source=source, why=why)
        (wheel,) = Path(folder).glob("*.whl")
        name, theirs, *_ = wheel.name.split("-")
        with zipfile.ZipFile(wheel) as contents:
            if name != "retrocoach" or "bot/laptop/installer.py" not in contents.namelist():
                return found("fault", "doctor-install-other", source=source, name=name, version=theirs)
    if theirs != (ours := version("retrocoach")):
        return found("note", "doctor-install-version", source=source, version=theirs, ours=ours)
    if source.startswith(("file:", "git+file:")):
        return found("note", "doctor-install-file", source=source)
    return found("ok", "doctor-install", source=source, version=theirs)


async def _fetch_wheel(source: str, folder: str) -> str:
    """Returns pip's first error, or an empty string."""
    pip = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-input", "--retries=1"),
        *("--disable-pip-version-check", "--wheel-dir", folder, source),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
    )
    try:
        output, _ = await pip.communicate()
    finally:
        with suppress(ProcessLookupError):
            pip.kill()
    lines = printable(output.decode(errors="replace")).strip().splitlines() or [str(pip.returncode)]
    errors = (line for line in lines if re.match(r"\s*(error|fatal).*[^:]$", line, re.IGNORECASE))
    return next(errors, lines[-1]).strip() if pip.returncode else ""
