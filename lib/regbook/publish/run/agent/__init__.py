"""The build's agent inside a kernel. It reports facts as displays of a type of its own."""

FACTS_TYPE = "application/vnd.regbook.facts+json"
# Set in a forked kernel: the variables that its libraries read before it was forked.
READ_AT_IMPORT = "REGBOOK_READ_AT_IMPORT"
