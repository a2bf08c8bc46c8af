"""The Textual app. Nothing here loads the client until the first screen is painted."""
