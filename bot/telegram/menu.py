"""The command menu, in each language that the catalogue has it in."""

import logging
from functools import partial
from importlib.resources import files

from telegram import Bot, BotCommand

from bot.chat_common import with_retries
from bot.telegram.errors import translate_errors
from coach_prompts.texts import Catalogue
from handlers.commands import TABLE
from handlers.core.chat import SendLater, Undeliverable

log = logging.getLogger(__name__)

COMMANDS = [entry.name for entry in TABLE.values() if entry.in_menu]


async def publish_menu(api: Bot, pause: float) -> None:
    """Sets the menu for each language. English is for everyone whose language has none."""
    for folder in (files("coach_prompts") / "catalogue").iterdir():
        if not (folder / "telegram.ftl").is_file():
            continue
        catalogue, language = Catalogue(folder.name), None if folder.name == "en" else folder.name
        menu = [BotCommand(name, catalogue.text(f"about-{name}")) for name in COMMANDS]
        try:
            publish = partial(api.set_my_commands, menu, language_code=language)
            await with_retries(publish, pause, translate_errors)
        except (SendLater, Undeliverable):
            log.warning("Could not set Telegram's command menu (%s). Typed commands work.", folder.name)
