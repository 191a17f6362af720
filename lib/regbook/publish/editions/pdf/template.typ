// The look of every printed edition. `known` (the anchors in this edition) is defined before this.

#let sans = ("Source Sans Pro", "DejaVu Sans")
#let blue = rgb("#0b5c8e")
#let quiet-ink = luma(80)
#let accents = (note: blue, exercise: blue, report: rgb("#0a6a4e"), mistake: rgb("#a53f00"), question: rgb("#7b3d86"))
#let digit-width = 0.497em
#let code-columns = 84 // that fit between the margins

// Links

#let anchor(name) = if name in known [#metadata(none)#label(name)]
#let go(name, quiet: false, body) = if name not in known { body } else {
  link(label(name), if quiet { body } else { text(fill: blue, body) })
}
#let page-of(name) = context str(locate(label(name)).page())
#let on-page(name) = if name in known [, page~#page-of(name)]
#let see-page(name, what) = if name in known {
  h(1fr)
  text(weight: "regular", size: 8.5pt, fill: quiet-ink, link(label(name))[#what on page #page-of(name)])
}

// Headings

#let section(depth, number, anchors, body) = {
  let numbering = if number != "" { (..) => number }
  let title = heading(depth: depth, numbering: numbering, body)
  if depth == 1 {
    block(below: 1.1cm, inset: (top: 1.4cm), sticky: true, anchors + title)
  } else {
    block(above: if depth == 2 { 1.9em } else { 1.4em }, below: 0.85em, sticky: true, anchors + title)
  }
}
#let rubric(body) = block(above: 1.3em, below: 0.7em, sticky: true, text(font: sans, weight: "bold", size: 10pt, body))
#let solution(title) = block(above: 1.6em, below: 0.75em, sticky: true, width: 100%, text(font: sans, weight: "bold", size: 10pt, fill: blue, title))

// Text

#let lead-in(body) = block(sticky: true, width: 100%, body + parbreak())
#let quotation(body) = block(inset: (x: 1.5em), body)
#let divider-line = align(center, line(length: 20%, stroke: 0.4pt))
#let terms-list(body) = block(above: 1.2em, width: 100%, body)
#let term-name(name, ..others) = block(above: 0.5em, below: 0.5em, sticky: true, (strong(name), ..others.pos()).join[; ])
#let term-meaning(body) = block(above: 0.5em, below: 1.1em, inset: (left: 1.2em), body)
#let hanging(body) = block({
  set par(hanging-indent: 1.5em, justify: false)
  body + parbreak()
})

#let on-site(what, title, address) = block(width: 100%, inset: 7pt, radius: 2pt, stroke: (paint: luma(150), thickness: 0.5pt, dash: "dashed"), {
  set par(justify: false)
  set text(font: sans, size: 9pt, fill: quiet-ink)
  [For this #what, see “#title” on the book’s site]
  if address == "" [.] else [: #link(address, text(fill: blue, address))]
})

#let callout(kind, long: false, title, body) = {
  let accent = accents.at(kind)
  let plain = kind == "exercise"
  block(
    width: 100%, breakable: long, above: 1.3em, below: 1.3em,
    inset: if plain { 0pt } else { (x: 10pt, y: 9pt) },
    fill: if not plain { accent.lighten(95%) },
    stroke: if not plain { (left: 2pt + accent) },
    {
      if title != [] { block(below: 0.75em, sticky: true, width: 100%, text(font: sans, weight: "bold", size: 10pt, fill: accent, title)) }
      body
    },
  )
}

// Code

#let listing(code, kind, columns, lines, anchors, has-output: false) = {
  let is-output = kind == "output"
  let overhang = calc.max(0, columns - code-columns) * 2.4pt
  block(
    sticky: has-output, outset: (x: overhang), width: 100%, breakable: lines > 30 or (lines > 12 and not is-output),
    inset: (x: 7pt - overhang, y: if is-output { 1pt } else { 7pt }),
    fill: if not is-output { luma(245) },
    radius: 2pt,
    {
      set par(justify: false, leading: 0.55em)
      set text(dir: ltr)
      anchors
      raw(code, block: true, lang: if not is-output { kind })
    },
  )
}

// Figures and tables

// Both sizes are shares of the text's width.
#let picture(path, words, share, height: none) = image(
  path, alt: if words != "" { words }, fit: "contain",
  width: if share > 0 { share * 100% } else { auto }, height: if height == none { auto } else { height * 420pt },
)
#let centred(body) = block(width: 100%, breakable: false, below: 0.6em, align(center, body))
#let reading(body) = block(width: 100%, above: 0.3em, align(center, text(font: sans, size: 9pt, body)))

#let exhibit(is-table: false, floats: false, long: false, number, words, body) = {
  show figure: set block(breakable: long)
  show figure.caption: it => block(width: 100%, sticky: is-table, align(left, {
    set par(justify: false)
    set text(font: sans, size: 9pt)
    it.body
  }))
  set figure.caption(position: if is-table { top } else { bottom })
  let caption = if number != "" or words != [] [#strong(number) #h(0.3em) #words]
  let whole = figure(body, caption: caption, numbering: none, outlined: false, gap: 0.8em)
  if not floats { whole } else {
    context {
      // Nothing may float above a chapter's title.
      let title = query(heading.where(depth: 1).before(here())).at(-1, default: none)
      let opens-chapter = title != none and title.location().page() == here().page()
      place(if opens-chapter { bottom } else { auto }, float: true, clearance: 1.8em, whole)
    }
  }
}

#let ruled-table(columns: (), head: (), head-rows: 0, rows: 0, rules: (), small: false, ..cells) = {
  set text(font: sans, size: if small { 8pt } else { 9pt }, hyphenate: false, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  show raw: set text(size: 8pt)
  show table.cell: it => if it.y < head-rows { set text(weight: "bold"); it } else { it }
  table(
    columns: columns, stroke: none, inset: (x: if small { 4pt } else { 5pt }, y: 3.8pt),
    align: (_, y) => if y < head-rows { bottom } else { top },
    table.hline(y: 0, stroke: 0.8pt),
    ..if head-rows > 0 { (table.header(..head, table.hline(y: head-rows, stroke: 0.4pt)),) },
    ..rules.map(y => table.hline(y: y, stroke: 0.3pt + luma(170))),
    ..cells,
    table.hline(y: rows, stroke: 0.8pt),
  )
}
#let table-note(body) = block(above: 0.6em, width: 100%, align(left, {
  set par(justify: false)
  text(font: sans, size: 8pt, fill: quiet-ink, body)
}))
#let table-in-text(long: false, body) = block(breakable: long, above: 0.9em, below: 1.2em, body)

// Whole pages

#let with-running-head(book, title, start, body) = {
  set page(header: context {
    let number = here().page()
    if number != locate(label(start)).page() {
      set text(font: sans, size: 8.5pt, fill: quiet-ink)
      if calc.even(number) [#number #h(1.5em) #book] else [#h(1fr) #title #h(1.5em) #number]
    }
  }, footer: context if here().page() == locate(label(start)).page() {
    align(center, text(font: sans, size: 8.5pt, fill: quiet-ink, str(here().page())))
  })
  [#metadata(none)#label(start)]
  body
}

#let cover(name, subtitle, author, logo) = page(margin: (x: 3cm, top: 6.5cm, bottom: 3cm), {
  set par(justify: false)
  set text(font: sans, hyphenate: false)
  title(text(size: 38pt, weight: "bold", fill: blue, name))
  v(0.4cm)
  line(length: 100%, stroke: 1.5pt + blue)
  v(0.2cm)
  text(font: "Libertinus Serif", size: 17pt, style: "italic", subtitle)
  v(2.2cm)
  text(size: 14pt, author)
  v(1fr)
  if logo != none { image(logo, alt: "Logo of " + name, height: 2.5cm, fit: "contain") }
})

#let part(number, name) = {
  pagebreak(weak: true, to: "odd")
  page(margin: (top: 9cm), heading(level: 1, supplement: [Part], numbering: if number != "" { (..) => number }, name))
}

#let contents() = {
  show outline.entry: it => {
    let is-part = it.element.supplement == [Part]
    let is-chapter = it.element.depth == 1 and not is-part
    set text(font: sans, weight: "bold") if is-part or is-chapter
    set text(fill: blue, size: 12pt) if is-part
    set text(size: 10pt) if not is-part
    let number = if it.prefix() != none { box(width: if is-part { 4em } else if is-chapter { 1.9em } else { 3.1em }, it.prefix()) }
    let leader = if is-part or is-chapter { h(1fr) } else [ #box(width: 1fr, it.fill) ]
    block(
      above: if is-part { 2em } else if is-chapter { 1.2em } else { 0.55em }, sticky: is-part or is-chapter and it.prefix() != none,
      inset: (left: if is-part or is-chapter { 0em } else { 1.9em }),
      link(it.element.location(), [#number#it.body()#leader#if not is-part { it.page() }]),
    )
  }
  set outline.entry(fill: repeat(text(fill: luma(150))[.], gap: 0.35em))
  block(below: 1cm, inset: (top: 1.4cm), heading(outlined: false, bookmarked: true)[Contents])
  outline(title: none, target: heading.where(outlined: true, depth: 1).or(heading.where(outlined: true, depth: 2)))
}

#let book-index(entries) = columns(2, gutter: 1.5em, context {
  set text(size: 9.5pt)
  set par(justify: false, hanging-indent: 1.2em, spacing: 0.5em, leading: 0.45em)
  for (name, mentions) in entries {
    let found = mentions.filter(((target, _)) => target in known).map(((target, main)) => (locate(label(target)), main))
    let pages = found.sorted(key: ((at, main)) => (at.page(), int(not main))).dedup(key: ((at, _)) => at.page())
    par([#name, ] + pages.map(((at, main)) => link(at, if main { strong(str(at.page())) } else { str(at.page()) })).join[, ])
  }
})

#let edition(name, author, paper, language, body) = {
  set document(title: name, author: if author == "" { () } else { author })
  let side = (if paper == "a4" { 595.28pt } else { 612pt } - 420pt) / 2
  set page(paper: paper, margin: (inside: side + 6pt, outside: side - 6pt, top: 2.7cm, bottom: 2.6cm))
  set text(font: ("Libertinus Serif", "Libertinus Math", "DejaVu Sans"), size: 11pt, lang: language, costs: (runt: 300%))
  set par(justify: true, leading: 0.62em, spacing: 1.1em)
  set list(indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.6em, spacing: 0.75em)
  set smartquote(enabled: false)
  show math.equation: set text(font: ("Libertinus Math", "New Computer Modern Math"))
  show raw: set text(font: ("Source Code Pro", "DejaVu Sans Mono"), size: 1.05em)
  show raw.where(block: true): set text(size: 8pt)
  show footnote.entry: set text(size: 8.8pt)
  set footnote.entry(indent: 0pt, gap: 0.7em)
  show heading: it => {
    set par(justify: false)
    set text(font: sans, weight: "bold", hyphenate: false)
    let number = if it.numbering != none { text(fill: blue, (it.numbering)()) }
    if it.supplement == [Part] {
      if number != none { block(below: 0.7cm, text(size: 16pt, number)) }
      block(text(size: 28pt, it.body))
    } else {
      let size = (23pt, 13.5pt, 11.5pt).at(it.depth - 1, default: 11pt)
      block(text(size: size, if number != none { number + h(0.55em) } + it.body))
    }
  }
  body
}
