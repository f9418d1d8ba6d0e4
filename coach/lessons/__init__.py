"""Lessons: findings, where each should land, and whether it then stopped coming back.

From findings to a changed file, whatever their source:

    files = bot.laptop.repository.instruction_files(root)   # or any mapping of path to real text
    ledger = await storage.lessons.ledger_in(vault)         # or `LessonLedger()`, to keep nothing
    routed = await router.route(findings, files, checker, scrubber, words, model, ledger)
    ledger.count(Unit("pull_request", id, began_at, repository), routed.lessons)
    text = reports.lessons.render_lessons(routed, phrases)  # Markdown, with the diffs
    for lesson in bot.laptop.edits.offer(routed.lessons, root, scrubber, words):   # asks, shows, applies
        ledger.land(lesson.finding.theme, now)
    storage.lessons.keep_ledger(vault, ledger)

In chat, `await handlers.lessons.offer(desk, routed)` numbers the lessons for `/retro lessons landed N`.
`paths.is_instruction_file(path)` tells which of a repository's files belong in the mapping.
"""
