"""Fetching mail from an IMAP mailbox, which may be somebody's own."""
