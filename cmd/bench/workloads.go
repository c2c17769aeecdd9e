package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/xuri/excelize/v2"
)

func (b *bench) createDefaultTemplateDeck(cardCount int) string {
	return b.createWorkload(fmt.Sprint("bare", cardCount), func(m generator) {
		m.writeDeckFiles("[components.cards]\nitems = \"cards.csv\"\n")
		m.writeCSV(m.generateRows(cardCount))
	})
}

// createImageDeck generates a deck with a separate image file per card.
func (b *bench) createImageDeck(name string, cardCount int, extension string, generateImage func(generator) string) string {
	return b.createWorkload(fmt.Sprint(name, cardCount), func(m generator) {
		m.writeDeckFiles(strings.Replace(readDesign("deck.toml"), `icon = "{icon}", top = 15, width = 32`, `image = "{icon}", fit = "cover", top = 15, width = 52, height = 32`, 1))
		rows := m.generateRows(cardCount)
		for i, row := range rows[1:] {
			row[iconColumn] = fmt.Sprintf("art/%d.%s", i, extension)
			writeFile(m.dir, row[iconColumn], generateImage(m))
		}
		m.writeCSV(rows)
	})
}

func (b *bench) createPhotoDeck(cardCount int) string { return b.createArtDeck(cardCount, 4000, "jpg") }

// createSVGDeck uses SVG images of 500 paths each.
func (b *bench) createSVGDeck(cardCount int) string {
	return b.createImageDeck("drawings", cardCount, "svg", func(m generator) string {
		var paths strings.Builder
		for range 500 {
			fmt.Fprintf(&paths, `<path fill="%s" stroke="#222" d="%s"/>`, m.chooseRandom(colors), m.generateClosedPath(512*m.Float64(), 512*m.Float64(), 25, 8))
		}
		return wrapSVG(paths.String())
	})
}

func (b *bench) createTextDeck(name string, cardCount int, text func(generator) string) string {
	return b.createWorkload(fmt.Sprint(name, cardCount), func(m generator) {
		m.writeDeckFiles(readDesign("deck.toml"))
		rows := m.generateRows(cardCount)
		for _, row := range rows[1:] {
			row[textColumn] = text(m)
		}
		m.writeCSV(rows)
		if name == "chinese" {
			m.copyFont("Noto Sans CJK SC")
		}
	})
}

func (b *bench) createOverflowDeck(cardCount int) string {
	return b.createTextDeck("shrinking", cardCount, func(m generator) string { return m.generateSentence(50 + m.IntN(15)) })
}

func (b *bench) createChineseDeck(cardCount int) string {
	return b.createTextDeck("chinese", cardCount, func(m generator) string {
		text := make([]rune, 60)
		for i := range text {
			if text[i] = 0x4e00 + m.Int32N(3000); i%12 == 11 {
				text[i] = '。'
			}
		}
		return string(text)
	})
}

func (b *bench) createWorkbookDeck(cardCount int) string {
	return b.createWorkload(fmt.Sprint("workbook", cardCount), func(m generator) {
		m.writeDeckFiles(strings.Replace(readDesign("deck.toml"), "cards.csv", "cards.xlsx", 1))
		book := excelize.NewFile()
		for i, row := range m.generateRows(cardCount) {
			exitOnError(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
		}
		exitOnError(book.SaveAs(filepath.Join(m.dir, "cards.xlsx")))
	})
}

func (b *bench) createInlineDeck(cardCount int) string {
	return b.createWorkload(fmt.Sprint("inline", cardCount), func(m generator) {
		var items strings.Builder
		rows := m.generateRows(cardCount)
		for _, row := range rows[1:] {
			items.WriteString("\n{ ")
			for i, cell := range row {
				fmt.Fprintf(&items, "%s = %q, ", rows[0][i], cell)
			}
			items.WriteString("},")
		}
		m.writeDeckFiles(strings.Replace(readDesign("deck.toml"), `"cards.csv"`, "["+items.String()+"\n]", 1))
	})
}

func (b *bench) createTokens(count int) string {
	return b.createWorkload(fmt.Sprint("tokens", count), func(m generator) {
		var toml strings.Builder
		for i, shape := range []string{"circle", "hex", "rect", "triangle", "circle"} {
			fmt.Fprintf(&toml, "[components.set%d]\nkind = \"token\"\nshape = %q\nsize = %d\ngenerate.value = \"1..%d\"\n", i, shape, 20+m.IntN(15), count/5)
		}
		writeFile(m.dir, "game.toml", toml.String())
	})
}

func (b *bench) createBoard(sideLength int) string {
	return b.createWorkload(fmt.Sprint("board", sideLength), func(m generator) {
		var rows strings.Builder
		for i := range sideLength * sideLength {
			if rows.WriteString(m.chooseRandom([]string{"f", "h", "l"})); i%sideLength == sideLength-1 {
				rows.WriteString("\n")
			}
		}
		writeFile(m.dir, "game.toml", "[components.land]\nkind = \"board\"\ncell = 20\nlegend = { f = \"Forest\", h = \"Hills\", l = \"Lake\" }\nmap = \"\"\"\n"+rows.String()+
			"\"\"\"\n[[checks]]\nthat = \"distance(first(land), last(land)) > 1\"\n")
	})
}

// createRulebook generates a rulebook of about pageCount pages.
func (b *bench) createRulebook(pageCount int) string {
	return b.createWorkload(fmt.Sprint("rulebook", pageCount), func(m generator) {
		m.writeDeckFiles(strings.Replace(readDesign("deck.toml"), "\n[components", "game.rulebook = \"rules.md\"\n[components", 1))
		m.writeCSV(m.generateRows(9))
		var text strings.Builder
		for range pageCount * 9 / 2 {
			fmt.Fprintf(&text, "## %s\n\n%s Deal {total(cards)}. %s\n\n- %s\n- %s\n\n> %s\n\n", m.generateName(), m.generateSentence(60), m.generateSentence(50), m.generateSentence(20), m.generateSentence(20), m.generateSentence(30))
		}
		writeFile(m.dir, "rules.md", text.String())
	})
}

// createEditedDeck generates a deck, records it as printed, then changes six cards.
func (b *bench) createEditedDeck(cardCount int) string {
	return b.createWorkload(fmt.Sprint("edited", cardCount), func(m generator) {
		m.writeDeckFiles(readDesign("deck.toml"))
		rows := m.generateRows(cardCount)
		m.writeCSV(rows)
		runCommand(b.binary, "printed", m.dir)
		for _, row := range rows[1:7] {
			row[textColumn] = m.generateSentence(20)
		}
		m.writeCSV(rows)
	})
}
