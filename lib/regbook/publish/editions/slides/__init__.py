"""A lecture deck for each chapter, from the parts that its author marked."""
