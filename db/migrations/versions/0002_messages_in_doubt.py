"""Keep what it takes to find a message whose fate is unknown."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("delivery", sa.Column("reply_token", sqlmodel.sql.sqltypes.AutoString()))
    op.add_column("delivery", sa.Column("doubted_at", sqlmodel.sql.sqltypes.UTCDateTime()))
