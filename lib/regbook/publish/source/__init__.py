"""Step 2: each page's cells, values, claims and boxes, and which of them are private."""
