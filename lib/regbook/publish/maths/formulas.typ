// Formulas in print.

#let formula(words, source) = math.equation(alt: words, source.body)
#let boxed(body) = box(stroke: 0.4pt, inset: 3pt, math.equation(alt: "boxed", body))
#let displayed(words, source, number, anchors) = block(width: 100%, above: 1em, below: 1em, breakable: false, layout(room => {
  let equation = math.equation(block: true, alt: words, source.body)
  let gutter = if number == "" { 0pt } else { 32pt }
  let width = measure(equation).width
  // A formula gives up its centring to make room for its number, and only then shrinks.
  let margin = if width > room.width - 2 * gutter { gutter } else { 0pt }
  let scale = calc.min(1, (room.width - gutter) / calc.max(width, 1pt))
  anchors
  pad(right: margin, text(size: scale * 1em, equation))
  place(right + horizon, number)
}))
