"""What passes between a device and its bot: the pairing code, the sealed parcel and the sealed reply.

A parcel is a header in the clear (mark, version, the id of the bot's key, length) and then, under HPKE,
the device's signature, a label and the compressed extract. HPKE hides it; the signature says whose it is.
"""

import base64
import hashlib
import secrets
import struct
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from msgspec import Meta, Struct

from transcripts.limits import MB

VERSION = 1
PINNED_CODE_VERSION = 2  # a laptop that knows only version 1 refuses such a code, and asks for an update
SEALED_BYTES = 19 * MB  # Telegram hands a bot no file over 20 MB
OPENED_BYTES = 64 * MB
INSTRUCTIONS_BYTES = 4 * MB
CODE_MARK = "secret_RC"  # the scrubber takes what begins like this for a key, wherever it turns up

Cause = Literal[
    "not_sealed",
    "newer",
    "truncated",
    "tampered",
    "oversized",
    "other_bot",
    "other_person",
    "unknown_device",
    "revoked",
    "files_only",
    "code_used",
    "code_expired",
    "replayed",
    "no_consent",
    "unreadable",
    "full",
    "no_length",
    "too_fast",
]

_MARK = b"\x89RETROCOACH\0"  # binary, so that no chat takes the file for text and rewrites it
_HEADER = struct.Struct(f">{len(_MARK)}sB8sI")
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
_HPKE_BYTES = 48
_SIGNATURE_BYTES = 64
_CHECKSUM_BYTES = 4

Purpose = Literal["pair", "push", "file", "instructions"]
Landed = Literal["hook", "line", "undone"]
KeyBytes = Annotated[bytes, Meta(min_length=32, max_length=32)]
Short = Annotated[str, Meta(max_length=200)]


class Rejected(Exception):
    """Raised when a parcel is refused. It carries the cause, and nothing of the parcel."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause: Cause = cause


class Code(Struct, array_like=True):
    """A pairing code: all that a device needs to register with the bot.

    A new field goes last, where older laptops pass over it, and has a default for older codes. If they
    cannot work without it, a code that holds it has a higher version.
    """

    version: int
    secret: bytes
    bot_key: KeyBytes
    expires: Annotated[int, Meta(ge=0, lt=2**35)]  # seconds since 1970
    platform: Short
    account: Short
    url: str | None
    pin: KeyBytes | None = None  # the public key of the bot's own TLS listener, if `url` leads there

    @property
    def expires_at(self) -> datetime:
        return datetime.fromtimestamp(self.expires, UTC)


class Keys(Struct):
    """A device's private keys."""

    signing: KeyBytes
    opening: KeyBytes

    @classmethod
    def generate(cls) -> "Keys":
        return cls(Ed25519PrivateKey.generate().private_bytes_raw(), new_key())

    @property
    def signer(self) -> bytes:
        return Ed25519PrivateKey.from_private_bytes(self.signing).public_key().public_bytes_raw()


class Label(Struct, kw_only=True):
    """What a parcel is for, and what the device tells the bot along with it."""

    purpose: Purpose
    name: Short
    # Until the device knows that it is registered: the code's secret, and the device that it was before.
    secret: bytes | None = None
    replaces: Short | None = None
    sequence: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0  # rises with each request
    # The request by which the bot had taken all that was pushed. One that has not seen it was restored.
    last_push: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    has_lost_turns: bool = False  # asks the bot to tell the person that these wait for their yes
    notes_held: list[str] | None = None  # SHA-256 of those it has; None if it wants none
    updates: list[str] = []  # the keys of turns that were sent before, and have grown since
    landings: dict[Short, Landed] = {}  # what became of the bot's lessons, by theme id
    # Only the bot can read this, so a reply that is bound to it is the bot's, and is to this request.
    challenge: bytes = msgspec.field(default_factory=lambda: secrets.token_bytes(16))


class _Contents(Struct, array_like=True):
    signer: KeyBytes
    reply_key: KeyBytes
    label: Label
    packed: bytes


class Instructions(Struct):
    """A project's scrubbed instruction files. An "instructions" parcel holds this in place of an extract."""

    project: Short
    files: dict[Short, str]


class Note(Struct):
    name: str
    text: str
    earlier: list[str] = []


class Proposal(Struct, kw_only=True):
    """The parts of a lesson. With no template and no skill, it is a line for the conventions file."""

    project: str
    rule: str
    agent: str = ""  # whose files it is for
    name: str = ""
    theme_id: str = ""
    template: str = ""  # of a hook
    value: str = ""
    hooked_agents: list[str] = []
    skill: str = ""  # its body
    is_chore: bool = False


class Reply(Struct):
    """The bot's answer to a parcel."""

    next_retro: Annotated[datetime, Meta(tz=True)] | None = None
    advice: list[str] = []
    notes: list[Note] = []
    lessons: list[Proposal] = []
    now: Annotated[datetime, Meta(tz=True)] | None = None  # by the bot's clock
    account_is_new: bool = False  # the device that this one replaces is unknown, as after an erasure
    # The last request that the bot knows, if that is before `Label.last_push`. It then did nothing else.
    restored_to: int | None = None


@dataclass(frozen=True)
class Parcel:
    """A decrypted parcel whose signature by `device` is valid.

    Whether that device is paired is not checked.
    """

    device: str
    label: Label = field(repr=False)
    reply_key: bytes
    packed: bytes = field(repr=False)

    def unpack(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(self.packed, OPENED_BYTES + 1)
        except zlib.error:
            raise Rejected("tampered") from None
        if len(data) > OPENED_BYTES:
            raise Rejected("oversized")
        if not unpacker.eof:
            raise Rejected("truncated")
        return data


def new_key() -> bytes:
    return X25519PrivateKey.generate().private_bytes_raw()


def public_key(private: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


def key_id(public: bytes) -> str:
    return hashlib.sha256(public).hexdigest()[:16]


def device_id(signer: bytes) -> str:
    return hashlib.sha256(signer).hexdigest()[:32]


def write_code(code: Code) -> str:
    """Encodes a pairing code as letters and digits after the mark, which no chat or shell changes."""
    data = msgspec.msgpack.encode(code)
    return CODE_MARK + base64.b32encode(data + _checksum(data)).decode().rstrip("=")


def read_code(text: str) -> Code:
    """Decodes a pairing code. Raises ValueError if it was not copied whole."""
    letters = "".join(text.split()).strip("`").removeprefix(CODE_MARK)
    raw = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    data, check = raw[:-_CHECKSUM_BYTES], raw[-_CHECKSUM_BYTES:]
    if check != _checksum(data):
        raise ValueError("the code's checksum does not match")
    try:
        return msgspec.msgpack.decode(data, type=Code)
    except msgspec.DecodeError:
        raise ValueError("the code is of an unknown form") from None


def seal(data: bytes, label: Label, keys: Keys, bot_key: bytes) -> bytes:
    contents = msgspec.msgpack.encode(
        _Contents(keys.signer, public_key(keys.opening), label, zlib.compress(data))
    )
    length = _HEADER.size + _HPKE_BYTES + _SIGNATURE_BYTES + len(contents)
    header = _HEADER.pack(_MARK, VERSION, bytes.fromhex(key_id(bot_key)), length)
    # The header is signed too, so one bot cannot pass a device's parcel on to another.
    signature = Ed25519PrivateKey.from_private_bytes(keys.signing).sign(header + contents)
    return header + _SUITE.encrypt(signature + contents, X25519PublicKey.from_public_bytes(bot_key), header)


def is_sealed(data: bytes) -> bool:
    return data.startswith(_MARK)


def sealed_for(data: bytes) -> str:
    """Checks the parcel's header, and returns the id of the key that opens it."""
    if not is_sealed(data):
        raise Rejected("not_sealed")
    if len(data) > SEALED_BYTES:
        raise Rejected("oversized")
    if len(data) < _HEADER.size:
        raise Rejected("truncated")
    _, version, id, length = _HEADER.unpack_from(data)
    if version > VERSION:
        raise Rejected("newer")
    if len(data) < length:
        raise Rejected("truncated")
    return bytes(id).hex()


def unseal(data: bytes, private: bytes) -> Parcel:
    header, body = data[: _HEADER.size], data[_HEADER.size :]
    try:
        plain = _SUITE.decrypt(body, X25519PrivateKey.from_private_bytes(private), header)
        signature, signed = plain[:_SIGNATURE_BYTES], plain[_SIGNATURE_BYTES:]
        contents = msgspec.msgpack.decode(signed, type=_Contents)
        Ed25519PublicKey.from_public_bytes(contents.signer).verify(signature, header + signed)
    except (InvalidTag, InvalidSignature, msgspec.DecodeError, ValueError, RecursionError):
        raise Rejected("tampered") from None
    return Parcel(device_id(contents.signer), contents.label, contents.reply_key, contents.packed)


def seal_reply(reply: Reply, parcel: Parcel) -> bytes:
    key = X25519PublicKey.from_public_bytes(parcel.reply_key)
    return _SUITE.encrypt(msgspec.json.encode(reply), key, _reply_context(parcel.label))


def open_reply(data: bytes, label: Label, keys: Keys) -> Reply:
    try:
        plain = _SUITE.decrypt(data, X25519PrivateKey.from_private_bytes(keys.opening), _reply_context(label))
        return msgspec.json.decode(plain, type=Reply)
    except (InvalidTag, msgspec.DecodeError, ValueError):
        raise Rejected("tampered") from None


def _reply_context(label: Label) -> bytes:
    """Returns the HPKE context that binds a reply to its request."""
    return _MARK + b"reply" + label.challenge


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_CHECKSUM_BYTES]
