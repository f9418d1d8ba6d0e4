"""An edit replaces what was stored, and a deletion withdraws it. Neither runs anything again."""

from collections.abc import Callable

from coach import follow_up
from coach.memory import Priority, Remark
from handlers import notes, twins, withdrawal
from handlers.desk import Desk
from handlers.events import Deleted, Edited
from handlers.groups import submissions
from handlers.thread import Thread
from storage.records import Copy, Upload


async def on_edit(desk: Desk, edit: Edited) -> None:
    typed = twins.parse(edit.text)
    text = typed[0].text if typed else edit.text
    threads = await _threads_with(desk, edit.ref)
    projects = [share.project for thread in threads for share in thread.review.shares]
    for correction in desk.memory.corrections:
        if correction.why_source == edit.ref:
            correction.why = text
    for item in desk.memory.items:
        if isinstance(item, Remark | Priority) and item.source == edit.ref and item.text != text:
            item.text = text
            if isinstance(item, Priority):
                item.project = follow_up.project_named(text, projects)
            if not text.strip():
                desk.memory.remove([item])
    for thread in threads:
        for line in thread.retro.lines:
            if line.speaker == "person" and line.ref == edit.ref:
                if _decisions(line.text) != _decisions(edit.text):
                    desk.say(desk.aside("edit-decides-nothing"), thread=thread.retro.id)
                line.text = edit.text
        _save(thread)
    await _withdraw_files(desk, lambda copy: copy.message == edit.ref and copy.file not in edit.files)


async def on_delete(desk: Desk, deleted: Deleted) -> None:
    desk.memory.remove([item for item in desk.memory.items if item.source == deleted.ref])
    for correction in desk.memory.corrections:
        if correction.why_source == deleted.ref:
            correction.why = ""
    for thread in await _threads_with(desk, deleted.ref):
        # The coach's answer goes too, as it may repeat what they said.
        thread.retro.lines = [line for line in thread.retro.lines if line.ref != deleted.ref]
        desk.vault.answers.clear()
        _save(thread)
    await _withdraw_files(desk, lambda copy: copy.message == deleted.ref)


async def _threads_with(desk: Desk, ref: str) -> list[Thread]:
    retros = (await desk.vault.retros.find()).values()
    return [Thread(desk, retro) for retro in retros if any(line.ref == ref for line in retro.lines)]


def _save(thread: Thread) -> None:
    """The notes that are held follow the change. They are not sent again for it."""
    if thread.retro.notes and thread.retro.notes_file:
        thread.retro.notes_file.text = notes.render(thread)
    thread.desk.vault.retros.put(thread.retro.id, thread.retro)


def _decisions(text: str) -> list[tuple[str, str]]:
    return [(twin.verb, twin.target) for twin in twins.parse(text)]


async def _withdraw_files(desk: Desk, is_gone: Callable[[Copy], bool]) -> None:
    def is_still_there(upload: Upload) -> bool:
        upload.copies = [copy for copy in upload.copies if not is_gone(copy)]
        return bool(upload.copies)

    withdrawn = await submissions.withdraw(desk, is_still_there)
    for upload in (await desk.vault.uploads.find()).values():
        if any(map(is_gone, upload.copies)):
            upload.copies = [copy for copy in upload.copies if not is_gone(copy)]
            withdrawal.keep_until_it_expires(desk, upload)
            withdrawn += [] if upload.copies else [upload]
    if withdrawn:
        # People are told to delete a file that held a secret, and must not lose their notes by it.
        noted = [retro for retro in (await desk.vault.retros.find()).values() if retro.notes_file]
        await withdrawal.withdraw_uploads(desk, withdrawn, from_notes=False)
        has_notes = any(upload.id in retro.uploads for retro in noted for upload in withdrawn)
        names = ", ".join(upload.name for upload in withdrawn[:10])
        desk.say(desk.paragraph("withdrawn-with-notes" if has_notes else "withdrawn", files=names))
