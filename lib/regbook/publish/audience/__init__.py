"""Step 4: cutting what is private. Every later step sees only what is left."""
