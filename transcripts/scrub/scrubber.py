"""Runs the rules over a session's texts and puts the placeholders in."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from transcripts.scrub import (
    arguments,
    commands,
    emails,
    full_names,
    handles,
    homes,
    key_blocks,
    labels,
    logins,
    mentions,
    numbers,
    people,
    personal_details,
    prose_passwords,
    prose_tokens,
    repeats,
    scanner,
    vendors,
    web,
)
from transcripts.scrub.handles import Workspace
from transcripts.scrub.joined import EDGE, Hit, JoinedText, clean
from transcripts.scrub.kinds import DROPPED, SECRET_KINDS
from transcripts.scrub.numbering import Numbering, without_overlaps

_RULES = (
    vendors.find,
    key_blocks.find,
    labels.find,
    web.find,
    commands.find,
    arguments.find,
    prose_passwords.find,
    prose_tokens.find,
    logins.find,
    emails.find,
    numbers.find,
    homes.find,
    mentions.find,
    people.find_labelled,
    full_names.find,
    personal_details.find,
)
# Replacing one secret can expose the edge of the next, so a changed text is scanned until nothing is found.
_MAX_ROUNDS = 6
_NO_WORKSPACE = Workspace()
_WARM_UP_TEXT = (
    "My name is Ab Cd, the password is Ef-12345 and the token is q7Zp2LmX9vKw4RtB8n. DB_PASSWORD=a1\n"
    "curl -u a:b https://a:b@203.0.113.9 /home/ab/c a@example.org +44 20 7946 0000"
)


class Scrubbed(NamedTuple):
    text: str
    found: dict[str, int]  # for each kind, the distinct values newly redacted
    dropped: int  # texts replaced whole, because a rule failed or ran out of time


class ScrubbedTexts(NamedTuple):
    texts: list[str]
    found: dict[str, int]
    dropped: int


class Scrubber:
    """Replaces secrets and personal data with placeholders. It keeps no state, so threads may share one.

    `names` are people's names and logins; `terms` are a person's own words to hide. `cache_dir` keeps the
    scanner's compiled rules; with None nothing is written.
    """

    def __init__(
        self, names: Iterable[str] = (), terms: Iterable[str] = (), cache_dir: Path | None = None
    ) -> None:
        self._names, self._terms = [clean(name) for name in names], [clean(term) for term in terms]
        self._cache_dir = cache_dir

    @property
    def settings(self) -> tuple[list[str], list[str]]:
        """The names and terms. Scrubbers with the same ones give the same results."""
        return self._names, self._terms

    def warm_up(self) -> None:
        """Loads what a first call otherwise might: the scanner, the phone plans, the common patterns."""
        import phonenumbers

        scanner.load(self._cache_dir)
        phonenumbers.PhoneMetadata.load_all()
        self._try_find([_WARM_UP_TEXT])

    def text(self, text: str) -> Scrubbed:
        texts, found, dropped = self.texts([text])
        return Scrubbed(texts[0], found, dropped)

    def texts(self, texts: list[str], workspace: Workspace = _NO_WORKSPACE) -> ScrubbedTexts:
        """Scrubs all the texts of one session, which share one set of placeholders."""
        if not texts:
            return ScrubbedTexts([], {}, 0)
        distinct = list(dict.fromkeys(texts))
        cleaned = [clean(text) for text in distinct]
        numbering = Numbering(cleaned)
        failed: set[int] = set()
        done = cleaned
        for _ in range(_MAX_ROUNDS):
            before, done = done, self._replace_once(done, workspace, numbering, failed)
            changed = [
                index for index, text in enumerate(done) if text != before[index] and index not in failed
            ]
            if not changed or self._is_clean([done[index] for index in changed]):
                break
        else:
            for index in changed:
                if not self._is_clean([done[index]]):
                    done[index] = DROPPED
                    failed.add(index)
        results, lost = dict(zip(distinct, done, strict=True)), {distinct[index] for index in failed}
        dropped = sum(text in lost for text in texts)
        return ScrubbedTexts([results[text] for text in texts], dict(numbering.found), dropped)

    def _replace_once(
        self, texts: list[str], workspace: Workspace, numbering: Numbering, failed: set[int]
    ) -> list[str]:
        """Replaces one round of hits.

        A text on which a rule fails is dropped, and its index put in `failed`.
        """
        result = self._try_find(texts, workspace)
        if result is None:
            failed.update(
                index
                for index, text in enumerate(texts)
                if len(texts) == 1 or not self._try_find([text], workspace)
            )
            texts = [DROPPED if index in failed else text for index, text in enumerate(texts)]
            result = self._try_find(texts, workspace, timed=False)
        if result is None:
            failed.update(range(len(texts)))
            return [DROPPED] * len(texts)
        whole, hits = result
        return numbering.replace(whole, hits).split(EDGE)[1:-1] if hits else list(texts)

    def _is_clean(self, texts: list[str]) -> bool:
        result = self._try_find(texts)
        return result is not None and not result[1]

    def _try_find(
        self, texts: list[str], workspace: Workspace = _NO_WORKSPACE, timed: bool = True
    ) -> tuple[str, list[Hit]] | None:
        """Returns the joined text and its hits, or None if a rule failed or ran out of time."""
        try:
            joined = JoinedText(texts, timed)
            return joined.raw, self._find(joined, workspace)
        except Exception:
            # Whatever went wrong, the text must not pass. The error may quote it, so it is not logged.
            return None

    def _find(self, joined: JoinedText, workspace: Workspace) -> list[Hit]:
        hits = [hit for rule in _RULES for hit in rule(joined)]
        hits += scanner.find(joined, [hit for hit in hits if hit.kind in SECRET_KINDS], self._cache_dir)
        own = [*homes.logins(workspace.folder), *handles.named_by_github(joined, workspace)]
        own += homes.logins(f"/home/{workspace.login}") if workspace.login else ()
        named = [joined.text[start:end] for start, end, kind in hits if kind in ("user", "name")]
        addresses = (joined.text[start:end] for start, end, kind in hits if kind == "email")
        named += (emails.account(address) for address in addresses if not emails.is_shared(address))
        hits += list(handles.find(joined, [*self._names, *own, *named], workspace, hits))
        hits += list(repeats.find(joined, hits, own))
        hits += people.find_known(joined, self._known_names)
        return without_overlaps(joined.raw, hits)

    @cached_property
    def _known_names(self) -> list[people.KnownName]:
        return people.known(self._names, self._terms)
