"""Short ways to call the API."""

import json
import uuid

from django.test import Client

from campaign.api.tokens import make_token, new_secret
from tests.visiting import person

TRIAL = "/api/campaigns/trial/"
RED = f"{TRIAL}seats/S1/"


def secret_of(name, **limits):
    secret = new_secret()
    make_token(person=person(name), name=secret[-20:], secret=secret, **limits)
    return secret


class Caller(Client):
    def __init__(self, name, **limits):
        super().__init__(headers={"Authorization": f"Bearer {secret_of(name, **limits)}"}, enforce_csrf_checks=True)

    def read(self, path, **query):
        answer = self.get(path, query)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def send(self, method, path, body, key=None):
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        headers = {"Idempotency-Key": uuid.uuid4().hex if key is None else key}
        return self.generic(method, path, text, "application/json", headers=headers)

    def save(self, *lines, key=None, **given):
        sheet = self.read(f"{RED}sheet/")
        body = {"opening": sheet["opening"], "revision": sheet["revision"], "lines": lines, **given}
        return self.send("PUT", f"{RED}sheet/", body, key)

    def pages(self, path, limit):
        pages = [self.read(path, limit=limit)]
        while pages[-1]["next"]:
            pages.append(self.read(path, limit=limit, cursor=pages[-1]["next"]))
        return pages

    def all(self, path, limit=2):
        return [each for page in self.pages(path, limit) for each in page["results"]]


def refusal(answer):
    """The status and code of an error, which must have the one shape."""
    assert answer["Content-Type"] == "application/json"
    [error] = answer.json().values()
    assert set(error) == {"code", "message", "fields"}
    assert error["message"]
    return answer.status_code, error["code"]
