"""A company's network on loopback: a CA of its own, HTTPS hosts under `.test`, and a forward proxy.

The proxy takes only CONNECT, wants a password, and leads only to the hosts that `publish` has made.
"""

import asyncio
import base64
import socket
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from yarl import URL

DOMAIN = "corp.test"
_VIA_PROXY = "proxy:open sesame"


def write_certificate(folder):
    """Writes a self-signed certificate, and returns its file and a server's TLS context."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, DOMAIN)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(f"*.{DOMAIN}")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    (folder / "ca.pem").write_bytes(certificate.public_bytes(Encoding.PEM))
    (folder / "key.pem").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "ca.pem", folder / "key.pem")
    return folder / "ca.pem", context


def resolve_to_loopback(monkeypatch):
    """Makes the company's host names resolve to loopback, and every other name fail."""
    real = socket.getaddrinfo

    def look_up(host, *arguments, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if name != "127.0.0.1" and not name.endswith(DOMAIN):
            raise socket.gaierror
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


class CompanyNetwork:
    def __init__(self, folder):
        self.ca, self._tls = write_certificate(folder)
        self.blocked = set()
        self.ways = {}  # by host: "proxy", "direct" or both
        self._ports, self._tunnels, self._servers, self._writers = {}, set(), [], []

    async def __aenter__(self):
        self.proxy = f"http://{_VIA_PROXY.replace(' ', '%20')}@127.0.0.1:{await self._listen(self._tunnel)}"
        return self

    async def __aexit__(self, *_):
        for each in (*self._servers, *self._writers):
            each.close()

    async def publish(self, name, url):
        """Puts HTTPS in front of a plain loopback server, and returns the new address."""
        host, plain = f"{name}.{DOMAIN}", URL(url)

        async def front(reader, writer):
            way = "proxy" if writer.get_extra_info("peername") in self._tunnels else "direct"
            self.ways.setdefault(name, set()).add(way)
            await self._join((reader, writer), await asyncio.open_connection("127.0.0.1", plain.port))

        port = await self._listen(front, ssl=self._tls)
        self._ports[f"{host}:{port}"] = port
        return f"https://{host}:{port}{plain.path}".rstrip("/")

    def lead_to(self, address, port):
        """Makes the proxy, and nothing else, lead from `host:port` to a loopback port as it is."""
        self._ports[address] = port

    async def _listen(self, serve, **options):
        self._servers.append(await asyncio.start_server(serve, "127.0.0.1", 0, **options))
        return self._servers[-1].sockets[0].getsockname()[1]

    async def _tunnel(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        method, target = head.decode().split()[:2]
        if base64.b64encode(_VIA_PROXY.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        elif method != "CONNECT" or target not in self._ports or target.split(".")[0] in self.blocked:
            writer.write(b"HTTP/1.1 403 Forbidden\r\n\r\n")
        else:
            far = await asyncio.open_connection("127.0.0.1", self._ports[target])
            self._tunnels.add(far[1].get_extra_info("sockname"))
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await self._join((reader, writer), far)
        writer.close()

    async def _join(self, near, far):
        async def copy(reader, writer):
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    writer.write(data)
            writer.close()

        self._writers += [near[1], far[1]]
        await asyncio.gather(copy(near[0], far[1]), copy(far[0], near[1]))
