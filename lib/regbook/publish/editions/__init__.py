"""Step 6: the editions that are made from the site's articles."""
