"""Reads RETROCOACH_INSTALL_SOURCE, the address from which laptops install."""

import re
from pathlib import Path
from urllib.parse import quote, urlsplit

_GIT_SCHEMES = ("git+https", "git+ssh", "git+file")
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# None of these means anything between double quotes, in sh, zsh, bash or PowerShell.
_UNESCAPED = "%/:@+#=&?[]"


def normalised(text: str) -> str:
    """Returns the address as pip takes it, and safe to put between double quotes. Raises ValueError.

    The result is always a URL, so pip never looks for it by name on an index.
    """
    text = text.strip()
    if scp_form := re.fullmatch(r"([\w.-]+@[\w.-]+):/?(.+)", text):
        text = f"ssh://{scp_form[1]}/{scp_form[2]}"
    elif Path(text).is_absolute():
        text = Path(text).as_uri()
    if not urlsplit(text).path.endswith(_ARCHIVES) and not text.startswith("git+"):
        text = f"git+{text}"
    url = urlsplit(text)
    if url.password or (url.username and url.scheme != "git+ssh"):
        raise ValueError("it holds a sign-in before the @, which the chat would show to everyone")
    if url.scheme in ("http", "git+http"):
        is_checked = url.scheme == "http" and url.fragment.startswith("sha256=")
        if not (is_checked or url.hostname in _LOOPBACK):
            raise ValueError("plain http:// could be changed on its way; use https://, or add #sha256=HASH")
    elif url.scheme not in (*_GIT_SCHEMES, "https", "file") or not text.startswith(f"{url.scheme}://"):
        raise ValueError("it should be a git URL or a wheel's address, never a package's name")
    return quote(text, safe=_UNESCAPED)
