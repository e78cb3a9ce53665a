import pytest
from django.db import IntegrityError, connection, transaction

from campaign.journal.chain import append, chain_faults, open_stream, seal
from campaign.journal.models import Entry
from tests.hosting import new_campaign
from tests.toy import RoundBegan

REWRITE = """
from django.db import IntegrityError, connection
from campaign.journal.models import Entry
statements = ["UPDATE journal_entry SET text = ''", "DELETE FROM journal_entry"] + {
    "sqlite": ["INSERT OR REPLACE INTO journal_entry SELECT * FROM journal_entry"],
    "postgresql": ["TRUNCATE journal_entry", "TRUNCATE journal_stream CASCADE"],
}[connection.vendor]
for statement in statements:
    try:
        connection.cursor().execute(statement)
        print("allowed", statement)
    except IntegrityError as error:
        print(str(error).splitlines()[0])
"""


def test_the_database_refuses_every_way_of_rewriting_the_journal(on_each_database):
    on_each_database.run(*new_campaign())

    answers = on_each_database.run("shell", "--no-imports", "-c", REWRITE).splitlines()

    assert len(answers) >= 3
    assert set(answers) == {"the journal is append-only"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("time", ["first", "after a flush"])
def test_the_triggers_come_back_after_each_migration(time):
    append(open_stream().id, [RoundBegan(round=1)])

    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("DELETE FROM journal_entry")


@pytest.mark.django_db
def test_a_second_writer_cannot_take_a_sequence_again():
    stream = open_stream()
    append(stream.id, [RoundBegan(round=1)])
    stream.save()  # as it was before that event

    with pytest.raises(IntegrityError), transaction.atomic():
        append(stream.id, [RoundBegan(round=2)])

    assert Entry.objects.count() == 1


@pytest.mark.django_db
def test_the_same_history_has_another_seal_in_another_stream():
    streams = [open_stream(), open_stream()]
    for stream in streams:
        append(stream.id, [RoundBegan(round=1)])
        stream.refresh_from_db()
        assert list(chain_faults(stream)) == []
        assert seal(stream, 1) != stream.head

    assert seal(streams[0], 1) != seal(streams[1], 1)
