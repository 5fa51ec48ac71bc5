"""Draft a migration from the difference between `db.core.schema` and the migrations so far."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from db.admin.migrate import alembic_config, migration_engine, run_migrations


def draft(message: str) -> None:
    number = len(list(Path(__file__).with_name("versions").glob("*.py"))) + 1
    with TemporaryDirectory() as folder:
        path = Path(folder, "draft.db")
        run_migrations(path)
        with migration_engine(path).begin() as connection:
            config = alembic_config(connection)
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    draft(sys.argv[1])
