"""How alike two tags are."""
