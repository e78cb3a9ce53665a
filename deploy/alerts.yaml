# Prometheus rules, for a scrape job named vedette. The limits on ages are those of /health.
groups:
  - name: vedette
    rules:
      - alert: VedetteDown
        expr: up{job="vedette"} == 0 or absent(up{job="vedette"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The site cannot be scraped.
          description: Check the site, the proxy and the token.

      - alert: VedetteDatabaseDown
        expr: vedette_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The database does not answer.
          description: The site's log gives the cause.

      - alert: VedetteHeartbeatStopped
        expr: vedette_heartbeat_age_seconds > 60
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The heartbeat has stopped, so no turn resolves.
          description: Check beat, the broker and the worker that resolves turns.

      - alert: VedetteTurnOverdue
        expr: vedette_deadline_lag_seconds > 300
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A turn is due and has not resolved.
          description: It may wait for unread mail or for the mailbox. If not, check the worker that resolves turns.

      - alert: VedetteMailUnread
        expr: vedette_inbox_age_seconds > 300
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Orders are stored and not read.
          description: Check the worker that resolves turns.

      - alert: VedetteReportsLate
        expr: vedette_report_lag_seconds > 300
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A campaign's mail is not being written.
          description: Look in the log for the reports job.

      - alert: VedetteMailUnsent
        expr: vedette_outbox_age_seconds > 1800
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Mail is not going out.
          description: Run `vedette mail doctor`, and check the worker that sends mail.

      - alert: VedetteMailboxUnread
        expr: vedette_mailbox_age_seconds > 900
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The mailbox cannot be read, so turns will be held.
          description: Run `vedette mail doctor`.

      - alert: VedetteBackupLate
        expr: vedette_backup_age_seconds > 93600
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: There is no backup from last night.
          description: Look in the log for the backups job, and check the disk.

      - alert: VedetteTurnHeldByFault
        expr: vedette_held_turns{cause=~"rules|mail|mailbox|outage"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A turn is held by a fault of the service ({{ $labels.cause }}).
          description: Mend the cause. The referee has been mailed, and lets the turn go on.

      - alert: VedetteMailSetAside
        expr: delta(vedette_set_aside_mails[1h]) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Reading a mail raised an error.
          description: The log has the traceback, and the referee's console has the mail.

      - alert: VedetteMailGivenUp
        expr: vedette_lost_mails{status="failed"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Sending a mail was given up.
          description: Run `vedette mail doctor`. The referee can send it again.
