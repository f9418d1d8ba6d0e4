"""What exactly goes, under which kind, and what stays."""

import json
from random import Random
from urllib.parse import quote

import pytest

from tests.support.planted_secrets import ALNUM, BASE64, HEX, PREFIXED, made
from transcripts.scrub import SECRET_KINDS, Scrubber

PASSWORD = "Kestrel" + "#4471"
TOKEN, HASH, LINE = (made(part)(Random(1)) for part in ((ALNUM, 32), (HEX, 40), (BASE64, 64)))
BEGIN, END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))


@pytest.fixture(scope="module")
def scrub(scanner_cache):
    names = ["Orla Vantrease", "Rose Page", "Тимур Белозёров", "root", "dev", "mark", "j.doe"]
    return lambda text: Scrubber(names, ["Nightjar", "Project Tern", "ion"], scanner_cache).text(text).text


@pytest.mark.parametrize(
    ("template", "value", "kind"),
    [
        ("postgres://app:§@db.shop.test:5432/a?b=c@d", "p@ss/" + PASSWORD, "PASSWORD"),
        ("Server=db;Password=§;Encrypt=true", PASSWORD, "PASSWORD"),
        ('{"a": "{\\"password\\": \\"§\\"}"}', PASSWORD, "PASSWORD"),
        ("DB_PASSWORD=§", "sunshine", "PASSWORD"),
        ("db:\n  password: §\n", "sunshine", "PASSWORD"),
        ('passphrase = "§"', "purple monkey dish washer", "PASSWORD"),
        ("DB_PASSWORD=§ make run", "k7'" + PASSWORD, "PASSWORD"),
        ("/login?user=a&password=§&next=b", PASSWORD, "PASSWORD"),
        ("AZURE_STORAGE_KEY=§", LINE, "API_KEY"),
        ("PASSWORD_ADMIN=§", PASSWORD, "PASSWORD"),
        ("mysql -P3306 -uroot -p§ shop", PASSWORD, "PASSWORD"),
        ("The password for staging is §.", PASSWORD, "PASSWORD"),
        ("here is the password:\n\n```\n§\n```", PASSWORD, "PASSWORD"),
        ("пароль: «§»", "МойКот2020", "PASSWORD"),
        ("my PIN is §", "4471", "PASSWORD"),
        ("page.getByLabel('Password').fill('§')", PASSWORD, "PASSWORD"),
        ('variable "db_password" {\n  default = "§"\n}', PASSWORD, "PASSWORD"),
        ("app:§", "$2b$12$" + TOKEN, "PASSWORD"),
        ("§ is my API key", TOKEN, "API_KEY"),
        ("WANDB=§", HASH, "API_KEY"),
        ("API_KEY_MAPS=§", HASH, "API_KEY"),
        ("GET /a?access_token=§&b=1", TOKEN * 30, "TOKEN"),
        ("https://§@git.shop.test/a.git", HASH, "TOKEN"),
        ("Cookie: theme=dark; a=§; lang=en", TOKEN, "COOKIE"),
        ("https://api.telegram.org/bot§/getMe", PREFIXED["telegram"](Random(1)), "TELEGRAM_TOKEN"),
        ("token=§", PREFIXED["claude-login"](Random(1)), "ANTHROPIC_KEY"),
        ("id,§", "AKIA" + "GOODWORDSONLYHER", "AWS_KEY"),
        ("see §… above", PREFIXED["github-classic"](Random(1))[:14], "GITHUB_TOKEN"),
        ("§\nwhy does it fail?", f"{BEGIN}\n{LINE}\n{LINE[:20]}", "PRIVATE_KEY"),
        ("     1→§\n     5→", f"{BEGIN}\n     2→{LINE}\n     3→Ab3=\n     4→{END}", "PRIVATE_KEY"),
        ("(cut)\n§", f"{LINE}\n{END}", "PRIVATE_KEY"),
        ("mnemonic: §", " ".join(["apple", "river", "stone"] * 4), "PRIVATE_KEY"),
        ("call § 2 times", "+44 20 7946 0958", "PHONE"),
        ("ring § (3 times)", "+44 20 7946 0958", "PHONE"),
        ("тел. §", "916 123 45 67", "PHONE"),
        ("§ EUR", "DE89 3704 0044 0532 0130 00", "IBAN"),
        ("§ 12/29", "3782 822463 10005", "CARD"),
        ("паспорт §", "4510 123456", "ID_NUMBER"),
        ("http://[§]:80", "2a01:4f8:1:2::3", "IP"),
        ("C:\\Users\\§\\repo", "Nina Tallis", "USER"),
        ("-Users-§-code-shop", "j-doe", "USER"),
        ("Hi, I'm §.", "Nina Tallis", "NAME"),
        ("Regards,\n§", "Nina Tallis", "NAME"),
        ("Ask § Monday.", "Olivia Brennan", "NAME"),
        ("Спроси § про отчёт", "Сергея Петровича Лазарева", "NAME"),
        ("ship to §, please", "12 Elm Street, Apt 4B", "ADDRESS"),
        ("адрес: §.", "ул. Баумана, д. 7, кв. 3", "ADDRESS"),
        ("DOB: §", "14/03/1987", "BIRTH_DATE"),
        ("dev@§-MacBook-Pro shop % ls", "Ninas", "USER"),
        ("§@laptop shop % ls", "ntallis", "USER"),
        ("| user | password |\n|--|--|\n| qa | § |", PASSWORD, "PASSWORD"),
        ("jwt.sign(claims, '§')", TOKEN, "SECRET"),
        ("try §.", "acme_live_" + TOKEN, "API_KEY"),
        ("ask §.", "Rose Page", "NAME"),
        ("Имя: §", "Ринат Галиев", "NAME"),
        ("write to §", "zoran@kovacevic.rs", "EMAIL"),
        ("user qa, pass §", PASSWORD, "PASSWORD"),
        ("cc @§ on this", "ntallis", "USER"),
        ("@§ suggested a retry", "n-tallis", "USER"),
        ("gh pr list --author § --json title", "ntallis", "USER"),
        ('{"author":{"is_bot":false,"login":"§"}}', "ntallis", "USER"),
        ("Logged in to github.com account § (keyring)", "ntallis", "USER"),
        ("@§ ➜ /workspaces/shop (main) $ ls", "ntallis", "USER"),
        ("https://shop-git-main-§-projects.vercel.app", "ntallis7s", "USER"),
        ("https://vercel.com/§-projects/shop", "n-okoros", "USER"),
        ("/run/media/§/USB/a.csv", "ntallis", "USER"),
        ("/home/students/§/shop", "ntallis", "USER"),
        ("file:///c%3A/Users/§/shop", quote("Нина Таллис"), "USER"),
        ("file:///Users/§/shop", quote("rené.tallis"), "USER"),
        ("спроси у §", "Тимура Белозёрова", "NAME"),
        ("D:\\work\\§\\src", "nightjar", "TERM"),
        ("class §Client:", "ProjectTern", "TERM"),
    ],
)
def test_the_value_goes_and_its_surroundings_stay(scrub, template, value, kind):
    assert scrub(template.replace("§", value)) == template.replace("§", f"[{kind}_1]")


def test_a_surname_that_is_also_a_word_stays_in_lower_case(scrub):
    assert scrub("Olivia Cotton ordered cotton. Call Cotton.") == "[NAME_1] ordered cotton. Call [NAME_2]."


def test_a_company_before_an_address_is_no_name(scrub):
    text = '"Plotkit Software Inc." <§>, so upgrade Plotkit'
    assert scrub(text.replace("§", "hello@shop.test")) == text.replace("§", "[EMAIL_1]")


def test_a_word_that_shares_a_stem_with_a_russian_name_stays(scanner_cache):
    scrubber = Scrubber(["Поля Зимина"], cache_dir=scanner_cache)
    text = "Иван Гончар спросил Полю: поле пустое, а гончару лень"
    assert scrubber.text(text).text == "[NAME_1] спросил [NAME_2]: поле пустое, а гончару лень"


def test_the_secret_half_of_an_aws_pair_needs_no_label(scrub):
    assert scrub(f"{PREFIXED['aws-id'](Random(1))},{LINE[:40]}") == "[AWS_KEY_1],[AWS_KEY_2]"


@pytest.mark.parametrize(
    "text",
    [
        "as root, mark the dev page as done; the rose option is in /home/dev/shop",
        f"if pem.startswith('{BEGIN}'): return load_private_key_from(pem)",
        "postgresql://user:password@host/db?a=1 or mysql://<user>:<password>@<host>/<db>",
        "private_key = ed25519.Ed25519PrivateKey.from_private_bytes(raw)",
        'HEX_PAT = "[0-9A-Fa-f]{1,4}"',
        'print(f"password={password!r}")',
        f"no cache found for key: setup-tool-1-linux-gnu-{HASH}",
        f"the key change is in {HASH}",
        f"WANDB_GIT_COMMIT={HASH}",
        "PWD=/srv/shop OLDPWD=/srv",
        "the password is incorrect, look in 1Password",
        "--- PASS: TestLogin2 (0.00s)",
        "password: 'required|string|min:8'",
        "const LOCAL_KEY = 'todo-app-2024'",
        "curl x && git push -u origin:main2",
        "docker run mongo -p 127.0.0.1:27017:27017",
        "navigate('/home/feed')",
        "Basic authenticatıon",
        "KEY_USAGE = '2.5.29.15', resolver 8.8.8.8",
        "run_id=4111111111111111",
        "+2026-03-14 was added, +1234.5678901",
        "Co-Authored-By: Claude <noreply@anthropic.com>",
        "https://shop.test/home/offers",
        "ghp_" + "x" * 36,
        "sk-ant-" + "your-key-here",
        "All 14 packages pass (0.340s, cached), and the checks pass: ok3/Ab12cd",
        "just pass Config2Loader to the builder",
        "Stop it. Pass `RETRY_MODE=fast=2` for the next run",
        "tool --pwd D:/work/app2 run; pwd && ls Build2024x",
        "pwd: /c/work/app2",
        "the password is checked by Auth0Client, and must match ^[A-Za-z0-9]{8,}$",
        "the password prompt appears on Ubuntu22.04",
        "look at x@file.md, fix@main.rs и прочти@README.md",
        "Имя: Название проекта. Автор: Система",
        "Причина Основной Ошибки, Марки Автомобилей",
        "see [SharedTokenCredential overview][stc_overview] or [ApiToken overview](#overview_v2_vw)",
        "SHOP_TOKEN_CREDENTIALS=ManagedIdentityCredential",
        "Author: Northwind Web Services\nupload it to Northwind",
        'git config user.name "Ваше Имя"',
        "use @property, thanks @claude, see @docs/plan.md",
    ],
)
def test_code_names_and_stand_ins_stay(scrub, text):
    assert scrub(text) == text


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def test_nobody_is_told_to_rotate_anything_in_the_real_logs(shared, scanner_cache):
    logs = sorted((shared / "logs" / "claude-code").glob("*.jsonl"))
    assert logs
    for log in logs:
        records = [json.loads(line) for line in log.read_bytes().splitlines() if line.strip()]
        texts = [text for record in records for text in strings(record.get("message")) if " " in text]
        result = Scrubber(cache_dir=scanner_cache).texts(texts)
        assert (SECRET_KINDS & set(result.found), result.dropped) == (set(), 0), log.name
