"""Short ways to set up a plan through the site."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.lobby.models import Plan
from campaign.mail.models import PlainMail
from campaign.roster.models import Person
from tests.visiting import client_of, person

TOY = 'ruleset = "toy"\n'


def hosts_client():
    Person.objects.filter(id=person("host").id).update(may_host=True)
    return client_of("host")


def upload(host, text):
    return host.post(
        "/new/", {"file": SimpleUploadedFile("mine.toml", text if isinstance(text, bytes) else text.encode())}
    )


def draft(host, scenario=TOY):
    """From a shipped name, or from a file's text."""
    response = upload(host, scenario) if "=" in scenario else host.post("/new/", {"scenario": scenario})
    return Plan.objects.get(id=response.url.split("/")[2])


def act(client, plan, action, **fields):
    return client.post(f"{plan.get_absolute_url()}{action}/", fields)


def submit(host, plan, headers=None, **changes):
    """Sends the set-up form as the page shows it, with those changes. `map_sea` is the option `map.sea`."""
    url = f"{plan.get_absolute_url()}edit/"
    form = host.get(url).context["form"]
    fields = {field.name: field.value() for field in form} | {"seat_name": "Host"}
    options = {option.key.replace(".", "_"): name for name, option in form.options.items()}
    fields |= {options.get(name, name): value for name, value in changes.items()}
    sent = {name: value for name, value in fields.items() if value is not None and value is not False}
    response = host.post(url, sent, headers=headers)
    plan.refresh_from_db()
    return response


def planned(host, scenario=TOY, **changes):
    plan = draft(host, scenario)
    assert submit(host, plan, **changes).status_code == 302
    return plan


def mails(address):
    return list(PlainMail.objects.filter(to=address).order_by("id"))


def invited(host, plan, address):
    """The path of the link that is mailed."""
    act(host, plan, "invite", addresses=address)
    return link_sent_to(address)


def link_sent_to(address):
    return re.search(r"/invitation/\S+", mails(address)[-1].text)[0]


def answer(client, path, name, **more):
    return client.post(path, {"seat_name": name, "language": "en", "zone": "UTC", **more})


def shared_link(plan):
    return f"/join/{Plan.objects.get(id=plan.id).link_token}/"


def seat_names(plan):
    return [guest.seat_name for guest in plan.guests.exclude(person=None)]
