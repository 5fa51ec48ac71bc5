"""Keep which webhook a post went through, so that it can be found, edited and deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("delivery", sa.Column("webhook_id", sa.Integer()))
