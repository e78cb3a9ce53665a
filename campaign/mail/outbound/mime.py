"""An outbox row as a message for any of Django's mail backends."""

from email.header import Header
from email.mime.image import MIMEImage
from email.utils import format_datetime

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, SafeMIMEMultipart, SafeMIMEText

from campaign.mail.addresses import reply_address
from campaign.mail.models import OutgoingMail
from campaign.reports.html import MAP_CID


class _Letter(EmailMultiAlternatives):
    def message(self) -> SafeMIMEText | SafeMIMEMultipart:
        # Django leaves no room for the header's name, so a long subject that is not ASCII would start with a blank.
        message: SafeMIMEText | SafeMIMEMultipart = super().message()
        message.replace_header("Subject", Header(str(self.subject), header_name="Subject").encode())
        return message


def message_of(mail: OutgoingMail) -> EmailMultiAlternatives:
    headers = {
        "Message-ID": mail.message_id,
        "Date": format_datetime(mail.created_at),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # Exchange goes by this one
        "X-Vedette-Kind": mail.kind,
        "X-Vedette-Turn": str(mail.opening.turn),
    }
    if mail.in_reply_to:
        headers["In-Reply-To"] = headers["References"] = mail.in_reply_to
    message = _Letter(
        mail.subject,
        mail.text,
        f"Vedette <{settings.VEDETTE_ADDRESS}>",
        [mail.to],
        reply_to=[reply_address(mail.token)] if mail.seat_id or mail.takes_ruling else [],
        headers=headers,
    )
    message.attach_alternative(mail.html, "text/html")
    if mail.picture:
        picture = MIMEImage(bytes(mail.picture), "png")
        picture["Content-ID"] = f"<{MAP_CID}>"
        picture.add_header("Content-Disposition", "inline", filename=f"map-{mail.opening.turn}.png")
        message.attach(picture)
        message.mixed_subtype = "related"
    return message
