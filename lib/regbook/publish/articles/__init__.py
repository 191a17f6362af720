"""A page's finished HTML, from which the site and every edition are made."""
