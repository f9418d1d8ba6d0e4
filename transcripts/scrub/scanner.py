"""Runs Kingfisher's rules, which know many more vendors, on what our own rules left.

Loading them takes most of a second (several with no cache), so they are loaded only once a text holds a
generated-looking string that nothing else explains, and that one of them could match. Only `Rules` and
`Scanner` are ever built: the library's other classes contact the vendors.
"""

import binascii
import json
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from transcripts.patterns import Hints, pattern
from transcripts.scrub.joined import Hit, JoinedText
from transcripts.scrub.values import masked, wordy

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

_CONTEXT_CHARACTERS = 160  # room for a label, or the value that a rule wants nearby
_SECONDS = 5.0
_SECONDS_PER_MB = 10.0

_VENDORS = {
    "anthropic": "anthropic_key",
    "atlassian": "atlassian_token",
    "aws": "aws_key",
    "azure": "azure_key",
    "cloudflare": "cloudflare_token",
    "digitalocean": "digitalocean_token",
    "discord": "discord_token",
    "docker": "docker_token",
    "gcp": "google_key",
    "github": "github_token",
    "gitlab": "gitlab_token",
    "huggingface": "huggingface_token",
    "jwt": "jwt",
    "microsoft-teams": "webhook",
    "npm": "npm_token",
    "openai": "openai_key",
    "private-key": "private_key",
    "pypi": "pypi_token",
    "sendgrid": "sendgrid_key",
    "shopify": "shopify_token",
    "slack": "slack_token",
    "stripe": "stripe_key",
    "supabase": "supabase_key",
    "telegram": "telegram_token",
    "twilio": "twilio_key",
    "vault": "vault_token",
    "yandex": "yandex_token",
}
# Identifiers and public keys need no rotating. For URLs and curl our own rules mark the secret part alone.
_IGNORED_RULE = r"-id\b|-pub-|public-key|posthog-project|^curl-|credential-uri|mongodb-connection|kubernetes-"
# A hash or a UUID, perhaps within a name. Vendors' rules take these only after a label.
_HEX = r"(?:[A-Za-z]+-|[0-9T]+-|[_-])*[0-9a-fA-F-]+"
# Temporary files, and the folders that agents name after a project's path.
_GENERATED_FOLDER = r"(?<=/var/folders/../)|(?<=/tmp/)|(?<=/projects/)-?(?:Users|home)-"
_LABEL = r"""(?i)(?:key|token|secret|auth|api)[^\n]{0,20}\Z|[a-z]{4}["']? ?[:=] ?["']?\Z"""
_HARMLESS_LABEL = (
    r"(?i)(?:id|sha\d*|hash|commit|digest|checksum|rev|ref|release|version|etag|session)\W{0,5}\Z"
)

# Its rules expect source code, and miss a token that these touch, so it also reads a copy without them.
_PUNCTUATION = r"[.:](?![\w/+-])|\.(?=[a-z]{2,4}\b)|__|%[23][0-9A-F]|[,;!?()\[\]{}<>*|&]"

# The text that each rule needs, in the token or near it. A test holds it to the installed rules.
CUES_FILE = Path(__file__).with_name("scanner_cues.json")
# What stands in for a cue in the rules that the file lists as having none.
_SHAPES = (
    r"A(?:3T|KIA|SIA|BIA|CCA)|\dQ~|\d{15}[|%]|(?i:ibm|bx)|00\w{13}!|SK[0-9a-fA-F]{32}|\b(?:hv)?s\.[\w-]{24}"
    r"|[0-9a-fA-F]{32}\.\w{16}"
)
_TOKEN_EDGE = r"""[\s"'`]"""
_TEXT = r"[ -~]{16}"
_BASE64 = r"[A-Za-z0-9+/_-]{24,}"
_FROM_URL_SAFE = str.maketrans("-_", "+/")

_lock = threading.Lock()
_loaded: list["Scanner"] = []


def find(joined: JoinedText, known: list[Hit], cache_dir: Path | None) -> Iterator[Hit]:
    for start, end in _windows(joined, known):
        # One byte for each character, so that the scanner's offsets are ours.
        data = joined.text[start:end].encode("ascii", "replace")
        spaced = pattern(_PUNCTUATION).sub(lambda edge: " " * len(edge[0]), data.decode()).encode()
        for copy in dict.fromkeys((data, spaced)):
            for finding in load(cache_dir).scan(copy, timeout=_SECONDS + _SECONDS_PER_MB * len(copy) / 1e6):
                rule = short_name(finding.rule_id)
                left, right = (start + finding.location[edge] for edge in ("start_offset", "end_offset"))
                value = joined.text[left:right]
                if finding.visible and not (is_ignored(rule) or masked(value) or wordy(value)):
                    kind = next((kind for name, kind in _VENDORS.items() if rule.startswith(name)), "api_key")
                    yield Hit(left, right, kind)


def _windows(joined: JoinedText, known: list[Hit]) -> list[tuple[int, int]]:
    """Returns the spans to scan: the surroundings of generated strings that no known hit covers."""
    windows: list[tuple[int, int]] = []
    cued: set[int] = set()  # the starts of those in which a rule could match
    waiting, covered = sorted(known, reverse=True), 0
    for start, end in joined.generated:
        if end - start < 16:
            continue
        while waiting and waiting[-1].start <= start:
            covered = max(covered, waiting.pop().end)
        if end <= covered or not _may_be_secret(joined, start, end):
            continue
        left, right = joined.around(start, end, _CONTEXT_CHARACTERS)
        if windows and left <= windows[-1][1]:
            left = windows.pop()[0]
        windows.append((left, right))
        if left not in cued and _has_cue(joined, start, end):
            cued.add(left)
    return [window for window in windows if window[0] in cued]


def _may_be_secret(joined: JoinedText, start: int, end: int) -> bool:
    if pattern(_GENERATED_FOLDER).match(joined.text, start):
        return False
    if pattern(_HEX).fullmatch(joined.text, start, min(end, start + 200)):
        before = joined.before(start, 30)
        return bool(pattern(_LABEL).search(before) and not pattern(_HARMLESS_LABEL).search(before))
    return True


def _has_cue(joined: JoinedText, start: int, end: int) -> bool:
    """Whether any rule could match at this string, or in what it encodes."""
    left, right = joined.around(start, end, _CONTEXT_CHARACTERS)
    before, after = joined.text[left:start], joined.text[end:right]
    token = (
        pattern(_TOKEN_EDGE).split(before)[-1] + joined.text[start:end] + pattern(_TOKEN_EDGE).split(after)[0]
    )
    return (
        _cues()["in_token"].are_in(token.lower())
        or _cues()["nearby"].are_in(joined.text[left:right].lower())
        or bool(pattern(_SHAPES).search(before + token))
        or any(map(_encodes_text, pattern(_BASE64).findall(token)))
    )


@cache
def _cues() -> dict[str, Hints]:
    cues = json.loads(CUES_FILE.read_bytes())
    return {place: Hints("|".join(cues[place])) for place in ("in_token", "nearby")}


def _encodes_text(run: str) -> bool:
    """Whether a run holds Base64 of ASCII text, which the scanner looks into. It may start anywhere."""
    run = run.translate(_FROM_URL_SAFE)
    pieces = (run[skipped : len(run) - (len(run) - skipped) % 4] for skipped in range(4))
    return any(pattern(_TEXT).search(binascii.a2b_base64(piece).decode("latin-1")) for piece in pieces)


def short_name(rule_id: str) -> str:
    return rule_id.removeprefix("betterleaks.").removeprefix("veles.secrets/")


def is_ignored(rule: str) -> bool:
    return bool(pattern(_IGNORED_RULE).search(rule))


def load(cache_dir: Path | None) -> "Scanner":
    with _lock:
        if not _loaded:
            from kingfisher_sdk import Rules, Scanner

            _loaded.append(Scanner(Rules(confidence="low", cache=cache_dir is not None, cache_dir=cache_dir)))
        return _loaded[0]
