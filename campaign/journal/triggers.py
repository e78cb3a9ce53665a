"""The database itself refuses to rewrite history."""

from django.db.backends.base.base import BaseDatabaseWrapper

TABLE = "journal_entry"
_REFUSAL = "the journal is append-only"

_STATEMENTS = {
    "sqlite": [
        *(
            f"CREATE TRIGGER IF NOT EXISTS journal_refuses_{verb} BEFORE {verb} ON {TABLE} "
            f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
            for verb in ("update", "delete")
        ),
        # INSERT OR REPLACE removes the row in its way without firing the delete trigger.
        f"CREATE TRIGGER IF NOT EXISTS journal_refuses_replace BEFORE INSERT ON {TABLE} "
        f"WHEN EXISTS (SELECT 1 FROM {TABLE} WHERE id = NEW.id) "
        f"OR EXISTS (SELECT 1 FROM {TABLE} WHERE stream_id = NEW.stream_id AND sequence = NEW.sequence) "
        f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END",
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION journal_refuses() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{_REFUSAL}' USING ERRCODE = 'integrity_constraint_violation'; END $$",
        # For each statement, because TRUNCATE skips row triggers.
        f"CREATE OR REPLACE TRIGGER journal_refuses BEFORE UPDATE OR DELETE OR TRUNCATE ON {TABLE} "
        "FOR EACH STATEMENT EXECUTE FUNCTION journal_refuses()",
    ],
}


def install_triggers(connection: BaseDatabaseWrapper) -> None:
    if TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _STATEMENTS[connection.vendor]:
                cursor.execute(statement)
