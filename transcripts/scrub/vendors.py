"""Finds tokens by their vendor's prefix. Bodies may be short, since agents cut their own output."""

from collections.abc import Iterator
from itertools import groupby

from transcripts.patterns import pattern
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText
from transcripts.scrub.values import masked, wordy

_BODY = r"[A-Za-z0-9_-]{8,}"
_ALNUM = r"[A-Za-z0-9]{8,}"
_LONG = r"[A-Za-z0-9]{20,}"  # after a prefix that also begins ordinary names
_DOTTED = r"[A-Za-z0-9_-]{8,}(?:\.[A-Za-z0-9_-]{6,})*"
_BASE64 = r"[A-Za-z0-9+/_-]{16,}={0,2}"

# Kind, prefixes, body. The longest prefix that fits decides.
_FORMATS = (
    ("anthropic_key", "sk-ant-", _BODY),  # API keys and Claude Code's login tokens
    ("openai_key", "sk-proj- sk-svcacct- sk-admin- sk-None-", _BODY),
    ("github_token", "ghp_ gho_ ghu_ ghr_", _ALNUM),
    ("github_token", "github_pat_ ghs_", _DOTTED),
    (
        "gitlab_token",
        "glpat- gldt- glrt- glptt- glcbt- gloas- glagent- glft- glsoat-",
        _BODY + r"(?:\.(?:\w\w\.)?[0-9a-z]{9}\b)?",
    ),
    ("aws_key", "AKIA ASIA", r"[A-Z0-9]{8,16}(?![A-Za-z0-9])"),
    ("aws_key", "ABSK IQoJb3JpZ2lu FwoGZXIvYXdz bedrock-api-key-", _BASE64),  # Bedrock and session tokens
    ("google_key", "AIza GOCSPX-", _BODY),
    ("slack_token", "xoxb- xoxp- xoxa- xoxo- xoxr- xoxs- xoxc- xoxe- xapp-", _BODY),
    ("slack_token", "xoxd-", r"[A-Za-z0-9%+/=_-]{8,}"),
    ("stripe_key", "sk_live_ sk_test_ rk_live_ rk_test_", _ALNUM),
    ("stripe_key", "whsec_", r"[A-Za-z0-9+/]{8,}={0,2}"),
    ("npm_token", "npm_", r"[A-Za-z0-9]{12,}"),
    ("pypi_token", "pypi-AgE", _BODY),
    ("docker_token", "dckr_pat_ dckr_oat_", _BODY),
    ("huggingface_token", "hf_", r"[A-Za-z0-9]{12,}"),
    ("shopify_token", "shpat_ shpca_ shppa_ shpss_", _ALNUM),
    ("digitalocean_token", "dop_v1_ doo_v1_ dor_v1_", _ALNUM),
    ("atlassian_token", "ATATT ATCTT ATBB", r"[A-Za-z0-9_=-]{16,}"),
    ("supabase_key", "sbp_ sb_secret_", _BODY),
    ("twilio_key", "SK", r"[0-9a-f]{32}(?![A-Za-z0-9])"),
    ("yandex_token", "y0_ y1_ AQVN", r"[A-Za-z0-9_-]{24,}"),
    ("jwt", "eyJ", r"[A-Za-z0-9_-]{8,}={0,2}(?:\.[A-Za-z0-9_=-]*[A-Za-z0-9_-]){1,4}"),
    ("secret", "A3-", r"[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}"),  # 1Password's secret key
    ("private_key", "AGE-SECRET-KEY-", _ALNUM),
    # Model providers, hosting, monitoring and other services.
    (
        "api_key",
        "sk-or-v1- sk-lf- pplx- nvapi- lsv2_pt_ lsv2_sk_ pcsk_ tvly- tskey- lin_api_ lin_oauth_ figd_ PMAK- "
        "NRAK- glsa_ sntryu_ xkeysib- xsmtpsib- sq0atp- sq0csp- rubygems_ HRKU- "
        "wandb_v1_ sgp_",
        _BODY,
    ),
    ("api_key", "gsk_ xai- r8_ csk- ntn_ secret_ rnd_ nfp_ vcp_ phx_ pul- sqp_ squ_ napi_ crsr_ sk_", _LONG),
    ("api_key", "pscale_tkn_ pscale_pw_ tfp_", r"[\w.=-]{20,}\w"),
    ("api_key", "glc_ sntrys_ ops_eyJ fm2_", _BASE64),
    (
        "api_key",
        "sk-",
        r"(?=[A-Za-z_-]{0,60}[0-9]|[A-Za-z]{20})[A-Za-z0-9_-]{16,}",
    ),  # OpenAI's old form, much copied
    ("api_key", "dapi key-", r"[0-9a-f]{32}(?![A-Za-z0-9])"),  # Databricks, Mailgun
    ("api_key", "key_", r"[0-9a-f]{64}(?![A-Za-z0-9])"),  # Cursor
    ("api_key", "fc- ck_ cs_ pk1_ sk1_ FLWSECK- FLWSECK_TEST-", r"[0-9a-f]{32,}(?![A-Za-z0-9])"),
    ("api_key", "re_", r"[A-Za-z0-9]{8,9}_[A-Za-z0-9]{20,}"),  # Resend
    (
        "api_key",
        "jina_ fw_ tgp_v1_ e2b_ npg_ AVNS_ pnu_ bkua_ CCIPAT_ CFPAT- cfut_ cfat_ GR1348941",
        r"[A-Za-z0-9_-]{12,}",
    ),
    ("api_key", "tr_prod_ tr_dev_ tr_stg_ xau_ AKCp cmVmdGtu", _LONG),
    ("api_key", "oy2", r"[a-z0-9]{43}(?![A-Za-z0-9])"),  # NuGet
    ("api_key", "pat-na1- pat-na2- pat-eu1- waka_", r"[0-9a-f-]{36}"),  # HubSpot, WakaTime
    ("yandex_token", "AgAAAA AQAAAA", r"[A-Za-z0-9_-]{33}(?![A-Za-z0-9_+/=-])"),
    ("cloudflare_token", "eyJhIjoi", r"[A-Za-z0-9+/]{100,}={0,2}"),  # a tunnel's
    ("token", "AAAAAAAAAAAAAAAAAAAAA", r"(?=[A-Za-z0-9%]{20,80}%3D)[A-Za-z0-9%]{60,}"),  # X
    ("token", "APA91b", _BODY),  # Firebase messaging
    ("api_key", "LTAI AKID rzp_live_", r"[A-Za-z0-9]{14,32}(?![A-Za-z0-9+/])"),  # Alibaba, Tencent, Razorpay
    ("yandex_token", "YCM YCN YCO YCP", r"[A-Za-z0-9_-]{37}(?![A-Za-z0-9_+/=-])"),
    ("token", "EAA IGQV IGAA", r"[A-Za-z0-9_-]{90,}"),  # Meta
    ("token", "rt_", r"[A-Za-z0-9_-]{30,}(?:\.[A-Za-z0-9_-]{6,})*"),  # Codex's refresh token
)
_DISTINCT = {kind for kind, _, _ in _FORMATS} - {"api_key", "token", "yandex_token"}
_MAX_JUDGED_LENGTH = 300  # characters
_FULL_SIZE = r"[A-Z0-9]{16}\Z|[A-Za-z0-9]{30}|(?=.{20})(?:\D*\d){4}"
_BY_PREFIX = {prefix: (kind, body) for kind, prefixes, body in _FORMATS for prefix in prefixes.split()}
PREFIXES = sorted(_BY_PREFIX, reverse=True)  # a prefix comes before any that it starts with
_BY_START = {start: list(same) for start, same in groupby(PREFIXES, key=lambda prefix: prefix[:2])}
# A token may follow emphasis, a flag or a percent-escape with no space.
_BEFORE_PREFIX = r"[_-]{2}|-[a-zA-Z]|(?<=%)[0-9A-F]{2}"

_BASE64_CUES = Cues("sntrys_", "glc_", "fm2_", "xoxd-", "whsec_")

# Formats that begin before their long run: kind, what precedes the run, and the rest.
_FORMATS_WITH_LEAD = (
    ("sendgrid_key", r"SG\.", _DOTTED),
    ("google_key", r"ya29\.(?:c\.)?", _DOTTED),  # Gemini CLI's login, and its refresh token below
    ("google_key", r"1//", r"0[A-Za-z0-9_-]{24,}"),
    ("token", r"access_token\$(?:production|sandbox)\$", r"[a-z0-9]{16}\$[0-9a-f]{32}"),  # Braintree
    ("api_key", r"(?:mlsn|sk)\.", r"[0-9a-f]{32,}"),
    ("cloudflare_token", r"v1\.", r"0-[0-9a-f]{24}-[0-9a-f]{100,}"),
    ("token", r"vk[12]\.a\.", _BODY),
    ("token", r"sl\.(?:u\.)?", r"[A-Za-z0-9_-]{100,}"),  # Dropbox
    ("yandex_token", r"t1\.", r"9eu" + _DOTTED),
    ("vault_token", r"hv[sbr]\.", _BODY),
    ("api_key", r"dp\.(?:pt|st|ct|sa)\.(?:[a-z_]{1,20}\.)?", _LONG),  # Doppler
    ("api_key", r"[A-Za-z0-9]{14}\.atlasv1\.", _BODY),  # Terraform Cloud
    ("telegram_token", r"[0-9]{6,12}:", r"AA[A-Za-z0-9_-]{10,}|[A-Za-z0-9_-]{35}(?![A-Za-z0-9_-])"),
    ("discord_token", r"[MNO][A-Za-z0-9]{22,27}\.[A-Za-z0-9_-]{6}\.", r"[A-Za-z0-9_-]{25,}"),
)
_LEAD = (
    r"(?:(?<![A-Za-z0-9])|(?<=bot)|(?<=%[0-9A-F]{2}))(?:"
    + "|".join(f"({lead})" for _, lead, _ in _FORMATS_WITH_LEAD)
    + r")\Z"
)

# Formats known by a mark within them. The last two are any vendor's: one calls itself a key, as in
# `acme_live_...`, and one has a prefix and a body longer than those of objects' IDs.
_MARKED = (
    ("azure_key", r"[A-Za-z0-9+/]{30,80}(?:JQQJ99|\+ASt|AzCa|\+ACR|AzSe|ACDb)[A-Za-z0-9+/]{5,40}={0,2}"),
    ("api_key", r"[0-9a-f]{32}-us\d\d?\b"),  # Mailchimp
    ("api_key", r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}:(?:fx|[0-9a-f]{32})\b"),  # DeepL, fal
    ("api_key", r"[0-9a-f]{32}\.[A-Za-z0-9]{16}\b"),  # Z.ai
    (
        "api_key",
        r"(?!pk_|cs_|pub|cache|idem)(?:[a-z][a-z0-9]{1,11}[_-]){0,2}(?:(?<=[_-])(?:key|api)|live|sk|pat|secret|token|apikey)"
        r"[_-](?:[a-z]{2,7}\d?[_-])?(?=[\w-]{0,24}[A-Za-z0-9]{12})[A-Za-z0-9_-]{24,}(?!\.[a-z]|[\w-])",
    ),
    (
        "api_key",
        r"(?!pk_|cs_|id_|pub|sha|hash|user|file|cache|trace|run_|job_|tx)[a-z]{2,8}_(?:[a-z]{2,6}_)?"
        r"(?=[a-z0-9]*[A-Z]|[a-f0-9]*[g-z][a-z0-9]{32})(?=[A-Z0-9]*[a-z])[A-Za-z0-9]{32,}+(?![\w/-]|\.[a-z])",
    ),
)
_MARKS = "|".join(f"({shape})" for _, shape in _MARKED)
_ENTRA = r"Q~(?<=[\w.~-]{3}[78]Q~)[\w.~-]{30,34}"  # an Azure application's secret

# Whoever has a webhook's address can post to it, so its path is the secret.
_HOOK_CUES = Cues(
    "hooks.slack.com/", "/api/webhooks/", ".webhook.office.com/", "hooks.zapier.com/",
    "outlook.office.com/webhook/", "/integrations/deploy/", "/build_hooks/", "hc-ping.com/",
    "/rest/", ".make.com/", "/hooks/",
)  # fmt: skip
_HOOK = r"""(?xi)
    (?: /api/webhooks/(?=[0-9]{15}) | /integrations/deploy/ | /build_hooks/ | (?:hc-ping|\.make)\.com/
      | /rest/\d{1,6}/(?=[a-z0-9]{16}/) | /hooks/(?=[a-z0-9]{26}\b)   # Bitrix24, Mattermost
      | [a-z.]+\.com/(?:hooks/)?[a-z0-9]+/ )
    ((?:[a-z0-9]{16}(?=/[a-z]+\.))|[a-z0-9/@_-]{12,400})
"""


def find(joined: JoinedText) -> Iterator[Hit]:
    text, done = joined.text, 0
    # A + or / early in a body of Base64 ends the run before it is long enough to be one.
    cued = [match.start() for match in joined.matches(_BASE64_CUES, r"[\w+/%-]+")]
    for start in sorted([start for start, _ in joined.runs] + cued):
        if start < done:
            continue
        may_fit = text[start : start + 2] in _BY_START or text[start] in "_-" or text[start - 1] == "%"
        found = _token_after_prefix(text, start) if may_fit else None
        if not found and (text[start - 1] in ".:$" or text[start - 2 : start] == "//"):
            found = _token_after_lead(text, start)
        if found:
            done = found.end
            yield found
            if text.startswith(("AKIA", "ASIA"), found.start):
                yield from _aws_secret_keys(joined, found)
    for start, _ in joined.generated:
        marked = pattern(_MARKS).match(text, start)
        if marked and marked.lastindex and not masked(marked[0]):
            yield Hit(start, marked.end(), _MARKED[marked.lastindex - 1][0])
    for secret in pattern(_ENTRA).finditer(text) if b"~" in joined.shape else ():
        yield Hit(secret.start() - 4, secret.end(), "azure_key")
    for hook in joined.matches(_HOOK_CUES, _HOOK):
        if not masked(hook[1]) and not wordy(text[hook.start(1) : hook.end()]):
            yield Hit(*hook.span(1), "webhook")


def _token_after_prefix(text: str, start: int) -> Hit | None:
    places = [start + 1 if text[start] in "_-" else start]
    if pattern(_BEFORE_PREFIX).match(text, start):
        places.append(start + 2)
    for at in places:
        for prefix in _BY_START.get(text[at : at + 2], ()):
            if text.startswith(prefix, at):
                return _token(text, at, at + len(prefix), *_BY_PREFIX[prefix])
    return None


def _token_after_lead(text: str, start: int) -> Hit | None:
    word = text[max(start - 38, 0) : start].rpartition(" ")[2].rpartition("\n")[2]
    lead = pattern(_LEAD).search(text, start - len(word), start)
    if not lead or not lead.lastindex:
        return None
    kind, _, body = _FORMATS_WITH_LEAD[lead.lastindex - 1]
    return _token(text, lead.start(), start, kind, body)


def _token(text: str, start: int, body_start: int, kind: str, body: str) -> Hit | None:
    # Judged by its start, or a long chain of stand-ins would be read again from each link.
    match = pattern(body).match(text, body_start, body_start + _MAX_JUDGED_LENGTH) or pattern(body).match(
        text, body_start
    )
    if not match or masked(match[0]):
        return None
    # After a vendor's own prefix, a body of full size counts even if it happens to read as words.
    full = kind in _DISTINCT and pattern(_FULL_SIZE).match(match[0])
    if not full and wordy(match[0]):
        return None
    if kind == "api_key" and "T3BlbkFJ" in match[0]:  # "OpenAI" in Base64
        kind = "openai_key"
    return Hit(start, (pattern(body).match(text, body_start) or match).end(), kind)


def _aws_secret_keys(joined: JoinedText, key_id: Hit) -> Iterator[Hit]:
    """Yields the secret half of an AWS key: forty Base64 characters, with no prefix, near the key's ID."""
    secret_key = pattern(r"(?<![A-Za-z0-9/+])[A-Za-z0-9/+]{40}(?![A-Za-z0-9/+=])")
    for match in secret_key.finditer(joined.text, *joined.around(key_id.start, key_id.end, 200)):
        if not match[0].islower() and not masked(match[0]) and not wordy(match[0]):
            yield Hit(*match.span(), "aws_key")
