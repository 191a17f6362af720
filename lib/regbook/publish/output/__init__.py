"""Step 7: what is written for the user: the published site, zips and a new course."""
