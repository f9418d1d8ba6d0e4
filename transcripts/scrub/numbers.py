"""Finds phones, cards, bank accounts, identity numbers and public IP addresses."""

import re
from collections.abc import Iterator

from transcripts.patterns import Hints, pattern, wordlist
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText, fold

# In the text's `shape`: seven digits or more, lightly punctuated, or four parts with dots.
_NUMBER = re.compile(rb"D(?:(?:[ .()-]{0,2}+D){6,}+|D{0,2}+(?:\.D{1,3}+){3})")
_IBAN_START = re.compile(rb"AADD ?[AD]{4}")
_IPV6_START = re.compile(rb":(?<=D[DAa-f]{3}:)(?=[DAa-f]{0,4}:)")
_MAX_RUN = 400  # longer runs of numbers are data

_ALONE = r"(?<![\w.+/-])(?:{})(?![\w]|[.-]\d)"
_CARD = _ALONE.format(r"\d{4}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})")
_ISSUER = r"(?:4|5[1-5]|2[2-7]|35|6[025])\d*(?<=\d{16})\Z|3[47]\d{13}\Z|3[068]\d{12}\Z"
_NAMES_AN_ID = r"""(?xi)
    (?:(?<![a-z])(?:ids?|seed|time|timestamp|ts|ns|nonce|order|run|job|build|offset|size|count|\#)|(?-i:Id))
    ["']?[ :=\#]*["']?\Z
"""

_SHORTEST_PHONE = len("+431234")
_INTERNATIONAL = r"(?<![\w+)\]])\+\d(?:[ .()-]{0,2}\d){7,14}(?![\w]|\.\d)"
_NATIONAL = _ALONE.format(
    r"(?:1[ -])?(?:\([2-9]\d\d\) ?\d{3}[ -]|[2-9]\d\d(?:-\d{3}-|\.\d{3}\.))\d{4}"  # North America
    r"|[78][ -]?(?:\([3-9]\d\d\)|[3-9]\d\d)[ -]?\d{3}[ -]\d\d[ -]?\d\d|[78]9\d{9}(?! ?[a-z])"
    r"|\([3-9]\d\d\) ?\d{3}[ -]\d\d[ -]\d\d|9\d\d[ -]\d{3}-\d\d-\d\d"  # Russia
    r"|0(?:7\d{3} \d{3} ?\d{3}|20 \d{4} \d{4})|0[1-7](?: \d\d){4}"  # Britain, France
)
_PHONE_LABEL = (
    r"(?i)(?:phone(?!numbers)|mobile(?! [a-z]{5})(?! [a-z]{1,4} [a-z])|mobile number|\btel\b|\bcell\b"
    r"|\bfax\b|whatsapp|msisdn|\bsms\b"
    r"|\b(?:my|his|her|their|contact) number|(?:его|её|ее) номер|контактный|\bмоб|сотов"
    r"|(?:call|text|reach|ring|contact) (?:me|him|her|us|\w+ (?:on|at)\b)"
    r"|тел(?:ефон|\.|:)|звони|мой номер|telefon|teléfono|téléphone|handy|电话|手机|電話)[^\d\n]{0,20}\Z"
)
_ANY_PHONE = r"(?<![\w.-])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ .()-]{0,2}\d){6,14}(?!\w)"

_SSN = _ALONE.format(r"(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}|\d{3}-\d{3}-\d{3} \d\d")  # and SNILS
_ID_LABEL = r"(?i)(?:\bssn|social security|passport|паспорт|снилс|\bинн|tax id|полис)[^\d\n]{0,16}\Z"
_PASSPORT_CUES = Cues("серия")
_PASSPORT = r"(?i)серия:? (\d\d ?\d\d,? (?:номер|№):? ?\d{6})\b"
# Providers name a machine after its address.
_HOST_CUES = Cues("ec2-")
_HOST = r"ec2-(\d{1,3}(?:-\d{1,3}){3})\."
_ACCOUNT_LABEL = (
    r"(?i)(?:(?<!aws )account[ _](?:number|no\b)|bank account|routing(?:[ _]number)?|sort code"
    r"|р/с|\bсч[её]т[ау]?)"
    r"[^\w\n]{0,4}(?:is )?\Z"
)
# In lower case, each label of a phone, an identity number or an account holds one of these.
_LABEL_HINTS = Hints(
    "phone|mobile|tel|cell|fax|whatsapp|msisdn|sms| number|call |text |reach |ring |contact |handy"
    "|номер|контактный|моб|сотов|тел|звони|电话|手机|電話"
    "|ssn|social security|passport|tax id|паспорт|снилс|инн|полис|account|routing|sort code|р/с|счет|счёт"
)
_ACCOUNT = r"(?<![\w.-])\d(?:[ -]?\d){7,19}(?!\w)"
_CARD_CODE_CUES = Cues("cvv", "cvc")
_CARD_CODE = r"""(?i)cv[vc]2?["']?(?: is| ?[:=])? ?["']?(\d{3,4})\b"""

_IPV4 = r"(?<![A-Za-z0-9])(?<![\w]\.)(?:\d{1,3}\.){3}\d{1,3}(?![A-Za-z0-9]|\.\d)"
_IPV6 = (
    r"(?<![0-9A-Za-z])(?<![0-9a-f]{4}:)2[0-9a-fA-F]{3}(?::[0-9a-fA-F]{0,4}){2,7}(?<!:)(?!\w|:[0-9a-fA-F]{4})"
)
_NAMES_A_VERSION = (
    r"(?i)(?:version|верси[яию]|\bver|build|release|section|oid|sdk|driver|firmware|chrome|edge|kernel"
    r"|upgraded? to)\W{0,4}\Z|(?<![\w/])(?!ip-)[a-z]{2,}[/-]\Z|[=~<>]=\Z"
)
_NAMES_A_HOST = r"(?i)(?:\bip|host|addr\w*|server|ssh|ping|сервер\w*)\W{0,4}\Z|://\Z|@\Z"
_RESOLVERS = wordlist(
    "1.1.1.1 1.0.0.1 8.8.8.8 8.8.4.4 9.9.9.9 1.2.3.4 208.67.222.222 2001:4860:4860::8888 2606:4700:4700::1111"
)
_LOWER_IBAN_CUES = Cues("iban")


def find(joined: JoinedText) -> Iterator[Hit]:
    for run in _NUMBER.finditer(joined.shape):
        start, end = run.span()
        if end - start <= _MAX_RUN or b"." in run[0]:
            # The margins hold a leading + or bracket, and what the patterns must see after the number.
            span = max(start - 2, 0), end + 2
            digits = run[0].count(b"D")
            for fewest_digits, mark, rule in _RULES:
                if digits >= fewest_digits and mark in joined.shape[span[0] : end]:
                    yield from (hit for hit in rule(joined, *span) if hit.end <= end)
    for at in [match.start() for match in _IBAN_START.finditer(joined.shape)]:
        yield from _iban(joined, at)
    for match in joined.matches(_LOWER_IBAN_CUES, r"(?i:iban)\W{1,4}(?=[a-z]{2}\d\d)"):
        yield from _iban(joined, match.end())
    for cues, source, kind in (
        (_CARD_CODE_CUES, _CARD_CODE, "card"),
        (_PASSPORT_CUES, _PASSPORT, "id_number"),
        (_HOST_CUES, _HOST, "ip"),
    ):
        yield from (Hit(*match.span(1), kind) for match in joined.matches(cues, source))
    for colons in _IPV6_START.finditer(joined.shape):
        if (address := pattern(_IPV6).match(joined.text, colons.start() - 4)) and _is_public(address[0]):
            yield Hit(*address.span(), "ip")


def _ip_addresses(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    for match in pattern(_IPV4).finditer(joined.text, start, end):
        before = joined.before(match.start(), 24)
        # Small parts throughout are a version's, unless the text says otherwise.
        parts = [int(part) for part in match[0].split(".")]
        version = pattern(_NAMES_A_VERSION).search(before) or max(parts) < 20 or parts[1:3] == [0, 0]
        version = version or parts[:2] in ([1, 3], [2, 5])  # and these are object identifiers
        if (not version or pattern(_NAMES_A_HOST).search(before)) and _is_public(match[0]):
            yield Hit(*match.span(), "ip")


def _is_public(address: str) -> bool:
    from ipaddress import ip_address

    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return parsed.is_global and not parsed.is_multicast and address not in _RESOLVERS


def _cards(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    for match in pattern(_CARD).finditer(joined.text, start, end):
        digits = "".join(filter(str.isdigit, match[0]))
        # The checksum alone passes one number in ten.
        named = not match[1] and pattern(_NAMES_AN_ID).search(joined.before(match.start(), 20))
        if pattern(_ISSUER).match(digits) and _luhn(digits) and not named:
            yield Hit(*match.span(), "card")


def _luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(number, 10)) for number in doubled) % 10 == 0


def _international_phones(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    for match in pattern(_INTERNATIONAL).finditer(joined.text, start, end):
        if length := _phone_length(match[0]):
            yield Hit(match.start(), match.start() + length, "phone")


def _national_phones(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    for match in pattern(_NATIONAL).finditer(joined.text, start, end):
        if not pattern(_NAMES_AN_ID).search(joined.before(match.start(), 20)):
            yield Hit(*match.span(), "phone")


def _phone_length(number: str) -> int:
    """Returns the length of the phone number that starts the text, or 0. Another number may follow it."""
    if pattern(r"\+\d+\.\d+\Z|\+\d{4}-\d\d-\d\d").match(number):  # a decimal, or a date in a diff
        return 0
    for candidate in dict.fromkeys((number, number.rpartition(" ")[0])):
        # An open bracket starts the next thing, as in a diff's "+51894 (175 files)".
        if candidate.count("(") > candidate.count(")") or len(candidate) < _SHORTEST_PHONE:
            continue
        import phonenumbers  # slow to load

        try:
            parsed = phonenumbers.parse(candidate)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_possible_number_with_reason(parsed) == phonenumbers.ValidationResult.IS_POSSIBLE:
            return len(candidate)
    return 0


def _insurance_numbers(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    for match in pattern(_SSN).finditer(joined.text, start, end):
        yield Hit(*match.span(), "id_number")


def _labelled(joined: JoinedText, start: int, end: int) -> Iterator[Hit]:
    if not _LABEL_HINTS.are_in(fold(joined.text[max(start - 32, 0) : end])):
        return
    if number := pattern(_ANY_PHONE).search(joined.text, start, end):
        for label, kind in ((_PHONE_LABEL, "phone"), (_ID_LABEL, "id_number")):
            if pattern(label).search(joined.before(number.start(), 32)):
                yield Hit(*number.span(), kind)
    number = pattern(_ACCOUNT).search(joined.text, start, end)
    if number and pattern(_ACCOUNT_LABEL).search(joined.before(number.start(), 32)):
        yield Hit(*number.span(), "iban")


# What a run of digits must hold for each rule to be tried: so many digits, and a mark. Most are dates or ids.
_RULES = (
    (4, b".", _ip_addresses),
    (14, b"", _cards),
    (8, b"+", _international_phones),
    (10, b"", _national_phones),
    (9, b"-", _insurance_numbers),
    (0, b"", _labelled),
)


def _iban(joined: JoinedText, at: int) -> Iterator[Hit]:
    match = pattern(
        r"(?ai)(?<!\w)[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)(?!\w)"
    ).match(joined.text, at)
    candidate = match[0] if match else ""
    # A short word after the number looks like one more group.
    while len(compact := candidate.replace(" ", "")) >= 15:
        number = "".join(str(int(char, 36)) for char in compact[4:] + compact[:4])
        if int(number) % 97 == 1 and not pattern(r"[0-9A-F]{32}\Z").match(compact):
            yield Hit(at, at + len(candidate), "iban")
            return
        candidate = candidate.rpartition(" ")[0]
