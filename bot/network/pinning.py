"""TLS between a laptop and the bot with no certificate authority: the pairing code holds the bot's key.

The laptop makes that public key the only authority that it trusts. OpenSSL then refuses any other
server during the handshake, directly or through a proxy, before a byte of the request is sent.
"""

import secrets
import ssl
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat

_AUTHORITY = "CN=Retrocoach pairing"
_SERVER = "CN=Retrocoach pushes"
# The pin decides, so that no wrong clock and no renewal can stop a push.
_VALID_FROM, _VALID_UNTIL = datetime(1970, 1, 2, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)


def client_context(pin: bytes) -> ssl.SSLContext:
    """Returns a context that accepts only a server which holds the private key of `pin`."""
    # A trusted certificate's own signature is not checked, so any key may make it.
    authority = _certificate(
        _AUTHORITY, Ed25519PublicKey.from_public_bytes(pin), Ed25519PrivateKey.generate()
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.load_verify_locations(cadata=authority.decode())
    return context


def server_context() -> ssl.SSLContext:
    """Returns a context for `load_key`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def load_key(context: ssl.SSLContext, key: Ed25519PrivateKey) -> None:
    """Makes the server show this key's certificate from its next connection on."""
    # Python loads a key only from a file, so it is written under a password that is never kept.
    password = secrets.token_hex().encode()
    encrypted = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, BestAvailableEncryption(password))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "server.pem")
        file.write_bytes(encrypted + _certificate(_SERVER, key.public_key(), key))
        context.load_cert_chain(file, password=password)


def _certificate(subject: str, key: Ed25519PublicKey, signer: Ed25519PrivateKey) -> bytes:
    issuer, name = map(x509.Name.from_rfc4514_string, (_AUTHORITY, subject))
    builder = x509.CertificateBuilder(issuer, name, key, 1, _VALID_FROM, _VALID_UNTIL)
    constraints = x509.BasicConstraints(ca=subject == _AUTHORITY, path_length=None)
    return builder.add_extension(constraints, critical=True).sign(signer, None).public_bytes(Encoding.PEM)
