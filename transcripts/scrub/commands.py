"""Finds passwords by their position in a command, a call or a file's line."""

from collections.abc import Iterator

from transcripts.patterns import ARGUMENT, QUOTED, last_group, pattern
from transcripts.scrub import values
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

# The rest of one command, across continued lines.
_REST = r"(?:[^\n|;&\\]|&(?![& ])|\\\n?){0,240}?[ \t]"
_USER = r"""["']?[^\s:"']{0,80}"""

_RULES = (
    # MySQL's clients and 7-Zip take the password with no space.
    (Cues("mysql", "mariadb", "7z ", "unrar "), rf"\w{{2,12}}+{_REST}-p{ARGUMENT}"),
    (
        Cues("sshpass", "mongo", "docker login", "podman login", "registry login", "az login", "oc login"),
        rf"\w{{2,12}}+{_REST}(?<!run )-p ?(?!\d+(?::\d+)?\s){ARGUMENT}",
    ),
    (Cues("redis-cli", "valkey-cli"), rf"\w{{2,12}}+{_REST}(?:-a|AUTH) {ARGUMENT}"),
    (Cues("sqlcmd", "zip ", "mosquitto_"), rf"\w{{2,12}}+{_REST}-P ?{ARGUMENT}"),
    (Cues("ldap"), rf"ldap[a-z]{{3,6}}{_REST}-w {ARGUMENT}"),
    (Cues("htpasswd"), rf"htpasswd -\w{{0,4}}b\w{{0,4}} (?:\S{{0,80}}[./]\S{{1,80}} )?\S{{1,80}} {ARGUMENT}"),
    (Cues("supabase link", "supabase db"), rf"supabase{_REST}-p {ARGUMENT}"),
    (Cues("/user:"), rf"/user:\S{{1,80}} (?![/*]){ARGUMENT}"),  # net use
    (Cues("ssh-keygen"), rf"ssh-keygen{_REST}-[NP] {ARGUMENT}"),
    (Cues("openssl "), rf"openssl{_REST}-(?:[kK]|hmac) {ARGUMENT}"),
    (Cues("useradd", "usermod"), rf"\w{{7}}{_REST}-p {ARGUMENT}"),
    (Cues("add-generic-password", "add-internet-password"), rf"add-[a-z-]{{16,17}}{_REST}-w {ARGUMENT}"),
    (Cues("freerdp"), rf"freerdp\d?{_REST}/p:{ARGUMENT}"),
    (Cues("snmp"), rf"snmp(?:-server community|(?:walk|get){_REST}-c) (?!public|private){ARGUMENT}"),
    (Cues("neo4j_auth"), r"""NEO4J_AUTH(?:=|: )["']?\w{1,40}/([^\s"']{1,256})"""),
    (Cues("pass:"), rf"(?<=[ \"'])pass:{ARGUMENT}"),  # openssl
    # user:password for curl, HTTPie and Samba.
    (
        Cues("curl", "http -a", "smbclient"),
        rf"\w{{2,12}}+{_REST}(?:-[a-zA-Z]{{0,3}}[uU]|-a|--(?:proxy-)?user|--auth)[ =]?"
        rf"""{_USER}[:%]([^\s"'`]{{1,256}})""",
    ),
    # Piped in.
    (
        Cues("echo "),
        rf"echo (?:-n )?{ARGUMENT} ?\| ?"
        rf"(?=sudo -S|(?:sudo )?passwd|[^\n|]{{0,120}}--(?:password-stdin|with-token))",
    ),
    (Cues("echo "), rf"""echo {_USER}:([^\s"']{{1,256}})["']? ?\| ?(?:sudo )?chpasswd"""),
    (Cues("sudo -s"), rf"sudo -S{_REST}<<< ?{ARGUMENT}"),
    (Cues("assword"), r"""assword:? ?\*?["'][;\s{]{1,12}send (?:-- )?["']([^\s"']{1,256})"""),  # expect
    (Cues("wpa_passphrase"), rf"""wpa_passphrase (?:"[^"\n]{{1,40}}"|\S{{1,40}}) {ARGUMENT}"""),
    (Cues("curl"), rf"""curl{_REST}(?:-u|--user) ["']?([\w-]{{20,256}}):(?:[xX]|api_token)?(?![^\s"'])"""),
    (Cues("gh secret set"), rf"gh{_REST}(?:-b|--body)[ =]?{ARGUMENT}"),
    (
        Cues(" login ", " auth "),
        r"(?<=[a-z]) (?:login|auth(?: init| login)?) (?:--relogin |-[tk] )?"
        r"(?=[\w.-]{0,24}\d)([\w.-]{20,256})(?!\S)",
    ),
    (
        Cues("changepassword ", "change-password ", "set-password ", "reset-password ", "setpassword "),
        rf"[a-z-]{{11,15}} (?!-)\S{{1,80}} (?!-){ARGUMENT}(?= ?[\n;&|])",
    ),
    (
        Cues("net user ", "rabbitmqctl"),
        rf"(?:net user|rabbitmqctl (?:add_user|change_password)) \S{{1,80}} (?!/){ARGUMENT}",
    ),
    (Cues("lftp "), rf"lftp{_REST}-u [^\s,]{{1,80}},{ARGUMENT}"),
    (Cues("getconnection("), rf"getConnection\([^\n,]{{1,200}}, ?[^\n,]{{1,80}}, ?{QUOTED}\)"),
    # A browser test types into a password field; Terraform gives a password variable a default.
    (Cues("password"), rf"""(?i)password\w{{0,20}}["'\]]{{1,3}}\)\.(?:fill|type|send_?keys)\({QUOTED}"""),
    (Cues('password" {'), rf'password" \{{[^{{}}\0]{{0,200}}?\bdefault +=\s{QUOTED}'),
    (Cues("identified "), rf"(?i)identified (?:with \w{{1,40}} )?by +{QUOTED}"),
    (Cues("password '"), rf"(?i)(?:(?<=with )|(?<=encrypted )|(?<=login ))password {QUOTED}"),
    # A user and a password as two arguments.
    (
        Cues("auth(", "auth=", "auth =", "authenticate(", "login(", "credential("),
        rf"""(?i)(?:auth ?= ?|auth|authenticate|login|credential)\( ?["'][^"'\n]{{1,80}}["']"""
        rf", ?{QUOTED}\)",
    ),
    (Cues("convertto-securestring"), rf"(?i)convertto-securestring (?:-string )?{QUOTED}"),
    # .netrc with one field on each line.
    (Cues("login "), r"login \S{1,80}\s{1,12}password[ \t]+(\S{1,256})(?= ?\r?\n)"),
)
# In any command, -p beside a user is a password if it looks like one. These have another use for it.
_BESIDE_USER_CUES = Cues(" -p ")
_BESIDE_USER = rf" -[pP] {ARGUMENT}"
_OTHER_USE = "mysql|mariadb|journalctl|mkdir|compose|cargo|cp |tsc |npx "
_USER_FLAG = rf"\A(?!.*(?:{_OTHER_USE})).* (?:-[uU]|--user(?:name)?)[ =]?[A-Za-z_]"
# A proxy as its sellers write it: host:port:user:password.
_PROXY = r":(?<=[\w]:)\d{2,5}:[A-Za-z][\w.-]{1,63}:([^\s:\"']{6,100})(?![^\s\"'])"
# host:port:database:user:password in .pgpass.
_PGPASS = r":(?:[56]\d{3}|\*):[\w*-]{1,63}:[\w*.-]{1,63}:(\S{4,256})"
# Hashes of passwords, from /etc/shadow, htpasswd and databases, can be cracked.
_CRYPT_CUES = Cues("$2a$", "$2b$", "$2y$", "$1$", "$5$", "$6$", "$y$", "$apr1$", "$argon2")
_CRYPT = r"\$(?:2[aby]\$\d\d|[156y]|apr1|argon2(?:id|i|d))\$[A-Za-z0-9./+$=,]{20,200}"


def find(joined: JoinedText) -> Iterator[Hit]:
    for cues, source in _RULES:
        for match in joined.matches(cues, source):
            start, end = last_group(match)
            value = joined.text[start:end]
            if values.may_be_password(value) and not pattern(r"[a-z]{1,5}\Z|[\d:.]{1,28}\Z(?<!\d{6})").match(
                value
            ):
                yield Hit(start, end, "password")
    for match in joined.matches(_BESIDE_USER_CUES, _BESIDE_USER):
        start, end = last_group(match)
        command = joined.before(match.start(), 120) + joined.after(match.end(), 60)
        value = joined.text[start:end]
        if (
            values.looks_like_password(value)
            and not pattern(r"[/:]").search(value)
            and pattern(_USER_FLAG).match(command)
        ):
            yield Hit(start, end, "password")
    if b"DD:" in joined.shape or b"*:" in joined.shape:
        for match in (*pattern(_PGPASS).finditer(joined.text), *pattern(_PROXY).finditer(joined.text)):
            if values.looks_like_password(match[1]) and pattern(r"(?:\A|\s|[\"'])[\w.*-]+\Z").search(
                joined.before(match.start(), 80)
            ):
                yield Hit(match.start(1), match.start(1) + len(match[1].rstrip("\"'")), "password")
    for match in joined.matches(_CRYPT_CUES, _CRYPT):
        yield Hit(*match.span(), "password")
