"""Alembic's entry point. `db.admin.migrate` hands it an open transaction."""

from alembic import context

from db.core.schema import CampaignRow

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=CampaignRow.metadata,
    render_as_batch=True,  # SQLite has almost no ALTER
)
context.run_migrations()
