import re
from http.client import HTTPConnection

import pytest


def serve(installation):
    server = installation.start("serve", "--port", "0", "--smtp-port", "0")
    summary = ""
    while "Health" not in summary:
        summary += (line := server.stdout.readline())
        assert line, server.stderr.read()
    return int(re.search(r"127\.0\.0\.1:(\d+)/healthz", summary)[1]), summary


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        response.read()
    connection.close()
    return response


def test_an_https_address_is_all_that_production_needs(embedded):
    embedded.env["VEDETTE_URL"] = "https://club.example"
    assert "no issues (0 silenced)" in embedded.run("check", "--deploy", "--fail-level", "WARNING")
    port, _summary = serve(embedded)

    assert get(port, "/healthz").status == 200
    for says in {}, {"X_Forwarded_Proto": "https"}:
        page = get(port, "/", Host="club.example", **says)
        assert (page.status, "Secure" in page.headers["Set-Cookie"]) == (200, True)
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert get(port, "/rules/", X_Forwarded_Proto="http").headers["Location"] == "https://club.example/rules/"


@pytest.mark.slow
def test_with_nothing_set_up_a_printed_link_leads_to_the_port_being_served(never_run):
    port, summary = serve(never_run)

    link = never_run.json("person", "ann@example.org", "--operator", "--link")["link"]

    site = f"http://127.0.0.1:{port}"
    assert f"Site       {site}/\n" in summary
    assert link.startswith(f"{site}/sign-in/link/")
