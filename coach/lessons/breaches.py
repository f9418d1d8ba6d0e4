"""Finds where an agent went against a written rule, for the rules that a hook could hold it to."""

import re
from collections.abc import Container, Iterator, Sequence

from coach.evidence import Evidence
from coach.lessons.finding import Finding
from coach.lessons.guides import Guides
from coach.lessons.hook_wording import hook_for
from coach.lessons.hooks import Hook, Watch
from coach.lessons.written import holds_everywhere, rules_in
from coach.results import make_id
from coach.signals import files, phrases
from coach.signals.dialogue import Dialogue, Exchange, edited
from coach_prompts.texts import Catalogue
from transcripts.session import Session, Turn

MIN_TIMES = 2
_NARROWED = re.compile(r"\b(?:if|when|while|during|only|если|когда|при)\b", re.I)


def find(
    guides: Guides, sessions: Sequence[Session], catalogue: Catalogue, except_for: Container[str]
) -> Iterator[Finding]:
    stated: dict[Hook, tuple[str, str]] = {}
    for rule in rules_in(guides):
        if (
            holds_everywhere(rule.path, guides)
            and not _NARROWED.search(rule.context)
            and rule.text not in except_for
        ):
            for sentence in rule.sentences:
                # A log does not show reliably whether the person was asked.
                if (hook := hook_for(sentence)) and not hook.asks:
                    stated.setdefault(hook, (rule.path, sentence))
    dialogues = [Dialogue(session) for session in sessions] if stated else []
    for hook, (path, sentence) in stated.items():
        found = [piece for dialogue in dialogues for piece in breaches_in(dialogue, hook)]
        if len(found) >= MIN_TIMES:
            found.sort(key=lambda piece: piece.at.timestamp() if piece.at else 0)
            among = len({piece.session for piece in found})
            yield Finding(
                id=make_id(hook.template, hook.value),
                source="session",
                title=catalogue.text("lesson-broken-title", times=len(found)),
                what=catalogue.text(f"lesson-broken-{hook.template}", among=among, sessions=len(sessions)),
                evidence=[found[0], *found[1:][-2:]],
                rule=sentence.replace("**", "") if "/**" not in sentence else sentence,
                repeats=len(found),
                hook=hook,
                guide=path,
            )


def breaches_in(dialogue: Dialogue, hook: Hook) -> Iterator[Evidence]:
    """Yields the turns at which the hook would have stepped in: at most one for each prompt."""
    watch = Watch(hook)
    for exchange in dialogue.exchanges:
        broke = [turn for turn in exchange.work if _breaks(turn, watch)]
        if (reply := exchange.reply) and watch.stops() and not reply.text.rstrip().endswith("?"):
            broke.append(reply)
        if broke and not _was_asked_for(hook, exchange):
            yield dialogue.quote(broke[0], max(broke[0].text.find(_telling_words(hook)), 0))


def _breaks(turn: Turn, watch: Watch) -> bool:
    if edited(turn):
        return watch.edits([path for path in turn.target.split(", ") if not files.is_scratch(path)])
    if turn.action in ("shell", "escape") and turn.outcome != "rejected":
        # A call that a hook refused is logged as one that failed.
        return watch.runs(turn.target) and turn.action == "shell" and turn.outcome in ("ok", "unknown")
    return False


def _telling_words(hook: Hook) -> str:
    if hook.is_reminder:
        return {"run_before_commit": "git commit", "run_before_push": "git push"}.get(hook.template, "")
    return " ".join(hook.value.split()[:2]).strip("*/")


def _was_asked_for(hook: Hook, exchange: Exchange) -> bool:
    """Whether the prompt names what is banned, other than to ban it. The person may overrule their rule."""
    if hook.is_reminder or exchange.prompt is None:
        return False
    name = phrases.fold(hook.value.rstrip("/*").replace("/", " ").split()[-1].strip("-*"))
    sentences = re.split(r"[.!?]\s|\n", phrases.fold(exchange.prompt.text))
    named = (each for each in sentences if re.search(rf"(?<!\w){re.escape(name)}", each))
    return any(not (phrases.find("rule", each) or phrases.find("rebuke", each)) for each in named)
