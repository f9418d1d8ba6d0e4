import pytest

from tests.support.log_formats import Claude, Codex, causes, only, outline, prompts, read, samples, specstory
from tests.support.more_agents import opencode_export, opencode_messages, text

UNSEEN = [
    "<budget-warning>Most of the allowance is spent.</budget-warning>",
    '<ci_result run="7">\n<status>failed</status>\n</ci_result>',
    "<peer-note from='b'>\nI changed this:\n<div>roses</div>\n</peer-note>",
    "<MONITOR_EVENT>disk is full</MONITOR_EVENT>\n\n<next-step>Look.</next-step>",
    "<workspace_state>\n  <open>a.py</open>\n</workspace_state>",
    "<heartbeat>Look at the deploy.</heartbeat>",
    "<QuotaNotice>It resets at five.</QuotaNotice>",
    '<cron-fired id="7"/>',
    "<mcp:e2e-result>ok</mcp:e2e-result>",
    "<monitor-event>\n  <status>done</status>\n</monitor-event>",
    "<permissions instructions>The sandbox is on.</permissions instructions>",
    "[Automated message] The build failed.",
    "[system] The user has left plan mode.",
    "<workspaceChange>two files were added</workspaceChange>",
    "<harness_config>No network.</harness_config>",
    "<done-check>Answer in <done-check>yes</done-check> form.</done-check>",
    "<done-check>Answer in a <done-check> block.</done-check>",
    "<type-diagnostics>\n  <line>stray <div> in {{bed}}</line>\n</type-diagnostics>",
    "<background_task>The pump has stopped.</background_task>",
    "<!-- PLUGIN_MARK -->",
    "<approval_request>\nThe user must approve this.\n</approval_request>",
    "<quota-notice>Low.</quota-notice>\n<!-- PLUGIN_MARK -->",
    "[SYSTEM DIRECTIVE: WEEDER]\n\nGo on weeding.\n<!-- PLUGIN_MARK -->",
    'Another Claude session sent a message:\n<agent-message from="b">Dug.</agent-message>\n\nAnswer it.',
]
PASTED = [
    '<div class="bed">roses</div>',
    "<project>\n  <name>garden</name>\n</project>",
    '<plant-card :bed="north">Roses</plant-card>',
    "<plant-list>\n  <li>Roses</li>\n</plant-list>",
    '<intent-filter>\n    <action android:name="dig" />\n</intent-filter>',
    "<seed_order>\n  <count>4</count>\n</seed_order>",
    "<session-config>\n  <timeout>30</timeout>\n</session-config>\nis this minutes?",
    "<app-header>Garden</app-header> is drawn twice",
    "why is this empty\n<plant-card>Roses</plant-card>",
    "the log shows:\n<sync-notice>late</sync-notice>",
    "```\n<sync-notice>late</sync-notice>\n```",
    "<task_description>Water the roses</task_description>",
    "<error_log>dry</error_log>\nwhy?",
    "<budget-warning> is never closed",
    "<task>Water the roses</task>",
    "<router-outlet></router-outlet>",
    "<notification-banner>Saved.</notification-banner> should fade",
    "<session-timeout>30</session-timeout> is this minutes?",
    "<current_behavior>It leaks.</current_behavior>\n<expected_behavior>It holds.</expected_behavior>\nfix",
    "fix it\n<additional_context>\nThe pump is new.\n</additional_context>",
    "fix it\n<bug_report>\nThe user clicked twice.\n</bug_report>",
    "<user_message>hello</user_message>\n<bot_message>hi</bot_message>",
    "<div>a</div>\n<sync-notice>late</sync-notice>\n<div>b</div>",
    "[System] in the menu is blank",
    "[system] The user table is empty, why?",
    "<bed_plan><rows>4</rows></bed_plan>",
    "<sessionTimeout>30</sessionTimeout>",
    "<systemPrompt>You water roses.</systemPrompt>",
    "<system_prompt>You water roses.</system_prompt>",
    "who is this\n<agent_name>Fern</agent_name>",
    "strip every <water_reminder>at six</water_reminder>",
    "<feature_request>\nAdd a pond.\n</feature_request>",
    "<garden_context>\nIt is shady.\n</garden_context>\n<your_task>\nPick ferns.\n</your_task>",
    "<current_task>\nMove the beds.\n</current_task>\nStart north.",
    "<review_comments>\nIt is shown to the user twice.\n</review_comments>\nmend these",
    "<!-- the pond goes here -->",
    "<!-- prettier-ignore -->",
    "<permission_rules>\nGuests may only read.\n</permission_rules>\nbuild these",
    "Another Claude session sent a message that puzzles me, explain it:\nDug.",
    "[System: Debian 13]\nthe pump does not start",
    # Sentences about what the clients are known to write.
    "<task-notification> is printed raw",
    "<command-name> is the tag to parse",
    "<skill> tags are not parsed",
    "Stop hook feedback is too noisy",
    "Another Claude session sent a message: what is that?",
    "why does <system-reminder>x</system-reminder> show up?",
    "```\n<system-reminder>x</system-reminder>\n```\nparse this",
]


@pytest.mark.parametrize("envelope", UNSEEN)
def test_an_envelope_of_an_unseen_kind_is_no_prompt(envelope):
    for log in (Claude(), Codex()):
        assert prompts(read(log.user("go").says("ok").user(envelope).says("ok"))) == ["go"]
    for name in ("gemini", "specstory", "cursor export"):
        assert prompts(read(samples(second=envelope)[name])) == ["Water the roses"]
    assert prompts(read(f"User: go\nAI: ok\n\n---\n\nUser: {envelope}\n\n---\n\nAI: ok")) == ["go"]


@pytest.mark.parametrize("pasted", PASTED)
def test_pasted_markup_is_kept_whole(pasted):
    for name, log in samples(second=pasted).items():
        assert name == "scrollback" or prompts(read(log))[1:] == [pasted], name


@pytest.mark.parametrize(
    "message",
    [
        "<quota-notice>Nearly spent.</quota-notice>\ndig here",
        "<terminal_focus>The user has a shell open.</terminal_focus>dig here",
        "dig here\n\n<editor_state>\nline 4 of a.py\n</editor_state>",
        '<ide-cursor line="4"/>\n<git_status>clean</git_status>\ndig here\n<reminder>Plan first.</reminder>',
        "<editor-context>\n  <file>a.py</file>\n</editor-context>\ndig here",
        "dig here<mode_reminder>Plan first.</mode_reminder>",
        "<rules>Be brief.</rules>\n<user_query>dig here</user_query>",
        "<open_tabs>a.py</open_tabs>\n<user_request>dig here</user_request>",
        'dig <pasted_content id="a1">\nhere\n</pasted_content id="a1">',
        [{"type": "text", "text": "<open-tabs>a.py</open-tabs>"}, {"type": "text", "text": "dig here"}],
    ],
)
def test_words_are_kept_without_the_envelopes_around_them(message):
    assert prompts(read(Claude().user(message))) == ["dig here"]


def test_a_message_that_the_log_marks_as_typed_is_never_dropped():
    assert prompts(read(Claude().user(UNSEEN[0], promptSource="typed"))) == [UNSEEN[0]]


@pytest.mark.parametrize(
    "block",
    [
        "<notification>\nWater at six.\n</notification>",
    ],
)
def test_a_block_in_doubt_stays_if_the_log_marks_it_as_typed_or_is_codexs(block):
    for typed in (f"{block}\nmend it", f"mend it\n{block}"):
        sent = f"<system_instruction>Be brief.</system_instruction>\n{typed}\n<git_status>clean</git_status>"
        assert prompts(read(Claude().user(sent, promptSource="typed"))) == [typed]
        assert prompts(read(Codex().user(sent))) == [typed]


def test_a_log_whose_every_prompt_looks_like_an_envelope_is_named():
    assert causes(read(("log", Claude().user(UNSEEN[0]).says("ok")))) == [("log", "no_prompts")]


def test_a_command_is_kept_without_its_expansion():
    command = "<command-message>dig</command-message>\n<command-name>/dig</command-name>"
    claude = specstory(("User", command), ("User", "Dig two rows."), ("Agent", "Dug."), ("User", "thanks"))
    assert prompts(read(claude)) == ["/dig", "thanks"]
    cursor = samples("/dig north\n\n--- Cursor Command: dig.md ---\nDig two rows.\n--- End Command ---")
    assert only(cursor["cursor export"]).prompts[0].text == "/dig north"


def test_the_expansion_of_init_is_read_as_the_command():
    codex = "Generate a file named AGENTS.md that serves as a contributor guide for this repository.\nMore."
    gemini = "You are an AI agent that brings the power of Gemini directly into the terminal. Your task is to"
    opencode = opencode_messages(("user", text("Create or update `AGENTS.md` for this repository.\n\nMore.")))
    for log in (samples(codex)["codex"], samples(gemini)["gemini"], opencode_export(messages=opencode)):
        assert prompts(read(log))[0] == "/init"


@pytest.mark.parametrize(
    ("log", "plan"),
    [
        (Codex, "PLEASE IMPLEMENT THIS PLAN:\n# Beds"),
        (Codex, "A previous agent produced the plan below to accomplish the user's task.\n\n# Beds"),
        (
            Claude,
            "Implement the following plan:\nDig.\nIf you need specific details from before exiting plan mode",
        ),
    ],
)
def test_a_session_that_carries_out_a_plan_is_kept_without_a_prompt(log, plan):
    assert outline(only(log().user(plan).says("Dug."))) == [("agent", "Dug.")]


@pytest.mark.parametrize("typed", ["", "two rows\nof roses"])
@pytest.mark.parametrize("agent", ["codex", "gemini"])
def test_of_a_spec_kit_template_only_what_was_typed_is_kept(agent, typed):
    demand = "You **MUST** consider the user input before proceeding."
    log = samples(f"## User Input\n\n```text\n{typed}\n```\n\n{demand}\n\n## Outline\n\nPRIVATE")[agent]
    assert prompts(read(log))[0] == f"/speckit {typed}".strip()


@pytest.mark.parametrize(
    "block",
    [
        "<current_file>\nPRIVATE\n</current_file>",
        "<selected_text>\nThe user selected these lines: PRIVATE\n</selected_text>",
        "<terminal_selection>\nPRIVATE\n</terminal_selection>",
    ],
)
def test_an_editors_context_goes_even_from_a_message_that_is_marked_as_typed(block):
    marked = Claude().user(f"{block}\nexplain", origin={"kind": "human"})
    assert prompts(read(marked)) == prompts(read(Codex().user(f"{block}\nexplain"))) == ["explain"]
