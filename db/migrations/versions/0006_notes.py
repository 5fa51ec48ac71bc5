"""Keep notes, and find where a session starts without reading those before it."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "note",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=True),
        sa.Column("for_gms", sa.Boolean(), nullable=False),
        sa.Column("for_table", sa.Boolean(), nullable=False),
        sa.Column("for_characters", sa.JSON(), nullable=False),
        sa.Column("title", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("text", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "id"),
    )
    marks = "json_extract(events, '$[0].kind') IN ('SessionStarted', 'SessionEnded')"
    op.create_index(
        "journal_sessions", "journal", ["campaign_id", "id"], sqlite_where=sa.text(marks)
    )
