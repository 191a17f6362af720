"""The things that a page can hold. Each has one module, with its form in every edition.

Its script and stylesheet, if it has them, stand beside it under the same name.
"""
