"""One retro's thread while a message in it is being answered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from coach.discussion.context import Discussion, Line
from coach.evidence import Evidence
from coach.lookup import LazyLogs, Logs, excerpt, stored_ids
from coach.memory import follow_up
from coach.memory.items import Fact
from coach.results import Observation, Point, Recommendation, Review, make_id
from coach_prompts.texts import Value, plain
from handlers.core.actions import Action, button_value
from handlers.core.context import Context
from handlers.core.messages import Block, Button, Buttons, Paragraph, Quote
from handlers.retro import of_pull_request, stored_logs
from reports.phrases import Phrases
from storage.logs import read_private
from storage.records.profile import Question
from storage.records.retro import Retro

_TITLE_LENGTH = 60


def as_sentence(title: str) -> str:
    return title if title[-1] in ".?!。？！" else f"{title}."


def passage_as_observation(point: Point) -> Observation:
    """Returns a part of the story as an observation of its own kind, so that it can be corrected."""
    id, title = make_id("passage", point.text), excerpt(point.text, "", _TITLE_LENGTH)
    return Observation(id=id, topic=f"story_{id}", title=title, text="", question="", evidence=point.evidence)


@dataclass
class Thread:
    """A retro, and the answer that is being put together for it."""

    ctx: Context
    retro: Retro
    ref: str = ""  # the message that is being answered
    blocks: list[Block] = field(default_factory=list)
    cited: list[Evidence] = field(default_factory=list)
    facts_to_ask: dict[str, Fact] = field(default_factory=dict)  # by topic
    proposed: list[Action] = field(default_factory=list)  # taken from a sentence, and to be confirmed
    coach_spoke: bool = False  # the model has written part of the answer
    has_request: bool = False  # the model found that the message asks for one of the bot's other actions

    @property
    def review(self) -> Review:
        assert self.retro.review, "a thread exists only once its review does"
        return self.retro.review

    @property
    def phrases(self) -> Phrases:
        return of_pull_request.phrases_for(self.ctx.phrases, self.retro)

    @property
    def can_review_again(self) -> bool:
        own = self.ctx.services.model is not None and not (self.retro.cohort or self.retro.pull_request)
        return own and (self.review.model is None or bool(self.review.gaps))

    def add(self, key: str, /, **values: Value) -> None:
        self.blocks.append(self.ctx.paragraph(key, **values))

    def quote(self, evidence: Iterable[Evidence]) -> None:
        for piece in evidence:
            self.blocks.append(Quote(piece.quote, self.phrases.source(piece)))
            self.cited.append(piece)

    def button(self, verb: str, target: str = "", number: object = "", project: str = "") -> Button:
        catalogue = self.ctx.catalogue
        return Button(
            catalogue.text(f"button-{verb}", project=project),
            button_value(self.retro.id, Action(verb, target)),
            catalogue.text(f"typed-{verb}", number=str(number)).strip(),
        )

    def buttons(self, *verbs: str, target: str = "", number: object = "", project: str = "") -> None:
        self.blocks.append(Buttons([self.button(verb, target, number, project) for verb in verbs]))

    def ask_which(self, verb: str, among: Mapping[str, tuple[str, str]]) -> None:
        """Asks which is meant, given each label's id and text. A label, typed alone, answers too."""
        self.add("which-one")
        values = {}
        for label, (id, text) in among.items():
            button = self.button(verb, id, label)
            self.add("choice", label=label, text=text)
            self.blocks.append(Buttons([button]))
            values[label] = button.value
        self.ctx.profile.pending = Question("", "", self.ctx.now, self.retro.id, labels=values)

    def point(self, target: str) -> tuple[str, Observation] | None:
        """Returns an observation, verdict or passage and its label (1, v1, s1), by that or by its id."""
        labelled = {str(n): observation for n, observation in self.review.numbered.items()}
        for n, verdict in enumerate(self.review.verdicts, 1):
            if verdict.trials:
                labelled[f"v{n}"] = follow_up.as_observation(verdict)
        labelled |= {f"s{n}": passage_as_observation(point) for n, point in self.review.passages.items()}
        return next(((label, o) for label, o in labelled.items() if target in (label, o.id)), None)

    def standing_points(self) -> dict[str, Observation]:
        """Returns the observations that have not been withdrawn, by number."""
        numbered = self.review.numbered.items()
        return {str(n): point for n, point in numbered if not self.ctx.memory.correction_of(point.id)}

    def only_point(self) -> str:
        """Returns the number of the retro's observation, if it has just one."""
        return "1" if self.review.numbered and len(self.review.observations) == 1 else ""

    def live_recommendations(self) -> list[Recommendation]:
        memory = self.ctx.memory
        return [r for r in self.retro.recommendations if not memory.correction_of(r.observation)]

    def numbered_recommendations(self) -> list[Recommendation]:
        """Returns the recommendations in the order in which they were last shown, and then the rest."""
        by_id = {recommendation.id: recommendation for recommendation in self.retro.recommendations}
        shown = [by_id[id] for id in self.retro.offered if id in by_id]
        return shown + [r for r in self.live_recommendations() if r not in shown]

    async def logs_of(self, evidence: Iterable[Evidence]) -> Logs:
        """Returns the sessions that the evidence is from, as far as they are still held."""
        ids = dict.fromkeys(id for piece in evidence for id in stored_ids(piece.session))
        return Logs(await read_private(self.ctx.vault, list(ids)))

    async def discussion(self) -> Discussion:
        if origin := self.retro.pull_request:
            logs = of_pull_request.quotes_as_logs(self.review, self.ctx.phrases.zone)
            return replace(self.discussion_of(logs), places=origin.places)
        return self.discussion_of(
            await stored_logs.for_discussion(self.ctx.vault, self.retro, self.ctx.phrases.zone)
        )

    def discussion_of(self, logs: LazyLogs) -> Discussion:
        numbered = self.numbered_recommendations()
        memory = self.ctx.memory.without_projects(self.retro.selection.excluded)
        return Discussion(self.review, memory, logs, self.retro.lines, numbered, len(self.retro.offered))

    def flush(self, *, remember: bool = True) -> None:
        """Sends what has been added as one message."""
        if self.blocks:
            self.ctx.say(*self.blocks, thread=self.retro.id)
        # A copy of another retro's advice would outlast the withdrawal of the message that worded it.
        recalled = {tracked.recommendation.text for tracked in self.ctx.memory.tracked}
        recalled -= {advice.text for advice in self.retro.recommendations}
        texts = (plain(block.spans) for block in self.blocks if isinstance(block, Paragraph))
        if remember and (
            said := " ".join(text for text in texts if not any(one in text for one in recalled))
        ):
            self.retro.lines.append(Line("coach", said, self.ref, self.cited, self.ctx.now))
        self.blocks, self.cited = [], []

    def save(self) -> None:
        self.retro.active_at = self.ctx.now
        self.ctx.vault.retros.put(self.retro.id, self.retro)
