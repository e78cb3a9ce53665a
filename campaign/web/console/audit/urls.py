from django.urls import path

from campaign.web.console.audit import archive, log, mail

urlpatterns = [
    path("log/", log.log, name="audit"),
    path("log.csv", log.export, name="audit-export"),
    path("log/orders/<number:sequence>/", log.provenance, name="provenance"),
    path("log/trail/", log.trail, name="trail"),
    path("mail/", mail.held, name="held-mail"),
    path("reports/", mail.reports, name="sent-reports"),
    path("archive/", archive.download, name="archive"),
]
