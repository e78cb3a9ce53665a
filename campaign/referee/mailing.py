"""Mail that waits for someone, and reports sent again."""

from django.db.models import F, Q, QuerySet

from campaign.mail.inbound.answers import RESIGNATION
from campaign.mail.models import IncomingMail, Question
from campaign.roster.models import Campaign


def open_questions(campaign: Campaign) -> QuerySet[Question]:
    """Those put to a seat's present holder. Only they can confirm a resignation, so it is not among them."""
    asked = Question.objects.filter(about__campaign=campaign, confirmed_at=None)
    return asked.filter(asked_in__seat__holder=F("asked_in__person")).exclude(asked_in__key__endswith=RESIGNATION)


def held_mail(campaign: Campaign) -> QuerySet[IncomingMail]:
    """What was set aside, or waits for a CONFIRM, oldest first."""
    waits = Q(status=IncomingMail.Status.SET_ASIDE) | Q(id__in=open_questions(campaign).values("about_id"))
    return IncomingMail.objects.filter(waits, campaign=campaign).order_by("received_at", "id")
