"""Step 5: Sphinx turns each page into an article, and the articles into the site."""
