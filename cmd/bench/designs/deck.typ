// The card of deck.toml. With sheets=yes, nine to an A4 page, from icons that are already PDF, which is Typst's best case.
// Plain loops and no small helper functions, since Typst pays to remember every call.
#let sheets = sys.inputs.sheets == "yes"
#let width = 63.5mm
#let height = 88.9mm
#let bleed = 3.175mm
#set text(font: "DejaVu Sans", size: 8pt, top-edge: "ascender", bottom-edge: "descender")
#set par(linebreaks: "simple", leading: 1.3pt)

#let art(name, side) = image(if sheets { "pdf/" + name + ".pdf" } else { "icons/" + name + ".svg" }, width: side, height: side)
#let small = (:)
#for n in range(6) { small.insert("sign" + str(n), box(baseline: 1.5pt, art("sign" + str(n), 8pt))) }
#let heavy = text.with(12pt, weight: "bold")

#let card(row) = {
  place(dx: 3mm, dy: 3mm, rect(fill: white, radius: 3mm, width: width - 6mm, height: height - 6mm))
  place(dx: 5.5mm, dy: 7.1mm, heavy(row.name))
  place(dx: 49.5mm, dy: 5mm, circle(fill: rgb(row.color), radius: 4.5mm, inset: 0pt, align(center + horizon, heavy(row.cost, fill: white))))
  if row.icon.starts-with("art/") { place(dx: 5.75mm, dy: 15mm, image(row.icon, width: 52mm, height: 32mm, fit: "cover")) }
  else { place(dx: 15.75mm, dy: 15mm, art(row.icon, 32mm)) }
  place(center + top, dy: 48.5mm, text(7pt, row.kind))
  place(dx: 5.5mm, dy: 53.5mm, block(width: width - 11mm, for (i, stretch) in row.text.split("**").enumerate() {
    if calc.odd(i) { strong(stretch) } else {
      for (j, part) in stretch.split(":").enumerate() { if calc.even(j) { part } else { small.at(part) } }
    }
  }))
  place(dx: 5.5mm, dy: 79mm, heavy(row.power))
  place(right + top, dx: -5.5mm, dy: 79mm, heavy(row.health))
}

#let rows = csv("cards.csv", row-type: dictionary)
#if sheets {
  for group in rows.chunks(9) {
    page("a4", margin: (x: 9.75mm, top: 15.15mm, bottom: 0mm), for (i, row) in group.enumerate() {
      place(dx: width * calc.rem(i, 3), dy: height * calc.quo(i, 3), block(fill: rgb(row.color), width: width, height: height, card(row)))
    })
  }
} else {
  for row in rows {
    page(fill: rgb(row.color), margin: bleed, width: width + 2 * bleed, height: height + 2 * bleed, card(row))
  }
}
