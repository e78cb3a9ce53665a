from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from campaign.lobby import invitations
from campaign.lobby.invitations import read_addresses
from campaign.lobby.models import Guest
from campaign.lobby.selectors import is_open_invitation_path, plans_of
from campaign.roster.models import Address, Campaign
from campaign.web.access import SESSION_KEY
from tests.lobby.planning import act, answer, invited, link_sent_to, mails, seat_names, shared_link
from tests.playing import Clock
from tests.visiting import client_of, person

ANN, HOST = "ann@example.org", "host@example.org"


def signed_in_as(client):
    return client.session.get(SESSION_KEY)


@pytest.mark.parametrize(
    "text",
    [
        "a@x.org, b@y.org,",
        "a@x.org\r\n\r\nb@y.org\nA@X.org",
        "a@x.org; b@y.org.",
        "a@x.org\u00a0mailto:b@y.org",
        'Lee, Ann <a@x.org>, "Bob; Jr" <b@y.org>',
        "Ann Lee\ta@x.org\nBob (b@y.org)",
        "'a@x.org' <a@x.org>; b@y.org",
    ],
)
def test_addresses_are_read_as_people_paste_them(text):
    assert read_addresses(text) == ["a@x.org", "b@y.org"]


@pytest.mark.parametrize("slip", ["bob.example.org", "bob@example", "bob at example.org", "Bob <bob>"])
def test_one_bad_address_is_named_and_nothing_is_sent(host, plan, slip):
    response = act(host, plan, "invite", addresses=f"{ANN}, {slip}")
    assert response.status_code == 400
    assert response.context["form"].errors["addresses"] == [f"“{slip}” is not an email address."]
    assert ANN in response.text
    assert mails(ANN) == []


def test_a_slip_between_addresses_is_not_taken_for_a_name():
    with pytest.raises(ValueError, match="is not an email address"):
        read_addresses("a@x.org, bob.example.org, Cy <c@x.org>")


def test_a_guest_becomes_a_person_only_by_accepting(host, plan):
    ann, link = Client(), invited(host, plan, ANN)
    assert "Spring war" in ann.get(link).text
    assert not Address.objects.filter(key=ANN).exists()
    assert signed_in_as(ann) is None

    assert answer(ann, link, " Kislev\0 ", language="fr", zone="Europe/Paris").url == plan.get_absolute_url()
    assert signed_in_as(ann) == str(person(ANN).id)
    assert (person(ANN).language, person(ANN).zone) == ("fr", "Europe/Paris")
    assert seat_names(plan) == ["Host", "Kislev"]


def test_a_mailed_link_signs_in_once_even_after_a_withdrawal(host, plan):
    ann, later, link = Client(), Client(), invited(host, plan, ANN)
    answer(ann, link, "Kislev")
    answer(later, link, "Again")
    act(ann, plan, "leave")
    answer(later, link, "Again")
    assert signed_in_as(later) is None
    assert seat_names(plan) == ["Host"]
    assert [mail.subject for mail in mails(HOST)] == ["Spring war has a free seat again"]


def test_a_link_expires_and_sending_again_replaces_it(host, plan, monkeypatch):
    clock, old = Clock(monkeypatch), invited(host, plan, ANN)
    clock.now += timedelta(days=7, seconds=1)
    assert "expired" in answer(Client(), old, "Kislev").text
    for _click in range(2):
        act(host, plan, "guests", resend=plan.guests.get(key=ANN).id)
    assert len(mails(ANN)) == 2
    assert answer(Client(), old, "Kislev").status_code == 404
    assert answer(Client(), link_sent_to(ANN), "Kislev").status_code == 302


def test_declining_makes_no_person(host, plan):
    Client().post(invited(host, plan, ANN), {"decline": ""})
    assert "Declined" in host.get(plan.get_absolute_url()).text
    assert not Address.objects.filter(key=ANN).exists()


@pytest.mark.parametrize(("account", "holder"), [("own", "Bob"), ("invited", "Ann")])
def test_someone_else_signed_in_is_asked_who_takes_the_seat(host, plan, account, holder):
    bob, link = client_of("Bob"), invited(host, plan, ANN)
    assert answer(bob, link, "Kislev").status_code == 400
    assert signed_in_as(bob) == str(person("Bob").id)
    answer(bob, link, "Kislev", account=account)
    assert signed_in_as(bob) == str(person(holder).id) == str(plan.guests.get(key=ANN).person_id)


@pytest.mark.parametrize(("name", "cause"), [("HÔST", "Another seat has that name"), ("all", "meaning in orders")])
def test_a_name_that_cannot_be_had_is_refused_at_once(host, plan, name, cause):
    link = invited(host, plan, ANN)
    assert cause in Client().get(link, {"seat_name": name}, headers={"HX-Request": "true"}).text
    refused = answer(Client(), link, name)
    assert (refused.status_code, cause in refused.text) == (409, True)
    assert not Address.objects.filter(key=ANN).exists()


def test_the_host_cannot_tell_who_is_registered(host, plan):
    person(ANN)
    pages = []
    for address in ANN, "new@example.org":
        page = host.post(f"{plan.get_absolute_url()}invite/", {"addresses": address}, follow=True)
        guest = plan.guests.get(key=address)
        pages.append((list(map(str, page.context["messages"])), guest.state, guest.person, len(mails(address))))
        guest.delete()
    assert pages[0] == pages[1]


def test_invitations_are_limited(host, plan, monkeypatch):
    for _try in range(4):
        act(host, plan, "invite", addresses=ANN)
        plan.guests.filter(key=ANN).delete()
    assert len(mails(ANN)) == 3
    monkeypatch.setattr(invitations, "MAILS_A_DAY", 4)
    response = act(host, plan, "invite", addresses="b@example.org c@example.org")
    assert (len(mails("b@example.org")), response.context["form"]["addresses"].value()) == (1, "c@example.org")


def test_someone_invited_can_answer_from_their_home_page(host, plan, django_assert_num_queries):
    invited(host, plan, ANN)
    ann = person(ANN)
    with django_assert_num_queries(1):
        [listed] = plans_of(ann)
    assert (listed.name, listed.is_host, listed.has_accepted) == ("Spring war", False, False)
    answer(client_of(ANN), listed.get_absolute_url(), "Kislev")
    assert plans_of(ann)[0].has_accepted
    assert plan.guests.count() == 2


def test_the_shared_link_works_until_it_is_reset_or_the_seats_are_taken(host, plan):
    old = shared_link(plan)
    assert is_open_invitation_path(old)
    assert not any(map(is_open_invitation_path, ["/", "/join/x/", "//[", "\0", plan.get_absolute_url()]))
    assert HOST not in answer(Client(), old, "Stranger").text
    act(host, plan, "link")
    assert not is_open_invitation_path(old)
    assert answer(client_of("Ann"), old, "Ann").status_code == 404

    statuses = [answer(client_of(name), shared_link(plan), name).status_code for name in ("Ann", "Ann", "Bob", "Cy")]
    assert statuses == [302, 302, 302, 409]
    assert seat_names(plan) == ["Host", "Ann", "Bob"]
    assert not is_open_invitation_path(shared_link(plan))
    assert [mail.subject for mail in mails(HOST)] == ["Spring war is ready to start"]


def test_a_guest_sees_no_other_address_and_cannot_act_as_host(host, plan):
    invited(host, plan, "cy@example.org")
    for name in "Ann", "Bob":
        answer(client_of(name), shared_link(plan), name)
    ann = client_of("Ann")
    page = ann.get(plan.get_absolute_url()).text
    assert not any(secret in page for secret in ("bob@", "cy@", plan.link_token))
    actions = "edit", "invite", "guests", "link", "abandon", "start"
    assert {act(ann, plan, action).status_code for action in actions} == {404}
    assert client_of("Dan").get(plan.get_absolute_url()).status_code == 404
    assert act(client_of("Dan"), plan, "leave").status_code == 404


def test_those_who_lose_their_seat_are_told(host, plan):
    link = invited(host, plan, "cy@example.org")
    for name in "Ann", "Bob":
        answer(client_of(name), shared_link(plan), name)
    act(host, plan, "guests", remove=plan.guests.get(key=ANN).id)
    assert [act(host, plan, "abandon").url for _click in range(2)] == ["/", "/"]
    assert [mail.subject for mail in mails(ANN)] == ["You are no longer in Spring war"]
    assert [mail.subject for mail in mails("bob@example.org")] == ["Spring war is called off"]
    assert Client().get(link).status_code == 404
    assert plans_of(person("host")) == []


def test_bots_take_no_more_seats_than_the_host_agreed_to(host, plan):
    answer(client_of("Ann"), shared_link(plan), "Ann")
    invited(host, plan, "cy@example.org")
    act(host, plan, "start", bots=0)
    assert not Campaign.objects.exists()
    page = act(host, plan, "start", bots=1).url
    seats = [(seat.name, seat.holder) for seat in Campaign.objects.get().seats.all()]
    assert seats == [("Host", person("host")), ("Ann", person("Ann")), ("Aldmark", None)]
    assert client_of("Ann").get(plan.get_absolute_url()).url == page
    assert not Guest.objects.exists()


def at_once(*requests):
    def run(request):
        try:
            return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))


@pytest.mark.django_db(transaction=True)
def test_racing_takes_the_last_seat_once_and_starts_once(host, plan):
    link, ann, bob, cy = shared_link(plan), client_of("Ann"), client_of("Bob"), client_of("Cy")
    answer(ann, link, "Ann")
    answers = at_once(lambda: answer(bob, link, "Bob"), lambda: answer(cy, link, "Cy"))
    assert sorted(each.status_code for each in answers) == [302, 409]

    again = client_of("host")
    starts = at_once(lambda: act(host, plan, "start"), lambda: act(again, plan, "start"))
    assert {each.url for each in starts} == {f"/c/{Campaign.objects.get().slug}/"}
