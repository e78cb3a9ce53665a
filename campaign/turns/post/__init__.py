"""Each seat's index of the messages in the journal, and how far it has read them."""
