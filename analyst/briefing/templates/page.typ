// Everything shown arrives as JSON strings, which Typst sets as text and never reads as markup.
#let data = json(bytes(sys.inputs.page))
#let c = json(bytes(sys.inputs.colours)).pairs().map(((name, code)) => (name, rgb(code))).to-dict()

#set document(title: data.title + ": " + data.subject + ", " + data.dates)
#set page(paper: "a4", margin: (x: 17mm, top: 15mm, bottom: 13mm))
#set text(font: ("Helvetica Neue", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans"), size: 10pt, fill: c.ink)
#set par(leading: 0.58em, spacing: 0.8em)
#set block(spacing: 0.8em)
#set list(marker: text(fill: c.current, sym.bullet), spacing: 0.85em, body-indent: 0.6em)
#set enum(numbering: n => text(fill: c.current, weight: "bold", str(n)), spacing: 0.85em, body-indent: 0.7em)
// A line may break inside a very long word, but never between a sign and its figure.
#show regex("\S{32,}"): word => word.text.clusters().join("\u{200b}")
#show regex("[-+][$£€]?\d[\d,.]*[MB%]?"): box
#show heading: it => block(above: 1.55em, below: 0.8em, width: 100%, stroke: (bottom: 0.5pt + c.rule), inset: (bottom: 4pt),
  text(size: 8.5pt, weight: "bold", tracking: 0.08em, fill: c.current, upper(it.body)))

#let small(body) = text(size: 7.8pt, fill: c.muted, weight: "regular", body)

#let sparkline(heights, width: 58pt, height: 13pt) = box(width: width, height: height, {
  let at(i) = (width * i / (heights.len() - 1), height * (1 - heights.at(i)))
  for i in range(1, heights.len()).filter(i => none not in heights.slice(i - 1, i + 1)) {
    place(top + left, line(start: at(i - 1), end: at(i), stroke: (paint: c.neutral, thickness: 1pt, cap: "round")))
  }
  if heights.len() > 0 and heights.last() != none {
    let (x, y) = at(heights.len() - 1)
    place(top + left, dx: x - 2pt, dy: y - 2pt, circle(radius: 2pt, fill: c.current))
  }
})

// Better and worse must survive a black-and-white printer. The font is one that Typst carries with it.
#let mark(tone) = box(width: 0.95em, align(right, text(font: "DejaVu Sans Mono", weight: "bold", size: 1.15em,
  fill: c.at(tone), (good: "✓", bad: "✗").at(tone, default: ""))))

#let change(cell) = {
  let is-judged = cell.tone != "neutral"
  if is-judged { mark(cell.tone) + h(2pt) }
  text(fill: if is-judged { c.at(cell.tone) } else { c.ink }, weight: if is-judged { "bold" } else { "regular" }, size: 9.5pt, cell.text)
}

// Each comparison takes two columns: the change, and close beside it the earlier figure.
#let kpis(figures) = table(
  columns: (1fr, auto, auto) + (auto,) * 2 * (figures.heads.len() - 2),
  align: (x, y) => horizon + if x == 2 or (y == 0 and x > 2) { center } else if calc.even(x) { left } else { right },
  stroke: (x, y) => (bottom: 0.5pt + c.rule),
  inset: (x, y) => (y: 4.5pt, left: if x == 0 { 0pt } else if x > 2 and calc.even(x) { 5pt } else { 11pt }, right: 0pt),
  table.header([], ..figures.heads.enumerate().map(((i, head)) => table.cell(colspan: if i < 2 { 1 } else { 2 })[
    #text(size: 8.5pt, weight: "bold", head.text)\ #small(head.under)
  ])),
  ..figures.rows.map(row => (
    row.label.text + if row.label.under != "" { linebreak() + small(row.label.under) },
    text(size: 11pt, weight: "bold", row.value),
    sparkline(row.spark),
    ..row.changes.map(cell => (change(cell), small(cell.under))),
  )).flatten(),
)

#let picture(chart) = block(width: 100%, fill: c.wash, inset: 9pt, radius: 3pt, {
  set text(size: 8.3pt)
  block(below: 8pt, strong(chart.title))
  grid(
    columns: (76pt, 1fr, auto), column-gutter: 5pt, row-gutter: 4.5pt, align: (left + horizon, left + horizon, right + horizon),
    ..chart.bars.map(bar => (
      bar.label,
      pad(left: bar.start * 99%, rect(width: (bar.end - bar.start) / calc.max(1 - bar.start * 0.99, 0.01) * 99% + 0.7pt,
        height: 9pt, fill: c.at(bar.tone))),
      box(bar.text + mark(bar.tone)),
    )).flatten(),
  )
  if chart.note != "" { block(above: 7pt, text(size: 7pt, fill: c.muted, chart.note)) }
})

#let body = {
  block(width: 100%, stroke: (bottom: 1.5pt + c.current), inset: (bottom: 7pt), below: 13pt, grid(
    columns: (1fr, auto), column-gutter: 14pt, row-gutter: 7pt, align: (left + bottom, right + bottom),
    text(size: 8.5pt, weight: "bold", tracking: 0.08em, fill: c.current, upper(data.title)),
    data.flags.map(flag => box(fill: c.flag_wash, inset: (x: 5pt), outset: (y: 3pt), radius: 2pt,
      text(size: 8pt, weight: "bold", fill: c.flag, flag))).join(h(4pt)),
    text(size: 12pt, weight: "bold", data.subject),
    text(size: 12pt, data.dates),
  ))
  block(below: 13pt, par(leading: 0.5em, text(size: 15.5pt, weight: "bold", data.headline)))
  if data.kpis.rows.len() > 0 {
    kpis(data.kpis)
    block(above: 6pt, small(if data.kpis.heads.len() > 2 [#mark("good") is better and #mark("bad") is worse; the earlier figure is in grey. #data.kpis.footnote]))
  }
  for aside in data.asides { block(width: 100%, stroke: (left: 2pt + c.current), inset: (left: 7pt, y: 2pt), text(size: 9.3pt, aside)) }
  if data.changes.len() > 0 {
    heading[What changed and why]
    if data.picture == none { list(..data.changes) } else {
      grid(columns: (1fr, 43%), column-gutter: 15pt, list(..data.changes), picture(data.picture))
    }
  }
  if data.watch.len() > 0 {
    heading[Watch list]
    list(..data.watch)
  }
  heading[Follow-ups]
  enum(..data.follow_ups.map(item => link(item.url, item.text + " " + box(text(fill: c.current, size: 8.5pt, underline[Open the analysis])))))
  if data.caveats.len() > 0 {
    heading[Data caveats]
    text(size: 8.3pt, fill: c.muted, data.caveats.join(" "))
  }
  block(above: 1em, text(size: 7pt, fill: c.muted, "The queries behind every figure are attached to this PDF as queries.sql. " + data.credit))
}

#pdf.attach("queries.sql", bytes(sys.inputs.queries), mime-type: "text/plain", description: "The queries that ran")

// Too much for the page is set wider and then scaled down. Placed content cannot start a second page.
#layout(room => {
  let (ratio, sheet) = (1.0, block(width: room.width, body))
  while measure(sheet).height * ratio > room.height {
    ratio *= 0.96
    sheet = block(width: room.width / ratio, body)
  }
  place(top + left, scale(ratio * 100%, origin: top + left, reflow: true, block(height: room.height / ratio + 1pt, sheet)))
})
