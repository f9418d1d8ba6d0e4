"""A retro that was held inside the agent is not read as work."""

from tests.support.log_formats import Claude, Codex, only, outline, prompts, read

TOOL = "mcp__plugin_retrocoach_coach__retrocoach_"
SKILL = "<command-message>retro</command-message><command-name>/retrocoach:retro</command-name>"


def with_retro(log):
    log.user(SKILL).runs(TOOL + "start", {}).runs("Agent", {"description": "Read"}).says("1. You never test.")
    log.user("no, that is wrong").runs(TOOL + "say", {"message": "no, that is wrong"}).says("Withdrawn.")
    return log.user("thanks").says("You are welcome.")


def test_a_session_that_holds_only_a_retro_is_no_session_and_nor_are_its_sub_agents():
    log = with_retro(Claude().user("<command-name>/clear</command-name>"))
    reader = Claude("reader", isSidechain=True).user("Call retrocoach_read").runs(TOOL + "read", {})
    log.records += reader.records
    extract = read(log, Claude("just begun").user(SKILL))
    assert (extract.sessions, extract.automated) == ([], 0)


def test_the_work_around_a_retro_stays_at_its_addresses():
    log = Claude().user("dig").bash("make").says("Dug.")
    before = only(log).turns
    after = only(with_retro(log).user("water").bash("make").user("why?").says("It is dry."))
    assert after.turns[:3] == before and after.turns[3].n == 13
    assert outline(after)[3:] == [
        ("human", "water"),
        ("shell", "make", "ok"),
        ("human", "why?"),
        ("agent", "It is dry."),
    ]


def test_talk_after_a_long_pause_and_a_change_asked_for_in_the_same_breath_are_work():
    log = with_retro(Claude()).later(hours=2).user("explain grafting").says("Cut, then bind.")
    log.user("fix a.py, then my retro").runs("Edit", {"file_path": "a.py"}).runs(TOOL + "start", {})
    assert outline(only(log.says("1. You never test."))) == [
        ("human", "explain grafting"),
        ("agent", "Cut, then bind."),
        ("human", "fix a.py, then my retro"),
        ("edit", "a.py", "ok"),
    ]


def test_codexs_retro_is_left_out_and_work_on_retrocoach_itself_is_not():
    log = Codex().user("rename retrocoach_start").runs("exec_command", {"cmd": "rg retrocoach_start"}, "")
    log.user("my retro, please").runs("exec", "text(await tools.mcp__retrocoach__retrocoach_start({}))", "")
    log.says("1. You never test.").user("wrong 1").runs("retrocoach_say", {"message": "wrong 1"}, "")
    assert prompts(read(log)) == ["rename retrocoach_start"]
