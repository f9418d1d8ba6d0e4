"""Hooks in words: reads one out of a rule in English or Russian, and says what one does.

A hook knows no exceptions, so a sentence with a condition or with anything left over gives none.
"""

import re

from coach.lessons.hooks import Hook, Template, Watch
from coach_prompts.texts import Catalogue

_INSTALLERS = "npm|pnpm|yarn|bun|pip3?|poetry|pipenv|conda"
_PROGRAMS = rf"{_INSTALLERS}|git|gh|rm|make|just|mise|cargo|go|uv|docker|kubectl|terraform|pytest|ruff|mypy"
_NO_ARGUMENT = r"(?:and|or|before|after|here|for|to|in|on|by|again|yourself|with|without|commands?|yet|now)\b"
_BARE = rf"(?:{_PROGRAMS})(?: (?!{_NO_ARGUMENT})[\w./:=-]+){{0,3}}?"
_COMMAND = rf"(?:`(?P<quoted>[^`]+)`|(?P<bare>{_BARE}))"

# A label may name the rule's topic. Any other may narrow it to one part of the project.
_LABEL = re.compile(
    r"^(?:(?:run|tests?|testing|format\w*|lint\w*|git|commits?|quality|checks?|validate|and) ?)+"
    r"(?::| [-—–]) ",
    re.I,
)
_LEAD = re.compile(
    r"^(?:(?:important|critical|note|rule|please|always|also|and|you must|must|you should|remember to"
    r"|make sure (?:to|you|that)|make sure|ensure|we|you|from now on|всегда|обязательно|пожалуйста)[:,!]? )+",
    re.I,
)
_NEVER = r"(?:never(?: ever)?|do not|don't|dont|not|no|(?:никогда )?не)"
_UNASKED = re.compile(
    r",? (?:without (?:asking|checking with)(?: me| the user)?(?: first)?"
    r"|without (?:my |explicit |the user's )*(?:permission|approval|consent|confirmation|being asked)"
    r"|(?:unless|until) (?:i |the user |explicitly )*(?:ask|tell|say|told|request|instruct)\w*"
    r"(?: you| to| so| for it)*"
    r"|без (?:спроса|(?:моего )?разрешения)|пока я? ?не (?:попрошу|скажу))\b",
    re.I,
)
_CONDITION = re.compile(r"\b(?:if|unless|when|except|while|until|only|during|если|кроме|когда|пока)\b", re.I)
# What may follow a ban: a word of emphasis, and then a reason or the better way.
_END = (
    r"(?: (?:by hand|manually|directly|here|again|ever|yourself|anything|in this (?:repo|repository|project)"
    r"|руками|вручную))*(?:$|; | [-—–] | \([^)]*\)$"
    r"|, (?:it|they|use|always|run|regenerate|используй)\b| because )"
)
_NAMED_COMMANDS = {
    r"(?:use |do |делай )?(?:a )?(?:force|форс)[- ]?(?:push|пуш)\w*": "git push --force*",
    r"(?:force[- ]?push) to `?(main|master)`?": "git push --force* {}",
    r"(?:push|пушь) (?:directly |straight )?(?:to|в) (?:the )?`?(main|master)`?(?: branch)?": "git push {}",
    r"amend(?: (?:a |existing |previous )?commits?)?": "git commit --amend",
    r"(?:use |pass |commit with |используй )`?--no-verify`?": "git --no-verify",
    r"(?:skip|bypass) (?:the )?(?:git |pre-commit |commit )hooks": "git --no-verify",
    r"stash(?: changes)?": "git stash",
}
# Nobody means these for ever, so the person is asked.
_ASKED_COMMANDS = {r"(?:commit|коммить)(?: changes| code)?": "git commit", r"(?:push|пушь)": "git push"}
_EDIT = (
    r"(?:manually |hand-|directly )?(?:touch|edit|modify|change|трогай|редактируй|меняй|правь)"
    r"(?: (?:the|any|anything|files?|generated|in|under|inside|папку|файл|файлы|в))* "
    r"(?:`(?P<quoted>[^`]+)`|(?P<bare>[\w.*/-]*(?:/|\.\w)[\w.*/-]*)"
    r"|(?P<folder>[\w-]+)(?= (?:folder|directory)))"
    r"(?: (?:folder|directory|files?))?"
)
_TESTS = r"(?:(?:all |the |full |unit )*(?:tests|test suite)|(?:все )?тесты)"
_RUN = (
    rf"(?:(?:run|запускай|прогоняй|запусти|прогони) (?:(?:{_TESTS} (?:with |using )?)?"
    rf"(?:{_COMMAND}(?P<more>(?:,? (?:and |и )?`[^`]+`)*))|{_TESTS})|{_TESTS} pass)"
)
_DONE = (
    r"(?:say|tell|claim|declar|report|call|mark|consider)\w* (?:[\w']+ ){0,4}\"?(?:done|finished|complete)\"?"
)
_MOMENTS: dict[Template, str] = {
    "run_before_done": rf"before (?:you )?(?:{_DONE}|finish\w*(?: (?:a|the|any) task)?|stop\w*|are done)"
    r"|before you're done|after (?:making |every |each |any |your |code )*(?:change|edit)s?"
    r"|(?:прежде|перед тем),? (?:чем|как) (?:сказать|говорить|закончить)[\w ,«»\"]{0,20}"
    r"|после (?:каждого изменения|каждой правки|изменений)",
    "run_before_commit": r"before (?:you |every |each |any |a )?commit\w*(?: changes| code)?"
    r"|перед (?:каждым )?коммитом",
    "run_before_push": r"before (?:you |every |each |any |a )?push\w*(?: changes| code)?"
    r"|перед (?:каждым )?пушем",
}
_REPLACED = re.compile(
    rf"(?:use|используй) `?(?:{_INSTALLERS}|uv)\b[^,]*?,? (?:[-—–] )?(?:and |а )?"
    r"(?:never|not|instead of|rather than|не|вместо) "
    rf"(?:use )?`?({_INSTALLERS})`?(?: or \S+)?(?: for \w+)?{_END}",
    re.I,
)


def hook_for(rule: str) -> Hook | None:
    """Returns the valid hook that does what the sentence says, if there is one."""
    sentence = _plain(rule)
    sentence, unasked = _UNASKED.subn("", sentence)
    if _CONDITION.search(re.sub(r"`[^`]*`", "", sentence)):
        return None
    hook = _reminder(sentence) or _ban(sentence, asks=bool(unasked))
    return hook if hook and hook.is_valid and not _blocks_the_better_way(hook, sentence) else None


def names_a_better_tool(rule: str) -> bool:
    """Whether it is like "use pnpm, not npm". An agent that is told so beforehand seldom needs a hook."""
    return bool(_REPLACED.match(_plain(rule)))


def describe(hook: Hook, catalogue: Catalogue) -> str:
    """Says what the hook will do."""
    what = f"`{hook.value}`" if hook.value else catalogue.text("hook-any-tests")
    return catalogue.text(f"hook-does-{hook.template}", what=what)


def _plain(rule: str) -> str:
    words = " ".join(re.sub(r"(?<![/*])\*\*(?![/*])", "", rule).replace("’", "'").split())
    return _LEAD.sub("", _LABEL.sub("", words)).rstrip(".!")


def _reminder(sentence: str) -> Hook | None:
    for template, moment in _MOMENTS.items():
        for form in (rf"{_RUN},? (?:{moment})", rf"(?:{moment}),? (?:always |всегда )?{_RUN}"):
            if found := re.match(form + _END, sentence, re.I):
                named = [found["quoted"] or found["bare"], *re.findall(r"`([^`]+)`", found["more"] or "")]
                return Hook(template, " && ".join(filter(None, named)))
    return None


def _ban(sentence: str, *, asks: bool) -> Hook | None:
    def banned(what: str) -> re.Match[str] | None:
        return re.match(rf"{_NEVER} (?:{what}){_END}", sentence, re.I)

    on_command: Template = "ask_command" if asks else "block_command"
    if found := _REPLACED.match(sentence):
        return Hook(on_command, found[1].lower())
    for wording, command in (_NAMED_COMMANDS | _ASKED_COMMANDS).items():
        if found := banned(wording):
            return Hook(
                "ask_command" if wording in _ASKED_COMMANDS else on_command, command.format(*found.groups())
            )
    if found := banned(_EDIT):
        path = found["quoted"] or found["bare"] or f"{found['folder']}/"
        # Without a dot or a slash it may as well be a function.
        return Hook("ask_edit" if asks else "block_edit", path) if re.search(r"[./]", path) else None
    if found := banned(rf"(?:(?P<run>run|запускай) |use |do |используй |делай )?{_COMMAND}"):
        command = found["quoted"] or found["bare"]
        # One can "use" a function too. And what is not to be run "directly" is run through something else.
        is_command = found["run"] or re.match(rf"(?:{_PROGRAMS})(?: |$)", command)
        return Hook(on_command, command) if is_command and "directly" not in sentence else None
    return None


def _blocks_the_better_way(hook: Hook, sentence: str) -> bool:
    """Whether it would stop another command that the sentence names, as in "never `a`, use `uv run a`"."""
    others = (span for span in re.findall(r"`([^`]+)`", sentence) if span != hook.value)
    is_lease = "--force-with-lease" in sentence and "--force*" in hook.value
    return not hook.is_reminder and (is_lease or any(map(Watch(hook).runs, others)))
