"""Keep which picture each message has, so that an edit need not upload it again."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("delivery", sa.Column("picture", sqlmodel.sql.sqltypes.AutoString()))
