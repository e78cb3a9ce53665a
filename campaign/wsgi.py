"""The site alone, for a WSGI server of the host's choosing: `campaign.wsgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
application = get_wsgi_application()
