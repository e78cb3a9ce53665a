from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from campaign.roster.models import Person
from campaign.roster.services import Contact, set_rights
from campaign.web.setup.door import Door
from tests.visiting import client_of, person

ANN = {"name": " Anne  Lé ", "email": "ann@example.org", "language": "fr", "zone": "Europe/Paris"}
STEPS = [f"/operator/{step}/" for step in ("you", "mailbox", "test", "backups", "done")]


def visitor_at(door):
    return Client(**{"vedette.door": door})


def test_the_link_outlives_a_scanner_and_a_slip_then_makes_one_operator(settings):
    door = Door()
    scanner, ann = visitor_at(door), visitor_at(door)
    assert [scanner.get(door.path).status_code, scanner.head(door.path).status_code] == [200, 200]
    assert ann.post(door.path, ANN | {"email": "ann"}).status_code == 400

    assert ann.post(door.path, ANN).url == "/operator/mailbox/"

    operator = Person.objects.get()
    assert (operator.is_operator, operator.name, operator.address) == (True, "Anne Lé", "ann@example.org")
    assert (
        (settings.VEDETTE_LANGUAGE, settings.VEDETTE_ZONE)
        == (operator.language, operator.zone)
        == ("fr", "Europe/Paris")
    )
    assert ann.get("/operator/").status_code == 200
    assert [scanner.get(door.path).status_code, scanner.post(door.path, ANN).status_code] == [404, 404]


@pytest.mark.parametrize(
    "path", ["/first-run/", "/first-run/?token=", "/first-run/?token=é", pytest.param(Door().path, id="another")]
)
def test_without_this_servers_link_there_is_no_page(path):
    for client in visitor_at(Door()), Client():
        assert [client.get(path).status_code, client.post(path, ANN).status_code] == [404, 404]
    assert not Person.objects.exists()


def test_an_operator_made_by_command_closes_the_door_for_good():
    door = Door()
    set_rights(person("Bob"), is_operator=True)
    assert visitor_at(door).get(door.path).status_code == 404
    set_rights(person("Bob"), is_operator=False)
    assert visitor_at(door).post(door.path, ANN).status_code == 404


def test_a_double_click_signs_in_though_the_first_answer_is_dropped():
    door = Door()
    first, second = visitor_at(door), visitor_at(door)
    first.get(door.path)
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value

    assert [client.post(door.path, ANN).status_code for client in (first, second)] == [302, 302]
    assert second.get("/operator/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_visitors_who_race_one_gets_in():
    door, start = Door(), Barrier(6)

    def enter(number):
        start.wait()
        try:
            return door.enter(Contact(f"{number}@example.org"), browser=f"browser {number}")
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert list(filter(None, pool.map(enter, range(6)))) == [Person.objects.get()]


@pytest.mark.parametrize("step", STEPS)
def test_the_steps_are_for_an_operator_and_not_for_the_demo(ann, step, home):
    assert ann.get(step).status_code == 200
    assert client_of("Bob").post(step).status_code == 404
    assert ann.post(step, **{"vedette.demo": None}).status_code == 404
    assert list(home.iterdir()) == []
