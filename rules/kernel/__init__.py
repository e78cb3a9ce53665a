"""What every ruleset is made of, and what runs one."""
