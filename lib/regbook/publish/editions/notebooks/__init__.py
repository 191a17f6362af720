"""Each chapter as a notebook, and one zip that holds them with all they need."""
