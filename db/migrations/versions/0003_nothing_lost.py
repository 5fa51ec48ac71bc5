"""Keep deleted campaigns, lost answers, departed servers, a repeat's owner and a timer's roll."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("guild", sa.Column("departed_at", sqlmodel.sql.sqltypes.UTCDateTime()))
    op.add_column("repeat", sa.Column("member_id", sa.Integer()))
    op.add_column("campaign", sa.Column("erase_at", sqlmodel.sql.sqltypes.UTCDateTime()))
    op.add_column(
        "timer",
        sa.Column("rolled", sqlmodel.sql.sqltypes.AutoString(), nullable=False, server_default=""),
    )
    op.create_index(
        "campaign_expiring", "campaign", ["erase_at"], sqlite_where=sa.text("erase_at IS NOT NULL")
    )
    with op.batch_alter_table("delivery") as delivery:
        delivery.alter_column("campaign_id", nullable=True)
        delivery.alter_column("entry_id", nullable=True)
