import pytest
from django.utils.translation import get_language

from campaign.roster.languages import speaking
from campaign.roster.locales import read_language, read_zone
from campaign.roster.services import Contact, add_address, enrol, read_address
from rules.kernel.languages import spoken


def test_a_person_is_known_by_any_of_their_addresses_in_any_case(db):
    ann = enrol(Contact("Ann@example.org"))
    add_address(ann, "ann@work.example")

    assert enrol(Contact("ANN@Work.example")) == ann
    assert ann.has_address("ann@EXAMPLE.org")
    assert not ann.has_address("bob@example.org")
    assert ann.address == "Ann@example.org"


def test_a_campaigns_defaults_do_not_change_someone_already_known(db):
    enrol(Contact("ann@example.org"), language="fr", zone="Europe/Paris")

    again = enrol(Contact("ann@example.org"), language="en", zone="UTC")
    assert (again.language, again.zone) == ("fr", "Europe/Paris")
    assert enrol(Contact("ann@example.org", language="en")).language == "en"


def test_speaking_sets_both_languages_and_puts_them_back():
    with speaking("fr"):
        assert (get_language(), spoken()) == ("fr", "fr")
    assert (get_language(), spoken()) == ("en", "en")


def test_addresses_languages_and_zones_are_read_as_people_type_them():
    assert read_address(" Lee, Ann <ann@example.org> ") == "ann@example.org"
    assert read_language("Français") == read_language("fr_FR") == "fr"
    assert read_zone("europe/paris") == "Europe/Paris"
    with pytest.raises(ValueError, match="Did you mean Europe/Paris"):
        read_zone("Paris")
    with pytest.raises(ValueError, match="not an email address"):
        read_address("ann@example.org\nBcc: bob@example.org")
