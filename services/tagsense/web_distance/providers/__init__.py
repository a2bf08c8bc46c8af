"""Those who count pages, one module each."""
