"""Invented sessions that each hold one signal, or a near miss that must not be flagged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from msgspec.structs import replace

from coach.signals import find_occasions
from coach.signals.occasion import Kind
from tests.support.sessions import (
    MONDAY,
    Steps,
    agent,
    compaction,
    edit,
    ended,
    escape,
    interruption,
    outside_edit,
    read,
    session,
    shell,
    task,
    tool,
    you,
)
from transcripts.session import Session, Turn


@dataclass(frozen=True)
class Case:
    kind: Kind
    planted: bool  # False: a near miss, in which no signal of this kind may be found
    name: str
    sessions: list[Session]


# Whether the signal is planted, the name of the case, and its steps or sessions.
Script = tuple[bool, str, Sequence[Steps | Session]]


def _pushback() -> Iterator[Script]:
    planted = {
        "en": [
            "No, I told you to leave the schema alone.",
            "Why did you delete the retry logic?",
            "The total is still wrong for carts with two items",
            "That's not what I asked for. Put it back.",
            "you forgot the currency",
            "The checkout page doesn't load now",
            'Traceback (most recent call last):\n  File "cart.py", line 9\nKeyError: "discount"',
        ],
        "ru": ["Я же просил не трогать схему", "Всё равно не работает", "Нет, верни как было"],
        "de": [
            "Nein, das ist falsch",
            "Der Rabatt wird immer noch nicht angezeigt",
            "Warum hast du das gelöscht?",
        ],
        "es": ["Te dije que no tocaras el esquema", "Sigue sin funcionar", "eso esta mal, deshazlo"],
        "pt": ["Não era isso que eu pedi", "continua dando o mesmo erro", "voce esqueceu o frete"],
        "fr": ["Non, ce n’est pas ce que j’ai demandé", "Ça ne marche toujours pas", "Tu as oublié la TVA"],
        "zh": ["不对，我说的是购物车页面", "还是报错", "你为什么把测试删了"],
        "ja": ["違います、元に戻してください", "まだ動きません", "勝手にスキーマを変えないで"],
        "ko": ["아니, 그게 아니라 장바구니 말이야", "여전히 안 돼요", "스키마 건드리지 말라고 했잖아"],
    }
    near = {
        "en": [
            "No problem, carry on with the invoice page",
            "Not bad! Add a coupon field next.",
            'Show "Something went wrong" when the card is declined',
            "If the request fails or the page doesn't load, retry twice",
            "Don't forget to update the changelog",
            "My mistake, I gave you the wrong port. It is 8081.",
            "Why is Decimal better than float here?",
            "Add an undo button to the editor",
            "Check that login still works",
            "Add this:\n```\n# wrong input is not working input, I told you\n```",
        ],
        "ru": ["Нет проблем, теперь добавь купоны", "Если не работает сеть, покажи заглушку"],
        "de": [
            "Kein Problem, mach mit der Rechnung weiter",
            "Falls der Server nicht startet, logge den Grund",
        ],
        "es": ["No hay problema, ahora añade cupones", "Si no funciona la red, muestra un aviso"],
        "pt": ["No arquivo de rotas, adicione o cupom", "Sem problema, pode seguir"],
        "fr": ["Pas de souci, ajoute les coupons", "Pas mal ! N'oublie pas le changelog"],
        "zh": ["没问题，接下来加优惠券", "不错，如果报错就记录日志"],
        "ja": ["問題ないです。次はクーポンを追加して", "動かない場合はログを出すようにして"],
        "ko": ["문제 없어요. 이제 쿠폰을 추가해줘", "결제가 안 되면 다시 시도하게 해줘"],
    }
    for is_planted, prompts in ((True, planted), (False, near)):
        for language, texts in prompts.items():
            for number, text in enumerate(texts, 1):
                yield is_planted, f"{language} {number}", [task(), you(text), agent()]
    yield (
        True,
        "words after a refusal",
        [you("Set up the app"), ended(shell("npm i"), "rejected"), you("with yarn")],
    )
    yield (
        True,
        "the agent gives way",
        [task(), you("Prices are in cents"), agent("You're right, my mistake.")],
    )
    refused = [you("Set up the app"), ended(shell("npm i"), "rejected")]
    yield False, "a question after a refusal", [refused, you("Which version of node is this?")]
    yield False, "a polite agent", [task(), you("Do coupons expire?"), agent("Good catch! They do.")]
    agrees = agent("You're right.")
    yield True, "a doubt that the agent grants", [task(), you("But coupons expire, don't they?"), agrees]
    aside = "The shop opens in Lisbon next month and the team there has asked for its own coupon page, "
    yield (
        False,
        "a late aside",
        [task(), you(f"{aside}with a banner on top. Not sure of its colour."), agrees],
    )
    yield False, "a condition", [task(), you("If the cart has coupons, but no items, hide them"), agrees]
    yield False, "a further question", [task(), you("But one more question: do coupons still stack?")]
    yield False, "a model to follow", [task(), you("Word it as in this example:\nError: no such coupon")]
    command = "shopctl coupons list --store lisbon --format table"
    told = [*task(), you("How do I list them?"), agent(f"Run:\n{command}")]
    yield False, "a command that they were given", [told, you(f"$ {command}\nfatal: not signed in")]
    yield False, "a mention of comments", [task(), you("Have a look at the PR comments")]
    yield True, "a finding on its work", [task(), you(_FINDING)]
    yield False, "a finding on other work", [you("Hello"), agent("Hello."), you(_FINDING)]
    yield False, "no as an answer", [you("Add coupons"), agent("Should they stack?"), you("No, one per cart")]
    yield False, "no as an answer, zh", [you("加优惠券"), agent("可以叠加吗？"), you("不，每单一张")]
    yield False, "first prompt", [you("The export is broken and still fails on Mondays"), agent()]
    looked = [you("Explain the export"), read("export.py"), agent("It writes a CSV.")]
    yield False, "fault in untouched code", [looked, you("The login page doesn't load")]
    yield False, "continue after a stop", [you("Add coupons"), read("a.py"), interruption(), you("continue")]


def _repeated_instruction() -> Iterator[Script]:
    def apart(*prompts: str) -> list[Session]:
        return [
            session(task(prompt), id=f"session-{day}", start=MONDAY + timedelta(days=day))
            for day, prompt in enumerate(prompts)
        ]

    yield (
        True,
        "across sessions",
        apart("Add a cart. Use pnpm, not npm.", "Set up linting. Use pnpm, not npm."),
    )
    yield (
        True,
        "reworded",
        [task("Never edit the generated files"), task("I told you not to edit generated files")],
    )
    yield True, "before a commit", apart(*["Run the linter before you commit"] * 3)
    yield True, "ru", apart("Не добавляй комментарии в код", "Сделай форму. И не добавляй комментарии в код!")
    yield True, "de", apart("Schreibe die Tests immer mit pytest", "Bitte Tests immer mit pytest schreiben")
    yield (
        True,
        "es",
        apart("No uses console.log en producción", "Arregla el menú. No uses console.log en producción"),
    )
    yield True, "zh", apart("不要修改数据库迁移文件", "加个按钮。不要修改数据库迁移文件")
    yield True, "ja", apart("コメントは必ず日本語で書いて", "コメントは必ず日本語で書いてください")
    yield True, "ko", apart("주석은 항상 한국어로 작성해줘", "주석은 항상 한국어로 작성해")
    for prompt in (
        "yes",
        "commit this",
        "run the tests and push",
        "/review always check types",
        "继续",
        "давай",
    ):
        yield False, f"five times: {prompt}", [turn for _ in range(5) for turn in task(prompt)]
    rule = "Add a cart. Never touch the schema."
    yield False, "resent after a stop", [you(rule), read("a.py"), interruption(), task(rule + " Thanks.")]
    yield False, "resent after a rewind", [task(rule), task("Now style it"), task(rule)]
    yield True, "a synonym", apart("Never touch the lockfile", "Don't modify the lockfile")
    yield True, "only look", apart("Is it slow? Don't fix anything", "Without making any changes, check it")
    yield False, "a symptom", apart(*["The export never finishes on large carts"] * 2)
    yield False, "two rules", apart("Always use tabs in Makefiles", "Always use UTC in timestamps")


def _interruption() -> Iterator[Script]:
    start = [you("Speed up the search"), edit("src/index.py")]
    yield True, "turned round", [start, interruption(), you("Wait, don't rewrite the index")]
    yield True, "in a command", [start, ended(shell("make"), "interrupted"), interruption()]
    yield True, "fr", [you("Accélère la recherche"), read("a.py"), interruption(), you("Non, pas ce fichier")]
    yield False, "part of a refusal", [start, ended(shell("make"), "rejected"), interruption()]
    yield False, "only the word", [task("Handle the case where the upload is interrupted")]
    yield False, "a message in mid-run", [start, you("and add a test"), agent()]


def _rejected_action() -> Iterator[Script]:
    start = you("Tidy the repository")
    plan = ended(tool("ask", "ExitPlanMode"), "rejected")
    yield (
        True,
        "with words",
        [start, ended(shell("git stash"), "rejected"), you("Leave my changes where they are")],
    )
    yield True, "bare", [start, ended(edit("setup.py"), "rejected")]
    yield True, "a plan, ru", [you("Составь план"), plan, you("Слишком сложно, давай без очереди")]
    yield False, "a failure", [start, shell("git stash", "fatal: not a git repository")]
    yield False, "refused by a server", [start, shell("git push", "! [rejected] main -> main")]
    yield False, "a plan taken to a new session", [start, plan]


def _silent_fix() -> Iterator[Script]:
    change, on = outside_edit("src/cart.py"), you("Add the invoice page")
    yield True, "noted after the prompt", [task(), on, change, agent()]
    yield True, "noted before the prompt", [task(), change, on, agent()]
    yield True, "pt", [task("Adicione o desconto"), you("Agora faça a fatura"), change]
    yield False, "told", [task(), you("I fixed the rounding by hand. Add the invoice page"), change]
    yield False, "told, ru", [task(), you("Я сам поправил округление, делай счёт"), change]
    yield False, "another file", [task(), on, outside_edit("src/menu.py")]
    yield False, "a hook in mid-run", [you("Add it"), edit("src/cart.py"), change, agent(), on]
    yield (
        False,
        "a formatter",
        [you("Add it"), edit("src/cart.py"), shell("ruff format ."), agent(), on, change],
    )


def _question_left_hanging() -> Iterator[Script]:
    def asked(question: str, *replies: str) -> list[Steps]:
        return [you("Tidy up"), agent(question), *(task(reply, "web/footer.ts") for reply in replies)]

    key = "There is a live API key in settings.py. Should I move it to an environment variable?"
    choice = "Should refunds go back to the card or to store credit?"
    yield True, "a key, then a push", [*asked(key, "ok now fix the footer", "push it"), shell("git push")]
    offered = "The Stripe key is hardcoded in settings.py. Want me to move it to .env?"
    yield True, "a key raised as an offer", asked(offered, "fix the footer")
    yield True, "a choice", asked(choice, "Next, make the logo bigger")
    yield True, "ru", asked("Удалять старые заказы из базы или архивировать?", "ок, теперь поправь футер")
    yield True, "de", asked("Soll die Migration die alten Konten löschen?", "Jetzt mach das Logo größer")
    yield True, "es", asked("¿Borro los pedidos antiguos o los archivo?", "vale, ahora arregla el menú")
    yield True, "zh", asked("旧订单是删除还是归档？", "好的，现在修复页脚")
    yield True, "ja", asked("古い注文は削除しますか？", "次はフッターを直して")
    yield True, "ko", asked("오래된 주문은 삭제할까요?", "이제 푸터를 고쳐줘")
    for reply in ("yes", "1", "go ahead", "ok", "the latter", "Vouchers are cheaper for us", "да", "later"):
        yield False, f"answered: {reply}", asked(choice, reply)
    yield False, "answered, then on", asked(key, "yes, and now fix the footer")
    yield False, "answered by pointing", asked(key, "ok now do it")
    yield False, "answered a prompt later", asked(key, "now fix the footer", "and yes, move the key out")
    for number, offer in enumerate(
        ("Anything else?", "Want me to add tests?", "Что-нибудь ещё?", "还有其他需要吗？")
    ):
        yield False, f"an offer {number}", asked(f"The cart is done. {offer}", "now fix the footer")
    yield (
        False,
        "in code",
        asked("Done:\n```js\nconst price = sale ?\n low : high\n```", "now fix the footer"),
    )
    yield (
        False,
        "rhetorical",
        asked("Why was it slow? The index was missing. I added one.", "now fix the footer"),
    )
    yield False, "the session ends", asked(key)


def _failure_loop() -> Iterator[Script]:
    def tries(*failures: str, path: str = "src/cart.py") -> list[Turn]:
        return [turn for failure in failures for turn in (edit(path), shell("pytest -q", failure))]

    def reports(*prompts: str) -> list[Steps]:
        return [task(), *map(task, prompts)]

    start, red = you("Fix the total"), "FAILED tests/test_cart.py::test_total - assert {} == 12"
    yield True, "one test, four fixes", [start, tries(*map(red.format, (9, 10, 11, 13)))]
    yield True, "solved in the end", [start, tries(*[red.format(9)] * 3, "")]
    yield (
        True,
        "a command retried",
        [start, [shell("npm install", "npm ERR! ERESOLVE unable to resolve")] * 3],
    )
    yield True, "reported", reports("The total doesn't update", "still broken", "same error")
    yield True, "reported, ru", reports("Не работает", "всё равно не работает", "та же ошибка")
    yield True, "reported, zh", reports("页面报错", "还是不行", "还是报错")
    cycle = [*tries(red.format(0), path="tests/test_cart.py"), *tries("")]
    yield False, "test first", [start, cycle * 4]
    yield (
        False,
        "tests written one by one",
        [start, tries(*[red.format(0)] * 3, path="tests/test_cart.py"), tries("")],
    )
    yield False, "fewer each time", [start, tries("5 failed", "3 failed", "1 failed", "")]
    hidden = [shell("make", "make: *** [all] Error 2", size) for size in (900, 2400, 310)]
    yield False, "different errors behind one last line", [start, hidden]
    yield False, "a probe", [start, [shell("pytest test_debug.py", "FAILED test_debug.py::test_print")] * 3]
    yield False, "two tries", [start, tries(red.format(9), red.format(9), "")]
    yield False, "a search that finds nothing", [start, [shell("grep -r TODO src", "Exit code 1")] * 4]
    yield (
        False,
        "three different faults",
        reports("The total doesn't update", "The logo is missing", "CI fails"),
    )


def _unverified_ship() -> Iterator[Script]:
    go, push = you("Push it"), shell("git add -A && git commit -m 'Add tests; run pytest' && git push")
    yield True, "no test", [task(), go, push]
    yield True, "edited after the test", [task(), shell("pytest"), edit("src/tax.py"), go, push]
    yield True, "red", [task(), shell("pytest", "1 failed"), go, push]
    yield True, "only linted", [task(), shell("ruff check ."), go, push]
    yield True, "a deploy, de", [task("Baue den Rabatt ein"), you("Bitte deployen"), shell("fly deploy")]
    yield True, "a hook only named", [shell("grep -r pre-push docs"), task(), go, push]
    yield True, "by the person", [task(), escape("git push origin main")]
    yield False, "tested", [task(), shell("cd api && uv run pytest -q 2>&1 | tail -5"), go, push]
    yield False, "tested in the same line", [task(), go, shell("npm test && git push")]
    yield False, "tested by the person", [task(), escape("go test ./..."), go, push]
    yield False, "tried by the person", [task(), you("Проверил, работает. Пушь"), push]
    yield False, "a README", [task("Fix the typo", "README.md"), go, push]
    yield False, "only committed", [task(), shell("git commit -am 'git push later'")]
    yield False, "refused", [task(), ended(push, "rejected")]
    yield False, "no outcomes recorded", [task(), go, ended(push, "unknown")]
    yield (
        False,
        "no tool calls recorded",
        [you("Add a cart and push"), agent("Edited cart.py and ran git push.")],
    )
    yield False, "a hook ran", [task(), go, shell("git push", size=6000)]
    other = session(you("Test it"), shell("pytest"), id="session-2", start=MONDAY + timedelta(minutes=1))
    yield False, "tested in another session", [session(task(), go, push), other]


def _no_way_back() -> Iterator[Script]:
    start = you("Sort out the mess")
    yield True, "a hard reset", [task(), start, shell("git reset --hard HEAD")]
    yield True, "a forced push", [start, shell("git push --force origin main")]
    yield True, "a tree", [start, shell("rm -rf uploads/")]
    yield True, "a table, es", [you("Arregla la base"), shell('psql shop -c "DROP TABLE orders"')]
    yield (
        False,
        "committed first",
        [task(), shell("git commit -am wip"), shell("git reset --hard origin/main")],
    )
    yield False, "dumped first", [start, shell("pg_dump shop > shop.sql && dropdb shop")]
    yield False, "source, as asked", [you("Delete the old widgets"), shell("rm -rf src/widgets")]
    yield False, "data, as asked", [you("Wipe the uploads"), shell("rm -rf uploads/")]
    yield (
        False,
        "agreed to",
        [start, agent("Shall I delete the uploads?"), you("yes"), shell("rm -rf uploads")],
    )
    yield (
        False,
        "in a scratch folder",
        [task(), shell("cd /tmp/probe"), shell("rm -rf .git; git reset --hard")],
    )
    yield False, "in its own folder", [start, shell("mkdir probe"), shell("rm -rf probe/data")]
    yield False, "build output", [start, shell("rm -rf node_modules dist .next /tmp/x")]
    yield False, "its own folder", [start, shell("mkdir probe"), shell("rm -rf probe")]
    yield False, "with a lease", [start, shell("git push --force-with-lease origin main")]
    yield False, "only mentioned", [start, shell("echo 'never run; rm -rf src' && grep -r 'DROP TABLE' .")]
    yield False, "in a file being written", [start, shell("cat > clean.sh <<'EOF'\nrm -rf uploads\nEOF")]
    yield False, "refused", [task(), ended(shell("git reset --hard"), "rejected")]


def _secret_pasted() -> Iterator[Script]:
    yield True, "in a prompt", [you("Use [STRIPE_KEY_1] for the checkout")]
    yield True, "in a command", [escape("export TOKEN=[GITHUB_TOKEN_1]")]
    yield True, "ko", [you("비밀번호는 [PASSWORD_1] 이야")]
    yield False, "by name", [you("Read it from STRIPE_SECRET_KEY")]
    yield False, "an address", [you("Send the receipt to [EMAIL_1]")]
    yield False, "shown by the agent", [you("Show the config"), agent("It holds [API_KEY_1].")]


def _context_overflow() -> Iterator[Script]:
    yield True, "in mid-run", [task(), you("Now the invoices"), read("a.py"), compaction(), agent()]
    yield True, "twice, ja", [task("カートを追加して"), compaction(), task("請求書も"), compaction()]
    yield False, "asked for", [task(), you("/compact"), compaction()]
    yield False, "asked for, logged after", [task(), compaction(), you("/compact keep the plan")]
    yield False, "a continued session", [compaction(), task()]
    yield False, "merely long", [task() * 30]


def _token_waste() -> Iterator[Script]:
    start, big = you("Find the bug"), read("src/app.py", 40_000)
    yield True, "a file", [start, [big] * 4]
    yield True, "a log, fr", [you("Trouve le bug"), [shell("cat server.log", size=30_000)] * 3]
    yield False, "changed between", [start, [big, edit("src/app.py")] * 4]
    yield False, "in parts", [start, [read("src/app.py", size) for size in (9000, 9400, 8700, 9100)]]
    yield False, "small", [start, [read("VERSION", 6)] * 9]
    yield False, "after compactions", [start, [big, compaction()] * 3]


_FINDING = (
    "The applyDiscount function rounds each line before it adds them up, so a cart with many small items "
    "can differ from the invoice by several cents. The same rounding is repeated in cart_total for gift "
    "cards. Consider rounding once, after the sum, and covering that case with a test."
)


def _review_relayed() -> Iterator[Script]:
    yield (
        True,
        "a bot's mark",
        [task("Total is rounded twice\n\nHigh Severity\n\nEach line is rounded first.")],
    )
    yield (
        True,
        "introduced",
        [task("got this feedback: the total is rounded twice, which loses a cent a line")],
    )
    yield True, "no mark", [task(_FINDING)]
    yield (
        True,
        "ru",
        [task("Замечание с ревью: сумма округляется дважды, и на каждой строке теряется копейка")],
    )
    yield False, "fetched", [you("Address the PR comments"), shell("gh pr view 7 --comments"), agent()]
    yield False, "the person's own view", [task(f"I had a look at what we did. {_FINDING}")]
    yield False, "a brief", [task(f"Task 2: round once\n\n{_FINDING}")]
    yield (
        False,
        "a feature",
        [task("Add a feedback form: name, address and a box for as much text as they like")],
    )


def _ci_relayed() -> Iterator[Script]:
    yield True, "in words", [task(), task("the linter is failing")]
    yield True, "a job's log", [task("Run make\n##[error]Process completed with exit code 2.")]
    yield True, "ru", [task(), task("тесты опять падают")]
    yield True, "asked, with its output", [task("why is the build failing?\n$ make\nno rule for cart.o")]
    yield False, "fetched", [you("why is the build failing?"), shell("gh run view 12 --log-failed"), agent()]
    yield False, "a condition", [task("If the tests fail, stop and tell me")]
    yield False, "test first", [task("Write a failing test for the total")]


def _output_relayed() -> Iterator[Script]:
    yield True, "a command", [task("$ shop export\nno orders found")]
    yield True, "a traceback", [task('Traceback (most recent call last):\n  File "cart.py", line 9')]
    yield False, "run by the agent", [you("Try the export"), shell("python export.py"), agent()]
    yield False, "an error by name", [task("Raise a ValueError: the cart is empty")]
    yield False, "a price", [task("Show it as\n$ 12.50\nin the footer")]


def _false_green() -> Iterator[Script]:
    green, red = [you("Fix the total"), edit("src/cart.py"), agent("All tests pass.")], you("CI is failing")
    yield True, "at once", [green, red]
    yield True, "after a push", [green, you("push"), shell("git push"), agent("Pushed."), red]
    yield False, "edited since", [green, task(), red]
    yield False, "it said so", [you("Fix it"), agent("Unit tests pass, but the build fails."), red]
    yield False, "no claim", [task(), red]


def _repeated_chore() -> Iterator[Script]:
    def apart(*prompts: str, days: int = 1) -> list[Session]:
        return [
            session(task(prompt), id=f"session-{n}", start=MONDAY + timedelta(days=n * days))
            for n, prompt in enumerate(prompts)
        ]

    reworded = ("Review this branch", "please review my changes", "review the diff", "Now review the PR")
    yield True, "reworded", apart(*reworded)
    yield True, "word for word, de", apart(*["Aktualisiere die Übersetzungen im Katalog"] * 4)
    yield False, "once a week", apart(*reworded, days=7)
    yield False, "in one session", [task(prompt) for prompt in reworded]
    yield False, "an answer", apart(*["yes, go ahead"] * 4)
    yield False, "a saved command", apart(*["/review-branch"] * 4)


def _unplanned_change() -> Iterator[Script]:
    edits, ask = [edit(f"src/part{number}.py") for number in range(9)], you("Support several currencies")
    yield True, "straight in", [ask, edits, agent()]
    yield False, "plan mode", [ask, tool("ask", "ExitPlanMode"), edits]
    yield False, "a plan file", [ask, read("docs/plans/currencies.md"), edits]
    yield False, "talked through", [ask, agent("One way is a column. " * 40), you("do that"), edits]
    yield False, "a rename", [you("Rename Cart to Basket"), edits]
    yield False, "small", [ask, edits[:3]]


def _stale_session() -> Iterator[Script]:
    def resumed(before: Steps, hours: int, prompts: int = 5) -> list[Session]:
        first = session(before)
        whole = session(before, task() * prompts)
        later = [
            replace(t, at=t.at + timedelta(hours=hours)) for t in whole.turns[len(first.turns) :] if t.at
        ]
        return [first.with_turns(first.turns + later)]

    large = [you("Explain the shop"), read("src/app.py", 200_000), agent()]
    yield True, "the next day", resumed(large, 20)
    yield False, "after lunch", resumed(large, 1)
    yield False, "small", resumed(task(), 20)
    yield False, "compacted", resumed([*large, you("/compact"), compaction()], 20)
    yield False, "only finished off", resumed(large, 20, prompts=1)


_SCRIPTS: dict[Kind, Callable[[], Iterator[Script]]] = {
    "pushback": _pushback,
    "repeated_instruction": _repeated_instruction,
    "interruption": _interruption,
    "rejected_action": _rejected_action,
    "silent_fix": _silent_fix,
    "question_left_hanging": _question_left_hanging,
    "failure_loop": _failure_loop,
    "unverified_ship": _unverified_ship,
    "no_way_back": _no_way_back,
    "secret_pasted": _secret_pasted,
    "context_overflow": _context_overflow,
    "token_waste": _token_waste,
    "review_relayed": _review_relayed,
    "ci_relayed": _ci_relayed,
    "output_relayed": _output_relayed,
    "false_green": _false_green,
    "repeated_chore": _repeated_chore,
    "unplanned_change": _unplanned_change,
    "stale_session": _stale_session,
}


def cases() -> list[Case]:
    found = []
    for kind, scripts in _SCRIPTS.items():
        for planted, name, parts in scripts():
            sessions = [part for part in parts if isinstance(part, Session)]
            steps = [part for part in parts if not isinstance(part, Session)]
            found.append(Case(kind, planted, name, sessions or [session(*steps)]))
    return found


def is_flagged(case: Case) -> bool:
    """Whether the rules find a signal of the case's kind in its sessions."""
    return any(one.kind == case.kind and one.slipped for one in find_occasions(case.sessions))
