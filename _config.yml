title: Reading Regression
author: The Reading Regression authors
# logo: logo.png

regbook:
  subtitle: Applied econometrics in Python, with every number computed on the page
  paper: a4                # or us-letter
  checks: [typed_numbers, alt_text, warnings]
  withhold_solutions: []   # for example: [book/fitting/simple-regression]
  instructor_only: []      # pages of _toc.yml that students do not get

execute:
  timeout: 120             # seconds for one cell

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/reference/works.bib]

sphinx:
  extra_extensions: [regbook.publish.extension]
  config:
    bibtex_reference_style: author_year
    myst_dmath_allow_space: false   # so that "$5 and $x$" holds one formula
    myst_footnote_transition: false
