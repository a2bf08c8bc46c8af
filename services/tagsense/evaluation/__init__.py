"""How often the senses are right."""
