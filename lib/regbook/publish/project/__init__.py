"""Step 1: the configuration, and the pages that the contents list."""
