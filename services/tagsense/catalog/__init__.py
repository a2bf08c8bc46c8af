"""Reading, importing and looking up datasets."""
