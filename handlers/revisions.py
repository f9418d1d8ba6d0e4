"""An edit replaces what was stored, and a deletion withdraws it. Neither runs anything again."""

from collections.abc import Callable, Iterable

from coach.evidence import Evidence
from coach.memory import Correction, Item, Memory, Priority, Remark
from coach.review import Observation, Recommendation, Review, Score
from handlers import twins
from handlers.desk import Desk
from handlers.events import Deleted, Edited
from storage.records import Copy, Retro


async def on_edit(desk: Desk, edit: Edited) -> None:
    retros = await desk.vault.retros.find()
    for retro in retros.values():
        for line in retro.lines:
            if line.speaker == "person" and line.ref == edit.ref:
                line.text = edit.text
                desk.vault.retros.put(retro.id, retro)
    text = next((twin.text for twin in twins.parse(edit.text)), edit.text)
    for item in _from_message(desk.memory, edit.ref):
        if isinstance(item, Correction):
            item.why = text
        elif isinstance(item, Remark | Priority):
            item.text = text
    if not text.strip():
        desk.memory.remove(
            i for i in _from_message(desk.memory, edit.ref) if isinstance(i, Remark | Priority)
        )
    await _withdraw_files(desk, retros, lambda copy: copy.message == edit.ref and copy.file not in edit.files)


async def on_delete(desk: Desk, deleted: Deleted) -> None:
    retros = await desk.vault.retros.find()
    for retro in retros.values():
        # The coach's answer goes too, as it may repeat what they said.
        kept = [line for line in retro.lines if line.ref != deleted.ref]
        if kept != retro.lines:
            retro.lines = kept
            desk.vault.retros.put(retro.id, retro)
            desk.vault.answers.clear()
    desk.memory.remove(_from_message(desk.memory, deleted.ref))
    await _withdraw_files(desk, retros, lambda copy: copy.message == deleted.ref)


def _from_message(memory: Memory, ref: str) -> list[Item]:
    return [item for item in memory.items if item.source == ref]


async def _withdraw_files(desk: Desk, retros: dict[str, Retro], is_gone: Callable[[Copy], bool]) -> None:
    vault, uploads = desk.vault, await desk.vault.uploads.find()
    withdrawn = []
    for upload in list(uploads.values()):
        copies = [copy for copy in upload.copies if not is_gone(copy)]
        if copies and copies != upload.copies:
            upload.copies = copies
            vault.uploads.put(upload.id, upload, upload.at + desk.services.keep_logs - desk.now)
        elif copies != upload.copies:
            withdrawn.append(uploads.pop(upload.id))
    if not withdrawn:
        return
    remaining = {turn.key for upload in uploads.values() for s in upload.sessions for turn in s.turns}
    turns = {turn.key for upload in withdrawn for s in upload.sessions for turn in s.turns} - remaining
    for upload in withdrawn:
        vault.uploads.remove(upload.id)
    await withdraw_turns(desk, retros.values(), turns)
    has_notes = any(r.notes_file and upload.id in r.uploads for r in retros.values() for upload in withdrawn)
    names = ", ".join(upload.name for upload in withdrawn[:10])
    desk.say(desk.paragraph("withdrawn-with-notes" if has_notes else "withdrawn", files=names))


async def withdraw_turns(desk: Desk, retros: Iterable[Retro], turns: set[str]) -> None:
    """Removes every quote of these turns, except from notes and from what the person decided."""

    def stays(evidence: Iterable[Evidence]) -> bool:
        return not any(piece.key in turns for piece in evidence)

    vault, memory = desk.vault, desk.memory
    vault.answers.clear()
    covered = await vault.covered.find()
    for retro in retros:
        keys = covered.get(retro.id, [])
        if turns.isdisjoint(keys) or retro.review is None or retro.notes_file:
            continue
        if left := [key for key in keys if key not in turns]:
            _prune(retro.review, stays)
            retro.lines = [line for line in retro.lines if stays(line.evidence)]
            retro.recommendations = [r for r in retro.recommendations if stays(r.evidence)]
            vault.covered.put(retro.id, left)
            vault.retros.put(retro.id, retro)
        else:
            vault.covered.remove(retro.id)
            vault.retros.remove(retro.id)
    memory.remove(question for question in memory.questions if not stays(question.evidence))
    # These last, as the person's own decisions; they keep the turn's identity and lose its words.
    holders: list[Observation | Recommendation] = [
        *(c.observation for c in memory.corrections),
        *(t.recommendation for t in memory.tracked),
    ]
    for holder in holders:
        holder.evidence = [
            piece.without_words() if piece.key in turns else piece for piece in holder.evidence
        ]


def _prune(review: Review, stays: Callable[[Iterable[Evidence]], bool]) -> None:
    for observation in review.observations:
        # It keeps its place, so that the numbers in the thread still mean the same.
        if not stays(observation.evidence):
            observation.title = observation.text = observation.question = observation.subject = ""
            observation.evidence = []
    review.signals = [signal for signal in review.signals if stays(signal.evidence)]
    review.recommendations = [r for r in review.recommendations if stays(r.evidence)]
    review.scores = [score if stays(score.evidence) else Score(score.criterion) for score in review.scores]
    review.steering = [piece for piece in review.steering if stays([piece])]
    if review.strength and not stays(review.strength.evidence):
        review.strength = None
    for verdict in review.verdicts:
        verdict.trials = [trial for trial in verdict.trials if stays(trial.evidence)]
