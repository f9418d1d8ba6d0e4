"""Plays the model behind the loopback server. It sees only the request, and quotes only what is in it."""

import json
import re

from coach_prompts.prompts import CRITERIA

ADVICE = {
    "text": "Answer an open question before the next task.",
    "trigger": "The agent ends on a question.",
    "check": "The next prompt answers it.",
    "suggested": "",
}


def prompts_in(text):
    """Returns each typed turn of a request, as a quote."""
    return [
        {"session": session, "turn": int(n), "role": "human", "quote": said[:60].replace("‹", "<")}
        for session, turns in re.findall(r'<session id="([^"]+)"[^>]*>(.*?)</session>', text, re.DOTALL)
        for n, said in re.findall(
            r'<turn n=(\d+) role="human"(?: at="[^"]*")?>(.*?)</turn>', turns, re.DOTALL
        )
    ]


def tagged(tag, call):
    """Returns the text of the request's last element with this tag, or None."""
    found = re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", call.prompt, re.DOTALL)
    return found[-1] if found else None


def collected_quotes(call):
    """Returns the quotes that the collectors handed to the judge."""
    lines = map(json.loads, tagged("moments", call).strip().split("\n"))
    return [as_quote(line["evidence"][-1]) for line in lines if line.get("about") == "theme"]


def as_quote(listed):
    return dict(zip(("session", "turn", "role", "quote"), listed, strict=True))


def collection(call):
    """A collector's answer: a moment for each of the first 24 prompts."""
    moments = [
        {
            "evidence": [quote],
            "note": "They asked for this.",
            "about": "theme",
            "criterion": None,
            "reads_as": "neutral",
        }
        for quote in prompts_in(call.prompt)[:24]
    ]
    return {"moments": moments, "pushback": [], "trials": [], "steering": []}


def observation(quote, topic, text="You moved on before this was settled.", **changes):
    wording = {"title": f"About {topic.replace('_', ' ')}", "text": text, "question": "What did you decide?"}
    advice = ADVICE | {"text": f"{ADVICE['text']} ({topic})"}
    return {
        "evidence": [quote],
        "topic": topic,
        "signal": None,
        "criterion": None,
        "wording": wording,
        "advice": advice,
    } | changes


def judgement(call):
    """The judge's answer: two observations and three scores, from the first quotes."""
    quotes = collected_quotes(call)
    return {
        "story": [],
        "loose_ends": [],
        "observations": [
            observation(quote, topic)
            for quote, topic in zip(quotes, ("moving_on", "late_limits"), strict=False)
        ],
        "strength": None,
        "follow_ups": [],
        "scores": [
            {"criterion": criterion, "evidence": [quote], "reason": "The task had a clear aim.", "score": 3}
            for criterion, quote in zip(CRITERIA, quotes[:3], strict=False)
        ],
    }


def ruling(point, **changes):
    flags = {
        "evidence_shows_it": True,
        "leans_on_the_unseen": False,
        "already_corrected": False,
        "steered": False,
    }
    rest = {"would_apply_advice": True, "rewrite": None, "better_advice": None, "better_score": None}
    return {"point": point} | flags | rest | changes


def critique(call, **by_point):
    """The critic's answer. It passes every point, but for the changes given by a point's name."""
    names = re.findall(r'<point name="([^"]+)"', call.prompt)
    return {"rulings": [ruling(name, **by_point.get(name.replace("-", "_"), {})) for name in names]}


def last_line(call):
    """Returns what the person said last in the discussion."""
    return json.loads(tagged("discussion", call).strip().split("\n")[-1])["person"]


def reply(text="What would you do next time?", evidence=(), **changes):
    """The coach's answer in a discussion."""
    passages = [{"tells_of_logs": bool(evidence), "evidence": list(evidence), "text": text}] if text else []
    return {"lookups": [], "counts": [], "heard": [], "passages": passages, "proposal": None} | changes


def heard(kind, their_words, number=None, project=None, of_verdict=False, signal=None):
    """An action that the model reports having found in the person's words."""
    return {
        "their_words": their_words,
        "kind": kind,
        "number": number,
        "project": project,
        "of_verdict": of_verdict,
        "of_story": False,
        "signal": signal,
    }


def notes(call):
    """The answer for the notes. It writes up retracted observations too, which the code must drop."""
    entries = [
        {
            "section": "avoiding",
            "observation": o["number"],
            "evidence": o["evidence"],
            "text": f"We arrived here: {o['title']}",
        }
        for o in json.loads(tagged("review", call))["observations"]
    ]
    return {
        "entries": entries,
        "question": "What will you settle first?",
        "question_observation": None,
        "withdrawn_recommendations": [],
        "proposals": [],
    }


def choosing(command, likely=(), faq=()):
    return lambda call: {"command": command, "faq": list(faq), "likely": list(likely)}


class Player(dict):
    """Maps each answer's shape to a function of the call. A test swaps the ones that it is about."""

    def __init__(self):
        super().__init__(
            Collection=collection,
            Sifting=lambda call: {"keep": list(range(1, 1000))},
            Judgement=judgement,
            Repair=lambda call: {
                "strength": None,
                **{part: [] for part in ("story", "loose_ends", "observations", "follow_ups", "scores")},
            },
            Critique=critique,
            Reply=lambda call: reply(),
            Notes=notes,
            Intent=choosing(""),
            GroupReply=lambda call: {"about": [], "text": "What would the rest of you try?"},
        )

    def __call__(self, call):
        is_repair = call.shape == "Judgement" and tagged("rejected", call)
        return self["Repair" if is_repair else call.shape](call)
