"""The first run, and the operator's pages for the mailbox, its test and the backups."""
