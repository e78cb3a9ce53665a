from django.db import models


class Mailbox(models.Model):
    """How far a folder has been read. Nothing is ever written to the folder itself."""

    name = models.TextField(unique=True)
    uid_validity = models.BigIntegerField(null=True)
    last_uid = models.BigIntegerField(default=0)
    failed_uids = models.JSONField(default=list)  # passed over so that they block nothing, and tried at every poll
    since = models.DateTimeField()  # older mail is left alone
    tried_at = models.DateTimeField(null=True)
    read_at = models.DateTimeField(null=True)  # all that had come by then is stored
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
