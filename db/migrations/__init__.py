"""Alembic migrations. `make migration NAME="..."` drafts the next one."""
