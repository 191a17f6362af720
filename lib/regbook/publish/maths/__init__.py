"""TeX is read once, into MathML, and print is set from that."""
