"""The printed editions: the site's articles, set by Typst."""
