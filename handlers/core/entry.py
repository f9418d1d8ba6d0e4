"""One entry of the table of actions, which `handlers/commands.py` puts together from each folder's own."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from coach_prompts.texts import Catalogue
from handlers.core.context import Context
from handlers.core.messages import Paragraph

Handler = Callable[[Context, str], Awaitable[None]]
# Says what a yes will do, with its values. For what would be refused, it gives a command that changes nothing
# and says why. None leaves it at the entry's own line.
Preview = Callable[[Context, str], Awaitable[Paragraph | str | None]]
# A reviewer or a student is of a cohort, and a lead or a member of a team. A founder may start a group.
# An outsider is in no cohort.
Role = Literal["anyone", "admin", "founder", "reviewer", "student", "lead", "member", "outsider"]
Section = Literal["start", "progress", "schedule", "devices", "preferences", "lessons", "groups", "data"]


@dataclass(frozen=True)
class Entry:
    """Something that a person can ask for, by command, by button or in their own words.

    Its texts are in the catalogue, under its name with hyphens for spaces:

    - `about-NAME` says in one line what it does, for the menu, its button and the model.
    - `example-NAME` is what to type. It starts with the name in that language, in as many words.

    Sentences that ask for it are in the catalogue's `examples.txt`.
    """

    name: str  # the words after `/retro`, such as "pause" or "cohort leave"
    handler: Handler | None = None  # is given the words after the name. With none, the first word's is used
    _: KW_ONLY
    section: Section | None = None  # the line of the help that names it
    who: tuple[Role, ...] = ("anyone",)  # to whom it is offered. The handler must still check
    needs_consent: bool = True  # false only if it shows, stops or removes what is held, and reaches no model
    # Whether it changes something or writes to others. If so, it is confirmed unless given as a command.
    lasting: Literal["never", "with_args", "always"] = "never"
    preview: Preview | None = None
    erases: bool = (
        False  # it cannot be undone, so it is not taken from a coding agent that relays their words
    )
    free_text: bool = False  # its words may be many, and keep their line breaks
    is_bare: bool = False  # its name, with any numbers, is a command even without `/retro`
    in_retro: bool = False  # it is one of a retro's actions, which `core/actions.py` parses
    takes_point: bool = False  # its first word is the number of an observation or a recommendation
    is_answer: bool = False  # it only gives a fixed text
    is_small_talk: bool = False
    waits_for_uploads: bool = False
    in_menu: bool = False  # Telegram's
    in_terminal: bool = True

    @property
    def key(self) -> str:
        return self.name.replace(" ", "-")

    def name_in(self, catalogue: Catalogue) -> str:
        """Returns what is typed for it in the catalogue's language."""
        return " ".join(catalogue.text(f"example-{self.key}").split()[: len(self.name.split())])


def says(*keys: str, buttons: tuple[str, ...] = ()) -> Handler:
    """Returns a handler that gives a fixed answer: these texts, and buttons for these commands."""

    async def handler(ctx: Context, args: str) -> None:
        offered = [name for name in buttons if ctx.catalogue.has(f"about-{name}")] if ctx.platform else []
        ctx.say(*map(ctx.paragraph, keys), *([ctx.commands(*offered)] if offered else []))

    return handler
