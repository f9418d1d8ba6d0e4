"""Devices as the chat sees them: pairing, the list, and sealed files."""

import asyncio
import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from coach_prompts.texts import Catalogue
from handlers.core.context import Context
from handlers.core.messages import Block, Button, Buttons, Paragraph
from handlers.devices import auth
from handlers.devices.install_line import install_line
from storage import devices
from storage.devices import Device
from transcripts import seal
from transcripts.limits import MB

CODE_MINUTES = 30
_MAX_BUTTONS = 4
_NAME_ON_BUTTON = 24


class Refused(Exception):
    def __init__(self, cause: seal.Cause, catalogue: Catalogue) -> None:
        super().__init__(cause)
        self.cause: seal.Cause = cause
        self.why = catalogue.text(
            f"refused-{cause.replace('_', '-')}",
            sealed=seal.SEALED_BYTES // MB,
            opened=seal.OPENED_BYTES // MB,
        )


async def pair(ctx: Context, args: str) -> None:
    who, url = ctx.who, ctx.services.public_url
    if who.platform == "terminal":
        ctx.say(ctx.paragraph("pair-needs-chat"))
        return
    code = seal.Code(
        version=seal.PINNED_CODE_VERSION if ctx.services.is_url_pinned else seal.VERSION,
        secret=secrets.token_bytes(16),
        bot_key=await devices.public_key(ctx.services.database),
        expires=int((ctx.now + timedelta(minutes=CODE_MINUTES)).timestamp()),
        platform=who.platform,
        account=(ctx.profile.name or who.user)[:40],
        url=url,
        pin=await devices.tls_pin(ctx.services.database) if ctx.services.is_url_pinned else None,
    )
    # A laptop refuses plain HTTP to another computer.
    takes_pushes = (url or "").startswith("https:") and not ctx.services.is_url_loopback
    devices.issue(ctx.vault, code.secret, who.platform, who.user, code.expires)
    blocks = _instructions(ctx, seal.write_code(code), "push" if takes_pushes else "seal", args)
    if known := await devices.devices_of(ctx.vault):
        names = ", ".join(device.name for device in known)
        blocks += [ctx.paragraph("pair-others-stay", names=names), _revoke_buttons(ctx, known)]
    ctx.say(*blocks)


def _revoke_buttons(ctx: Context, known: Sequence[Device]) -> Buttons:
    return Buttons(
        [
            ctx.button(
                ctx.text("button-revoke", number=str(one.number), name=one.name[:_NAME_ON_BUTTON]),
                "devices revoke",
                one.number,
            )
            for one in known[-_MAX_BUTTONS:]
        ]
    )


async def preview_revoke(ctx: Context, args: str) -> Paragraph | str:
    named = [device for device in await devices.devices_of(ctx.vault) if str(device.number) == args]
    return ctx.paragraph("will-revoke", name=named[0].name) if named else "devices revoke"


def _instructions(ctx: Context, code: str, way: str, args: str) -> list[Block]:
    """Returns what to do with the code. The command for an installed Retrocoach is always among it."""
    pair_only, terms = ctx.paragraph("pair-line", code=code), ctx.aside("pair-terms", minutes=CODE_MINUTES)
    on_same = [ctx.paragraph("pair-on-same-computer")] if ctx.services.is_url_loopback else []
    if not (source := ctx.services.install_source):
        then = [ctx.paragraph(f"pair-then-{way}"), *on_same]
        return [ctx.paragraph("pair-intro"), pair_only, *then, ctx.paragraph("pair-no-source"), terms]
    windows = "windows" in args.lower()
    for_windows = Button("Windows", "/pair windows", f"{ctx.catalogue.command} pair windows")
    return [
        ctx.paragraph("pair-install-intro-windows" if windows else "pair-install-intro"),
        ctx.paragraph("pair-install-line", line=install_line(source, code, windows=windows)),
        ctx.paragraph(f"pair-install-then-{way}"),
        *on_same,
        ctx.paragraph("pair-install-needs-git" if source.startswith("git+") else "pair-install-needs"),
        ctx.paragraph("pair-if-installed"),
        pair_only,
        terms,
        *([] if windows else [Buttons([for_windows])]),
    ]


async def manage(ctx: Context, args: str) -> None:
    known = await devices.devices_of(ctx.vault)
    if asked := re.fullmatch(r"(?:revoke|remove|delete)\s+(\d{1,6})", args.strip(), re.IGNORECASE):
        for device in known:
            if device.number == int(asked[1]):
                await devices.revoke(ctx.vault, device.id)
                ctx.say(ctx.paragraph("device-revoked", name=device.name))
                return
    lines: list[Block] = [ctx.paragraph("devices-no-such")] if args.strip() not in ("", "revoke") else []
    if not known:
        ctx.say(*lines, ctx.paragraph("devices-none"), ctx.commands("pair"))
        return
    lines.append(ctx.paragraph("devices-title"))
    for device in known:
        paired = ctx.phrases.day(device.paired_at)
        state = "new" if device.synced_at is None else "pushes" if device.pushes else "seals"
        synced = ctx.phrases.day(device.synced_at or device.paired_at)
        lines.append(
            ctx.paragraph(
                f"devices-line-{state}",
                number=str(device.number),
                name=device.name,
                paired=paired,
                synced=synced,
            )
        )
    ctx.say(*lines, ctx.aside("devices-how"), _revoke_buttons(ctx, known))


async def open_sealed(ctx: Context, data: bytes) -> tuple[str, bytes]:
    """Returns the id of the device that sealed the file, and its extract, which must be scrubbed again."""
    try:
        parcel = await auth.unseal(ctx.services, data)
        _, device = await auth.admit(ctx.services, parcel, chat_of=ctx.vault.person)
        extract = await asyncio.to_thread(parcel.unpack)
    except seal.Rejected as rejected:
        raise Refused(rejected.cause, ctx.catalogue) from None
    return device.id, extract
