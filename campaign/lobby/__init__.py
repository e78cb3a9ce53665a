"""A campaign before it starts: its plan, its invitations and who has accepted."""
