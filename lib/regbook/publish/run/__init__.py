"""Step 3: running the pages, each in a fresh kernel."""
