"""The site alone, for a WSGI server of the host's choosing: `campaign.wsgi:application`."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from campaign.management.occupancy import occupy

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
application = get_wsgi_application()
if connection.vendor == "sqlite" and settings.VEDETTE_HOME.is_dir():
    occupy(settings.VEDETTE_HOME)  # so that no restore replaces the database under this process
