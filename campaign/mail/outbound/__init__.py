"""From the journal to the outbox, and from the outbox to a mail backend."""
