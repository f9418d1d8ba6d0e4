"""The schema. Every `body` is encrypted under its person's key; no other column holds private text."""

import sqlalchemy as sa

metadata = sa.MetaData()
RECORD_TABLES: list[sa.Table] = []


def owner_column(*, primary_key: bool = False) -> sa.Column[str]:
    return sa.Column(
        "person_id",
        sa.String(32),
        sa.ForeignKey("people.id", ondelete="CASCADE"),
        nullable=False,
        primary_key=primary_key,
        index=not primary_key,
    )


def signature_column(*covers: str) -> sa.Column[str]:
    """Returns the column for the signature of these columns: see storage/signatures.py."""
    return sa.Column("signature", sa.String(32), info={"covers": covers})


def _written_at() -> sa.Column[float]:
    """Returns the column that tells a row which a wrong clock stamped from one that is rightly due later."""
    return sa.Column("written_at", sa.Double, nullable=False, server_default="0")


def record_table(name: str) -> sa.Table:
    """Declares a table of encrypted records.

    Times are seconds since 1970, which both databases compare alike.
    """
    table = sa.Table(
        name,
        metadata,
        owner_column(primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, index=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    RECORD_TABLES.append(table)
    return table


people = sa.Table(
    "people",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("wrapped_key", sa.LargeBinary, nullable=False),
    sa.Column("master_key_id", sa.String(16), nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    # Set until they agree, so that nothing stays of someone who only looked.
    sa.Column("expires_at", sa.Double, index=True),
)

identities = sa.Table(
    "identities",
    metadata,
    sa.Column("platform", sa.String(16), primary_key=True),
    sa.Column("account", sa.String(128), primary_key=True),
    owner_column(),
    signature_column("platform", "account", "person_id"),
)

profiles = record_table("profiles")
memories = record_table("memories")
uploads = record_table("uploads")
sessions = record_table("sessions")
upload_origins = record_table("upload_origins")
upload_keys = record_table("upload_keys")
retros = record_table("retros")
retro_heads = record_table("retro_heads")
reviews = record_table("reviews")
signals = record_table("signals")
covered = record_table("covered")
samples = record_table("samples")
answers = record_table("answers")
lesson_ledgers = record_table("lesson_ledgers")
instruction_files = record_table("instruction_files")

# A group is a row in `people` too: that gives it a key, an inbox, an outbox and an alarm.
groups = sa.Table(
    "groups",
    metadata,
    sa.Column("id", sa.String(32), sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("kind", sa.String(8), nullable=False),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("place", sa.String(128)),
    signature_column("id", "kind", "platform", "place"),
)

members = sa.Table(
    "members",
    metadata,
    owner_column(primary_key=True),
    sa.Column(
        "group_id",
        sa.String(32),
        sa.ForeignKey("groups.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    sa.Column("role", sa.String(8), primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("joined_at", sa.Double, nullable=False),
    sa.Column("id", sa.String(32), nullable=False, server_default=""),
    signature_column("id", "person_id", "group_id", "role", "number", "platform", "account", "joined_at"),
)

invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),  # a hash of the code
    sa.Column("role", sa.String(8), nullable=False),
    sa.Column("group_id", sa.String(32), sa.ForeignKey("groups.id", ondelete="CASCADE")),
    sa.Column("expires_at", sa.Double, nullable=False),
    sa.Column("places", sa.Integer),  # of a link for many: how many more people it lets in
    _written_at(),
    signature_column("id", "role", "group_id", "expires_at", "written_at"),
)

group_records = record_table("group_records")
submissions = record_table("submissions")
cohort_reviews = record_table("cohort_reviews")
sent = record_table("sent")
sightings = record_table("sightings")

spending = sa.Table(
    "spending",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    owner_column(),
    sa.Column("month", sa.String(7), nullable=False),
    sa.Column("usd", sa.Double, nullable=False),
)

alarms = sa.Table(
    "alarms",
    metadata,
    owner_column(primary_key=True),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("due_at", sa.Double, nullable=False, index=True),
    _written_at(),
    signature_column("person_id", "platform", "account"),
)

inbox = sa.Table(
    "inbox",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    owner_column(),
    sa.Column("key", sa.String(64), nullable=False, unique=True),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("state", sa.String(8), nullable=False, index=True),  # waiting, paused, done or failed
    sa.Column("due_at", sa.Double, nullable=False),
    sa.Column("body", sa.LargeBinary),  # gone once the event is handled
    sa.Column("urgency", sa.Integer, nullable=False, server_default="1"),
    sa.Column("starts", sa.Integer, nullable=False, server_default="0"),  # that were not given back
    sa.Column("attempt", sa.String(32)),  # the token of the one attempt that may write
    sa.Column("is_task", sa.Boolean, nullable=False, server_default=sa.false()),  # long work
    _written_at(),
    signature_column("person_id", "key", "platform", "account"),
    sqlite_autoincrement=True,
)

# The processes that are serving.
workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("master_key_id", sa.String(16), nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Column("leads", sa.Boolean, unique=True),  # true for one, and null for the rest
)

connections = sa.Table(
    "connections",
    metadata,
    sa.Column("platform", sa.String(16), primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    owner_column(),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("slot", sa.String(32), nullable=False),
    sa.Column("thread", sa.String(32)),
    sa.Column("urgent", sa.Boolean, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("due_at", sa.Double, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
    _written_at(),
    signature_column("person_id", "platform", "account", "slot", "thread"),
    sqlite_autoincrement=True,
)

# Which chat message a message key (`slot`) became, so that it can be updated and replied under.
posts = sa.Table(
    "posts",
    metadata,
    owner_column(primary_key=True),
    sa.Column("slot", sa.String(32), primary_key=True),
    sa.Column("ref", sa.String(64), nullable=False),
    signature_column("person_id", "slot", "ref"),
)

# A parcel names its key, so a newer one can be added while devices still use an older.
sealing_keys = sa.Table(
    "sealing_keys",
    metadata,
    sa.Column("id", sa.String(16), primary_key=True),
    sa.Column("wrapped_key", sa.LargeBinary, nullable=False),
    sa.Column("master_key_id", sa.String(16), nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)

pairing_codes = sa.Table(
    "pairing_codes",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),  # a hash: the secret itself is not kept
    owner_column(),
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("expires_at", sa.Double, nullable=False),
    _written_at(),
    signature_column("id", "person_id", "platform", "account", "expires_at", "written_at"),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),  # a hash of the key that it signs with
    owner_column(),
    sa.Column("code_id", sa.String(64), nullable=False, unique=True),  # which makes a code single-use
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sa.Column("pushes", sa.Boolean, nullable=False),
    sa.Column("paired_at", sa.Double, nullable=False),
    sa.Column("synced_at", sa.Double),
    sa.Column("revoked_at", sa.Double),
    sa.Column("body", sa.LargeBinary, nullable=False),
    signature_column("id", "person_id", "code_id", "revoked_at"),
)


github_choices = record_table("github_choices")
github_retros = record_table("github_retros")
github_links = sa.Table(
    "github_links",
    metadata,
    sa.Column("host", sa.String(255), primary_key=True),
    sa.Column("github_id", sa.BigInteger, primary_key=True),
    owner_column(),
    # The chat in which they proved it, and to which their retros go.
    sa.Column("platform", sa.String(16), nullable=False),
    sa.Column("account", sa.String(128), nullable=False),
    sa.Column("id", sa.String(32), nullable=False, server_default=""),  # new with each proof
    signature_column("id", "host", "github_id", "person_id", "platform", "account"),
)
github_watches = sa.Table(
    "github_watches",
    metadata,
    sa.Column("repository", sa.String(255), primary_key=True),
    sa.Column("enabled_at", sa.Double, nullable=False),
    sa.Column("polled_at", sa.Double, nullable=False),
)
# Of nobody in particular: a merge is seen whether or not its author is known.
github_merges = sa.Table(
    "github_merges",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
)


# One row: the latest reading of the system clock.
clock = sa.Table(
    "clock",
    metadata,
    sa.Column("id", sa.String(8), primary_key=True),
    sa.Column("state", sa.Text, nullable=False),
    signature_column("state"),
)


def bound_column(table: sa.Table) -> sa.Column[str]:
    """Returns the column whose value is bound into the encryption of a row's body."""
    return table.c[{inbox.name: "key", outbox.name: "slot"}.get(table.name, "id")]
