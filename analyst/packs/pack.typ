// Everything shown arrives as JSON strings, which Typst sets as text and never reads as markup.
#let data = json(bytes(sys.inputs.pack))
#let c = data.colours.pairs().map(((name, code)) => (name, rgb(code))).to-dict()
#let s = data.sizes.pairs().map(((name, size)) => (name, size * 1pt)).to-dict()

#set document(title: data.footer)
#set page(width: s.WIDTH, height: s.HEIGHT, margin: 0pt)
#set text(font: ("Helvetica Neue", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans"), size: s.WORDS_SIZE, fill: c.ink)
#set par(leading: 0.55em, spacing: 0.75em)
#set list(marker: text(fill: c.current, sym.bullet), spacing: 0.75em)
// A line may break inside a very long word, but never between a sign and its figure.
#show regex("\S{46,}"): word => word.text.clusters().join("\u{200b}")
#show regex("[-+][$£€]?\d[\d,.]*[MB%]?"): box

#let at(area, body) = place(top + left, dx: area.left * 1pt, dy: area.top * 1pt,
  block(width: area.width * 1pt, height: area.height * 1pt, body))
#let across(y, height, body) = place(top + left, dx: s.MARGIN, dy: y, block(width: s.ROOM, height: height, body))

#let card(times, one) = block(width: 100%, height: 100%, fill: c.wash, inset: (x: 11pt), radius: 3pt, align(horizon, {
  set text(size: 11pt * calc.sqrt(times))
  stack(spacing: 9pt * times, text(fill: c.muted, one.label), text(size: 22pt * times, weight: "bold", one.value),
    text(fill: c.at(one.tone), one.change))
}))

#let figures(cells, (size, row)) = {
  set text(size: size * 1pt)
  show table.cell.where(y: 0): set text(weight: "bold", fill: c.muted)
  show table.cell.where(y: cells.rows.len()): set text(weight: if cells.has_total { "bold" } else { "regular" })
  table(
    columns: cells.widths.map(width => width * 1fr), rows: (auto, row * 1pt),
    align: (x, y) => horizon + if cells.is_figure.at(x) { right } else { left },
    stroke: (x, y) => (bottom: if y == 0 { 1pt + c.current } else { 0.5pt + c.rule }),
    inset: (x, y) => (left: if x > 0 and not cells.is_figure.at(x) { 10pt } else { 3pt }, right: 3pt, y: if y == 0 { 5pt } else { 0pt }),
    table.header(..cells.heads), ..cells.rows.flatten(),
  )
}

#let summary(lines) = table(
  columns: (s.SUMMARY_TITLES, 1fr), rows: s.SUMMARY_ROW, align: horizon, inset: (x: 3pt, y: 0pt), stroke: (x, y) => (bottom: 0.5pt + c.rule),
  ..lines.map(((title, finding)) => (text(size: s.SUMMARY_SIZE, weight: "bold", title), text(size: s.SUMMARY_SIZE, finding))).flatten(),
)

#place(top + left, rect(width: 14pt, height: 100%, fill: c.current))
#place(top + left, dx: 2 * s.MARGIN, dy: 110pt, block(width: s.ROOM - 2 * s.MARGIN, height: 130pt,
  align(bottom, text(size: 34pt, weight: "bold", data.cover.title))))
#place(top + left, dx: 2 * s.MARGIN, dy: 262pt, block(width: s.ROOM - 2 * s.MARGIN, stack(spacing: 16pt,
  text(size: 20pt, fill: c.current, data.cover.subtitle),
  data.cover.note,
  text(size: 12pt, fill: c.flag, data.cover.caveats),
)))
#place(bottom + left, dx: 2 * s.MARGIN, dy: -30pt, block(width: s.ROOM - 2 * s.MARGIN, text(size: s.SMALL_SIZE, fill: c.muted,
  data.cover.source + " The queries behind every figure are attached to this PDF as queries.sql.")))
#pdf.attach("queries.sql", bytes(data.queries), mime-type: "text/plain", description: "The queries that ran")

#for (number, one) in data.pages.enumerate(start: 2) {
  pagebreak()
  across(s.LABEL_TOP + 3pt, 14pt, text(size: 11pt, fill: c.current, one.label))
  across(s.TITLE_TOP, s.TITLE_HEIGHT, align(horizon, {
    show heading: set text(size: one.title_size * 1pt)
    heading(one.title)
  }))
  at(one.boxes.words, {
    if one.note != "" { block(stroke: (left: 2pt + c.current), inset: (left: 8pt, y: 2pt), emph(one.note)) }
    list(..one.bullets)
  })
  if one.cards.len() > 0 {
    at(one.boxes.cards, grid(columns: (1fr,) * calc.max(one.cards.len(), 3), gutter: s.GAP, ..one.cards.map(card.with(one.card_scale))))
  }
  at(one.boxes.chart, stack(..one.images.map(svg => image(bytes(svg), format: "svg", width: 100%, alt: one.label))))
  if one.grid != none { at(one.boxes.grid, figures(one.grid, one.grid_sizes)) }
  if one.summary.len() > 0 { at(one.boxes.grid, summary(one.summary)) }
  at(one.boxes.caveats, align(bottom, text(size: s.SMALL_SIZE, fill: c.muted, one.caveats)))
  across(s.FOOTER_TOP, 20pt, block(width: 100%, stroke: (top: 0.5pt + c.rule), inset: (top: 6pt),
    text(size: s.SMALL_SIZE, fill: c.muted, data.footer + h(1fr) + str(number))))
}
