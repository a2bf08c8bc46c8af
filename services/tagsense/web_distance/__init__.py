"""How far apart tags are on the web."""
