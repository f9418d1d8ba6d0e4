"""Devices, their pairing codes, and the key that they seal to."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _owner() -> sa.Column[str]:
    owner = sa.ForeignKey("people.id", ondelete="CASCADE")
    return sa.Column("person_id", sa.String(32), owner, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "sealing_keys",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("wrapped_key", sa.LargeBinary, nullable=False),
        sa.Column("master_key_id", sa.String(16), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "pairing_codes",
        sa.Column("id", sa.String(64), primary_key=True),
        _owner(),
        sa.Column("platform", sa.String(16), nullable=False),
        sa.Column("account", sa.String(128), nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.String(32), primary_key=True),
        _owner(),
        sa.Column("code_id", sa.String(64), nullable=False, unique=True),
        sa.Column("sequence", sa.BigInteger, nullable=False),
        sa.Column("pushes", sa.Boolean, nullable=False),
        sa.Column("paired_at", sa.Double, nullable=False),
        sa.Column("synced_at", sa.Double),
        sa.Column("revoked_at", sa.Double),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
