// Formulas in print.

#let formula(words, source) = math.equation(alt: words, source.body)

// Maths in a box is an equation of its own, which must not be tagged as a second formula.
#let boxed(source, stroke: 0.4pt, fill: none, inset: 3pt) = box(stroke: stroke, fill: fill, inset: inset, {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  pdf.artifact(source)
})
#let ruled-cell(source) = h(0.45em) + source.body + box(height: 1.2em, baseline: 0.35em) + h(0.45em)

// Maths that takes up no width.
#let lapped(source, leftwards) = context {
  let back = h(-measure(source).width)
  if leftwards { back + source.body } else { source.body + back }
}

// A bracket as tall as `source`, which may be on other lines.
#let fence(sign, source) = if sign == "\u{2063}" { [] } else {
  math.lr($#symbol(sign)#lapped($display(std.hide(#source.body))$, false)$.body)
}

// A formula that carries its rows, each cut into pieces, for `displayed` to use if it is too wide.
#let breakable(source, rows) = metadata(rows) + source.body

#let display-width(body) = measure(math.equation(block: true, body)).width
#let joined-pieces(pieces) = pieces.map(piece => piece.body).sum(default: [])

// Each line ends at the cheapest of the places that leave it fairly full.
#let formula-lines(pieces, first-room, room) = {
  let (lines, start) = ((), 0)
  while start < pieces.len() {
    let limit = if start == 0 { first-room } else { room }
    let (best, least) = (start + 1, calc.inf)
    for end in range(start + 1, pieces.len() + 1) {
      let filled = display-width($""#joined-pieces(pieces.slice(start, end))$.body) / limit
      if filled > 1 { break }
      let cost = if end == pieces.len() { -1 } else { pieces.at(end).cost + 6 * calc.pow(1 - filled, 2) }
      if cost < least { (best, least) = (end, cost) }
    }
    lines.push(joined-pieces(pieces.slice(start, best)))
    start = best
  }
  lines
}

#let broken-formula(rows, room) = {
  let indent = 1em.to-absolute()
  let lead = calc.max(..rows.map(row => display-width(joined-pieces(row.lead))))
  let widest = calc.max(..rows.map(row => row.pieces.map(piece => display-width(piece.body))).flatten())
  // A wide left-hand side would leave too little room, so all rows then start at the left.
  let keeps-alignment = lead < calc.min(room / 2, room - widest)
  let lines = ()
  for row in rows {
    let (first, ..rest) = if keeps-alignment {
      let (first, ..rest) = formula-lines(row.pieces, room - lead, room - lead - indent)
      ($#joined-pieces(row.lead)&#first$.body, ..rest)
    } else {
      let start = if display-width(joined-pieces(row.lead)) == 0pt { 1em } else { 0em }
      let (first, ..rest) = formula-lines(row.lead + row.pieces, room - start.to-absolute(), room - indent)
      ($&#h(start)#first$.body, ..rest)
    }
    lines += (first, ..rest.map(line => $&#h(1em)""#line$.body))
  }
  lines.join(linebreak())
}

#let displayed(words, source, number, anchors) = block(width: 100%, above: 1em, below: 1em, breakable: false, layout(room => {
  let body = source.body
  let gutter = if number == "" { 0pt } else { calc.max(32pt, measure(number).width + 6pt) }
  let free = calc.max(room.width - gutter, 1pt)
  let width = display-width(body)
  let first = body.at("children", default: (body,)).at(0, default: body)
  // Shrinking by a twentieth is less harm than a break.
  if 0.95 * width > free and first.func() == metadata {
    body = broken-formula(first.value, free)
    width = display-width(body)
  }
  // A formula gives up its centring to make room for its number, and only then shrinks.
  let margin = if width > room.width - 2 * gutter { gutter } else { 0pt }
  let scale = calc.min(1, free / calc.max(width, 1pt))
  anchors
  pad(right: margin, text(size: scale * 1em, math.equation(block: true, alt: words, body)))
  place(right + horizon, number)
}))
