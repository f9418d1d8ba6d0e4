"""Finds e-mail addresses, and the name written before one."""

from collections.abc import Iterator

from transcripts.patterns import pattern, wordlist
from transcripts.scrub.common_names import GIVEN
from transcripts.scrub.common_words import PRODUCTS, WORDS, WORK_WORDS, is_organisation
from transcripts.scrub.cues import Cues
from transcripts.scrub.handles import is_noun
from transcripts.scrub.joined import Hit, JoinedText, occurrences

_DOMAIN = r"(?:@|%40)((?:[^\W_][\w-]{0,62}+\.){1,6}([a-zA-Z]{2,24}|рф))(?![A-Za-z0-9_(-])"
_LOCAL = r"(?<![A-Za-z0-9À-ӿ])[A-Za-z0-9À-ӿ](?:[A-Za-z0-9À-ӿ_.+-]|'(?<=\b[oOdD]')){0,63}+\Z"
_NAME_BEFORE = r"""(?<!\w)([A-ZÀ-ÞА-ЯЁ][\w'.-]{1,24}(?: [A-ZÀ-ÞА-ЯЁ][\w'.-]{0,24}){1,2})["']? [<(]\Z"""
# Addresses that are spelt out to get past spam bots.
_SPELT_CUES = Cues(
    "[at]", "(at)", " at gmail", " at yahoo", " at outlook", " at hotmail", " at proton", " собака "
)
_SPELT = (
    r"(?i)(?:[\[(]at[\])] ?| at | собака )[a-z0-9-]{2,40}"
    r"(?:(?:\.| dot | точка | ?[\[(]dot[\])] ?)[a-z]{2,12}){1,3}\b"
)

# Accounts that belong to no person.
_MACHINES = wordlist("git hg noreply no-reply")
_EXAMPLES = wordlist(
    "user test you your name email me admin foo someone username example your-email your.email demo dev"
)
# A shared address is one of these, alone or after a product's name and a dash.
_ROLES = wordlist(
    "accounts alerts announce bounces bugs careers commits contact devel developers devs discuss events "
    "feedback hello help invoices jobs legal list mail maintainers news noreply office orders press privacy "
    "reports sales security sig support team user users webhooks"
)
_LIST_HOSTS = ("lists.", "packages.", "groups.", "googlegroups.")
# `icon@2x.png` and `getty@tty1.service` are files.
_FILE_ENDINGS = wordlist(
    "png jpg jpeg gif svg webp rb js mjs ts tsx json css html txt patch tgz gz zip yaml yml service socket "
    "timer mdx mdc rst jsx cjs toml lock log csv xml sql go java kt cpp php vue svelte swift ini cfg conf "
    "env pdf ipynb jsonl"
)
# These end countries' domains too. Agents take `@notes.md` for a file, and people glue it to the word before.
_AMBIGUOUS_ENDINGS = wordlist("md py rs sh")


def account(address: str) -> str:
    """Returns the part before the `@`. In GitHub's private addresses a number comes before the handle."""
    first, _, rest = address.partition("@")[0].partition("+")
    return rest if first.isdigit() else first


def is_shared(address: str) -> bool:
    """Whether it is a role's or a list's, so that its account names a product or a task, and no person."""
    name, _, host = address.lower().partition("@")
    if "mail" in host or host.startswith("users.noreply."):
        return False
    is_list = host.startswith(_LIST_HOSTS) or name.removesuffix("-dev") in PRODUCTS
    return is_list or is_noun(name) or name.rpartition("-")[2] in _ROLES


def find(joined: JoinedText) -> Iterator[Hit]:
    for spelt in joined.matches(_SPELT_CUES, _SPELT):
        if local := pattern(r"[\w.+-]{2,}(?: dot \w+)? ?\Z").search(joined.before(spelt.start(), 64)):
            yield Hit(spelt.start() - len(local[0]), spelt.end(), "email")
    signs = [
        *occurrences(joined.text, "@"),
        *(occurrences(joined.text, "%40") if b"%" in joined.shape else ()),
    ]
    for at in signs:
        domain = pattern(_DOMAIN).match(joined.text, at)
        if not domain or domain[2].lower() in _FILE_ENDINGS:
            continue
        before = joined.before(at, 140)
        local = pattern(_LOCAL).search(before, max(len(before) - 64, 0))
        if not local or local[0].lower() in _MACHINES:
            continue
        if local[0].lower() in _EXAMPLES and pattern(r"(?i)(?:example|domain|test)\.").match(domain[1]):
            continue
        lead = before[: local.start()]
        # In a URL or an ssh command it is an account on a host; in a module path, a version.
        if pattern(r"://(?:[^\s/]*|[^\s/:]*:(?!\d+[/?])\S*)\Z").search(lead) or (
            domain[1][0] == "v" and domain[1][1].isdigit()
        ):
            continue
        if domain[2].lower() in _AMBIGUOUS_ENDINGS and _names_a_file(local[0], domain[1][:-3]):
            continue
        start = at - len(local[0])
        yield Hit(start, domain.end(), "email")
        name = pattern(_NAME_BEFORE).search(lead) if lead.endswith(("<", "(")) else None
        if name and not is_organisation(name[1]):
            yield Hit(start - len(lead) + name.start(1), start - len(lead) + name.end(1), "name")


def _names_a_file(local: str, name: str) -> bool:
    """Whether `local@name.md` reads as a word and a file, rather than as an account and its host."""
    if "mail" in name or local.title() in GIVEN:
        return False
    if len(local) < 4 or not local.isascii() or not name.islower() or "_" in name:
        return True
    return any(word in WORDS or word in WORK_WORDS for word in pattern("[.-]").split(name))
