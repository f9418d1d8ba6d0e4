"""Messages that a person sent while Claude Code worked, which get no record of the usual kind."""

from collections import Counter
from datetime import datetime

from transcripts.draft import Draft, Step, moment
from transcripts.readers import loose
from transcripts.readers.claude_records import Record
from transcripts.readers.claude_text import add_user_text

_NO_MESSAGE = ("!", '{"task_id"')  # a shell escape, and a background task's notice


class Queue:
    """Adds each such message to a draft once, whether it is in the queue's rows, an attachment, or both.

    Early 2.1 releases write only that a message left the queue. It was sent if the agent went on working,
    and taken back if the person acted first.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._waiting: list[str] = []
        self._absorbed: Counter[str] = Counter()
        self._attached: Counter[str] = Counter()
        self._has_attachments = False
        self._answered: list[Step] = []  # those taken from `removed` since the last ordinary prompt
        self.removed: list[tuple[str, datetime | None, str]] = []  # with no reason, and no answer yet

    def add_row(self, row: Record, uuid: str) -> None:
        text = "\n".join(loose.texts(row.content))
        if row.operation == "enqueue":
            self._waiting.append(text)
            # Typed again, the same words are a new message.
            self._attached.pop(text, None)
            self._absorbed.pop(text, None)
        elif row.operation == "popAll":
            self._waiting.clear()
        else:
            text = text or next(iter(self._waiting), "")
            if text in self._waiting:
                self._waiting.remove(text)
            if row.reason == "absorbed_mid_turn":
                self._add_once(text, moment(row.timestamp), uuid, self._absorbed, self._attached)
            elif row.operation == "remove" and not (row.reason or self._has_attachments):
                self.removed.append((text, moment(row.timestamp), uuid and f"{uuid} {len(self.removed)}"))

    def attach(self, typed: str, at: datetime | None, uuid: str) -> None:
        """Takes in an attachment from the queue. A release that writes one does so for all that it sends."""
        self._has_attachments = True
        self.removed.clear()
        self._add_once(typed, at, uuid, self._attached, self._absorbed)

    def answer(self, at: datetime | None) -> int:
        """Adds the removed messages that the agent had at this time, and returns their count."""
        known = len(self._answered)
        # Rows are written ahead of the replies that came before them.
        while self.removed and not (at and (removed_at := self.removed[0][1]) and at < removed_at):
            text, sent_at, uuid = self.removed.pop(0)
            parsed = Draft(self._draft.agent)
            add_user_text(parsed, text, sent_at, uuid)
            if (step := parsed.prompt) and step.text and not step.text.startswith(_NO_MESSAGE):
                step.inserted = True
                self._draft.add_prompt(step)
                self._answered.append(step)
        return len(self._answered) - known

    def follow_with(self, act: Step) -> None:
        """Takes in the person's next act. If that sends a removed message again, it had not arrived."""
        self.removed.clear()
        if act.role == "human":
            for step in self._answered:
                if f"\n{step.text}\n" in f"\n{act.text}\n":
                    step.typed = ""
            self._answered.clear()

    def _add_once(
        self, text: str, at: datetime | None, uuid: str, seen_here: Counter[str], seen_elsewhere: Counter[str]
    ) -> None:
        if seen_elsewhere[text]:
            seen_elsewhere[text] -= 1
        else:
            seen_here[text] += 1
            add_user_text(self._draft, text, at, uuid)
