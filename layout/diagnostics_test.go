package layout_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

func assertSingleDiagnostic(t *testing.T, files pipelinetest.Files, expected string) {
	t.Helper()
	actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), pipeline.Options{}))
	if !strings.HasPrefix(actual, expected) || strings.Contains(actual, "\n") {
		t.Errorf("actual:\n%s\nexpected one diagnostic with prefix:\n%s", actual, expected)
	}
}

func TestInvalidTemplatesReportDiagnostics(t *testing.T) {
	for layers, expected := range map[string]string{
		`{ width = 5 }`:                                    `7:1: error: this layer has no kind key`,
		`{ text = "a", icon = "sprint" }`:                  `7:15: error: a layer has one kind, and this one is both text and icon`,
		`{ txet = "a" }`:                                   `7:3: error: unknown key "txet" in a layer [did you mean "text"?]`,
		`{ text = "a", inset = 5, fit = "cover" }`:         `7:26: error: fit does nothing on a text layer`,
		`{ shape = "rect", fill = "gren" }`:                `7:26: error: unknown colour "gren" [did you mean "green"?]`,
		`{ shape = "rect", width = "5 miles" }`:            `7:27: error: "5 miles" is not a length`,
		`{ shape = "rect", left = 40, right = 40 }`:        `7:3: error: this layer's box has a negative width or height`,
		`{ shape = "rect", left = 1, right = 1, width=1 }`: `7:40: error: left, right and width can't all be given`,
		`{ shape = "rect", opacity = 50 }`:                 `7:29: error: 50 is out of range: it must be from 0 to 1`,
		`{ shape = "rect", repeat = 20000 }`:               `7:3: error: this repeats a layer more than 10000 times`,
		`{ shape = "rect", repeat = "cost / 2" }`:          `7:3: error: a layer can't be repeated 1.5 times`,
		`{ path = "M 1 banana" }`:                          `7:10: error: this is not path data`,
		`{ use = "fase" }`:                                 `7:9: error: template "fase" not found [did you mean "face"?]`,
		`{ use = "face" }`:                                 `7:9: error: the template "face" uses itself`,
		`{ use = "{'face'}" }`:                             `7:3: error: layers are nested more than 64 deep`,
		`{ piece = "cards/one" }`:                          `7:11: error: this piece layer draws its own piece recursively`,
		`{ icon = "sprnt" }`:                               `7:10: error: `,
		`{ image = "none.png" }`:                           `7:11: warning: image file "none.png" not found`,
		`{ text = "a", font = "Alegria" }`:                 `7:22: error: `,
		`{ text = "{nmae}" }`:                              `7:12: error: `,
		`{ ring = [{ shape = "rect", at = 5 }] }`:          `7:13: error: in this ring, at is a whole number from 1 to 4`,

		`{ shape = "rect", fill = { linear = ["red", "blue"] } }`:      `7:28: error: unknown key "linear" in a gradient or pattern [did you mean "gradient"?]`,
		`{ icon = "hearts", width = 5, repeat = 3 }`:                   `7:3: warning: the copies of this layer lie on top of each other`,
		`{ shape = "rect", fill = { pattern = "dots", size = 0.01 } }`: `7:3: error: this pattern has more than 500000 marks`,
		`{ shape = "rect", fill = { gradient = ["red"] } }`:            `7:39: error: a gradient needs at least two colours`,
	} {
		t.Run(layers, func(t *testing.T) {
			assertSingleDiagnostic(t, pipelinetest.NewGame(formatCardGame(layers)), "game.toml:"+expected)
		})
	}
}

func TestPrintProblemsReportDiagnostics(t *testing.T) {
	for layers, expected := range map[string]string{
		`{ text = "a\nb\nc\nd\ne\nf", inset = 5, height = 8 }`:                          `7:11: error: this text doesn't fit its box, even at 6 pt`,
		`{ text = "Unpronounceable", width = 8, height = 40 }`:                          `7:11: error: this text doesn't fit its box, even at 6 pt [its longest word`,
		`{ text = "ab 漢字", inset = 5 }`:                                                 `7:14: error: no font has the character "漢" (U+6F22)`,
		`{ text = "Edge", left = 1, top = 10 }`:                                         `7:3: warning: this text is outside the safe area`,
		`{ text = "Gone", left = -2, top = 10 }`:                                        `7:3: error: this text runs off the piece`,
		`{ icon = "hearts", left = 0, top = 10, width = 8 }`:                            `7:3: warning: this icon is outside the safe area`,
		`{ text = "Under", inset = 5 }, { text = "Over", inset = 5 }`:                   `7:34: warning: this text collides with other text`,
		`{ text = "Faint", inset = 5, color = "yellow" }`:                               `7:3: warning: this text has too little contrast`,
		`{ shape = "rect", fill = "navy" }, { text = "Dark", inset = 5 }`:               `7:38: warning: this text has too little contrast`,
		`{ text = "Hidden", inset = 5 }, { shape = "rect", fill = "red" }`:              `7:3: warning: a later layer covers some of this text`,
		`{ row = [{ shape = "rect", width = 20, repeat = 4 }], inset = 5 }`:             `7:3: warning: these layers overflow their box`,
		`{ qr = "some words", width = 4 }`:                                              `7:3: warning: this QR code is too small to scan`,
		`{ image = "small.png", inset = 5 }`:                                            `7:3: warning: this image has too few pixels`,
		`{ shape = "circle", width = 20, clip = true, layers = [{ text = "Corner" }] }`: `7:58: error: a clip cuts off some of this text`,
	} {
		t.Run(layers, func(t *testing.T) {
			assertSingleDiagnostic(t, pipelinetest.Files{"game.toml": formatCardGame(layers), "small.png": encodeTwoColorPNG(t, 60, 80)}, "game.toml:"+expected)
		})
	}
}

func TestPrintChecksDistinguishValidFromInvalidTemplates(t *testing.T) {
	// Replacing valid with faulty in layers must cause expectedDiagnostic.
	for _, c := range []struct{ layers, expectedText, valid, invalidCell, expectedDiagnostic string }{
		{`{ text = "Left", inset = 5 }, { text = "Right", inset = 5, align = "right" }`, "Left Right", `"right"`, `"left"`, "collides"},
		{`{ text = "Lit", left = 5.3, top = 5.3, color = "gray" }, { text = "Lit", inset = 5 }`, "Lit Lit", `"Lit"`, `"Dim"`, "collides"},
		{`{ text = "Rimmed", inset = 5, color = "white", halo = "black" }`, "Rimmed", `, halo = "black"`, "", "contrast"},
		{`{ icon = "hearts", left = -10, width = 40, decor = true }`, "", ", decor = true", "", "icon"},
		{`{ icon = "hearts", width = 30 }, { text = "3", color = "white", align = "center", valign = "middle" }`, "3", `"white"`, `"black"`, "contrast"},
		{
			`{ shape = "rect", fill = { gradient = ["black", "white"] } }, { text = "Top", inset = 5, color = "white" }, { text = "Foot", left = 5, bottom = 5 }`,
			"Top Foot", `, color = "white"`, "", "contrast",
		},
	} {
		face := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(formatCardGame(c.layers)).FS(), pipeline.Options{}).Pieces[0].Front
		assertFaceText(t, c.layers, face, strings.Fields(c.expectedText)...)
		invalidLayers := strings.Replace(c.layers, c.valid, c.invalidCell, 1)
		if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, pipelinetest.NewGame(formatCardGame(invalidLayers)).FS(), pipeline.Options{})); !strings.Contains(actual, c.expectedDiagnostic) {
			t.Errorf("diagnostics for %s are %q, expected %q", invalidLayers, actual, c.expectedDiagnostic)
		}
	}
}

func TestDiagnosticsWithSameCauseAreMerged(t *testing.T) {
	game := "[components.cards]\nitems = 'cards.csv'\nfront = 'face'\n[templates.face]\nfill = '{tone}'\nlayers = [{ text = '{text}', inset = 5, height = 4 }]"
	overflowRow := "Long,white," + strings.Repeat("many words ", 30) + "\n"
	newDeck := func(rows string) pipelinetest.Files {
		return pipelinetest.Files{"game.toml": game, "cards.csv": "name,tone,text\nShort,white,few\n" + rows}
	}
	assertSingleDiagnostic(t, newDeck(overflowRow), "cards.csv:3:12: error: this text doesn't fit")
	assertSingleDiagnostic(t, newDeck(strings.Repeat(overflowRow, 50)), "game.toml:6:13: error: this text doesn't fit")
	assertSingleDiagnostic(t, newDeck("Odd,whit,few\n"), `cards.csv:3:5: error: unknown colour "whit" [did you mean "white"?]`)
	assertSingleDiagnostic(t, newDeck(strings.Repeat("Han,white,漢\nKana,white,か\n", 20)), "cards.csv:3:11: error: no font has the character")
}

func TestInvalidPieceGeometryReportsDiagnostics(t *testing.T) {
	for keys, expected := range map[string]string{
		`size = "pocker"`:   `3:8: error: `,
		`size = [400, 400]`: `3:8: error: `,
		`size = [0, 10]`:    `3:8: error: a piece can't be 0 × 10 mm`,
		`base = 4`:          `3:1: error: base does nothing for a model`,
		`folds = [{ from = [0, 10], to = [70, 10] }]`:            `3:10: error: this fold runs outside the piece's outline`,
		`slots = ["M 10 50 V 65"]`:                               `3:10: error: this slot runs outside the piece's outline`,
		`tabs = [{ from = [0, 10], to = [60, 10] }]`:             `3:9: error: this tab doesn't lie along a straight edge`,
		`slots = ["M 10 0 V 60"]`:                                `3:10: warning: this slot cuts the piece in two`,
		`slots = [{ from = [10, 0], to = [10, 60], width = 2 }]`: `3:10: warning: this slot cuts the piece in two`,
		`slots = ["M 10 0 V 30", "M 0 20 H 15"]`:                 `3:25: warning: this slot cuts the piece in two`,
		"[templates.spare]":                                      `3:12: warning: nothing uses the template "spare"`,
	} {
		t.Run(keys, func(t *testing.T) {
			assertSingleDiagnostic(t, pipelinetest.NewGame("[components.tent]\nkind = 'model'\n"+keys), "game.toml:"+expected)
		})
	}
}

func TestSlotsAreReportedOnlyIfTheySplitThePiece(t *testing.T) {
	const game = `[components.tent]
kind = "model"
slots = ["M 10 0 V 58", "M 20 20 H 30 V 30 H 20 Z", { from = [40, 0], to = [40, 30], width = 3 }, { from = [50, 20], to = [50, 30], width = 3 }]
`
	lines := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(game).FS(), pipeline.Options{}).Pieces[0].Lines
	for _, expected := range []scene.Rect{{X: 10, H: 58}, {X: 20, Y: 20, W: 10, H: 10}, {X: 48.5, Y: 20, W: 3, H: 10}} {
		if !slices.ContainsFunc(lines, func(line scene.Line) bool {
			return line.Kind == scene.Slot && areRectsClose(line.Path.Bounds(), expected)
		}) {
			t.Errorf("none of %d lines is a slot with the bounds %v", len(lines), expected)
		}
	}
	assertSingleDiagnostic(t, pipelinetest.NewGame(strings.Replace(game, "V 58", "V 60", 1)), "game.toml:3:10: warning: this slot cuts the piece in two")
	assertSingleDiagnostic(t, pipelinetest.NewGame(strings.Replace(game, "[40, 30]", "[40, 60]", 1)), "game.toml:3:53: warning: this slot cuts the piece in two")
}

func TestSingleRowDiagnosticIsLocatedAtCell(t *testing.T) {
	for _, c := range []struct{ layers, validCell, invalidCell, expected string }{
		{`{ text = "{x}", inset = 5, height = 4 }`, "few", strings.Repeat("many words ", 30), "error: this text doesn't fit"},
		{`{ text = "{x}", inset = 5 }`, "a", "漢", "error: no font has the character"},
		{`{ text = "{x}", left = 0, right = 0, top = 9, align = "center" }`, "few", strings.Repeat("iii ", 60), "warning: this text is outside the safe area"},
		{`{ text = "{x}", inset = 5 }, { text = "Foot", left = 5, top = 13 }`, "few", strings.Repeat("many words ", 30), "warning: this text collides"},
		{`{ text = "Words", inset = 5, color = "{x}" }`, "black", "yellow", "warning: this text has too little contrast"},
		{`{ image = "{x}", width = 20, height = 20 }`, "large.png", "small.png", "warning: this image has too few pixels"},
	} {
		template := "\nfront = 'face'\n[templates.face]\nlayers = [" + c.layers + "]"
		files := pipelinetest.Files{"small.png": encodeTwoColorPNG(t, 20, 20), "large.png": encodeTwoColorPNG(t, 200, 200), "game.toml": "[components.cards]\nitems = 'cards.csv'" + template}
		files["cards.csv"] = "name,x\nA," + c.validCell + "\nB," + c.invalidCell + "\n"
		assertSingleDiagnostic(t, files, "cards.csv:3:3: "+c.expected)
		// The same problem on many rows merges into one diagnostic.
		files["cards.csv"] += strings.Repeat("C,"+c.invalidCell+"\n", 9)
		assertSingleDiagnostic(t, files, "")
		files["game.toml"] = "[components.cards]\nitems = [{ name = 'A', x = '" + c.validCell + "' },\n{ name = 'B', x = '" + c.invalidCell + "' }]" + template
		assertSingleDiagnostic(t, files, "game.toml:3:")
	}
}

func TestUnitlessInchSizeReportsError(t *testing.T) {
	assertSingleDiagnostic(t, pipelinetest.NewGame("[components.cards]\nsize = [2.5, 3.5]"), "game.toml:2:8: error: a piece of 2.5 × 3.5 mm is too small to cut out [a bare number is millimetres")
}

func TestPointListOutlineEqualsPathOutline(t *testing.T) {
	newModelGame := func(outline string) pipelinetest.Files {
		return pipelinetest.NewGame("[components.sail]\nkind = 'model'\noutline = " + outline)
	}
	expected := pipelinetest.CheckGame(t, newModelGame(`"M0 0 L50.8 0 L30 40 Z"`).FS(), pipeline.Options{}).Pieces[0]
	actual := pipelinetest.CheckGame(t, newModelGame(`[[0, 0], ["2in", 0], [30, 40]]`).FS(), pipeline.Options{}).Pieces[0]
	if !reflect.DeepEqual(actual.Outline.Flatten(0.01), expected.Outline.Flatten(0.01)) {
		t.Errorf("the corners give %v, and the path %v", actual.Outline, expected.Outline)
	}
	assertSingleDiagnostic(t, newModelGame(`[[0, 0], [9, 9]]`), "game.toml:3:11: error: an outline is a list of 3 to")
	assertSingleDiagnostic(t, newModelGame(`[[0, 0], [9, 9], [9]]`), "game.toml:3:28: error: expected two numbers")
}

func TestBoardKeyWithoutSpacesReportsError(t *testing.T) {
	assertSingleDiagnostic(t, pipelinetest.NewGame("[components.cards]\nmargin = 4"), "game.toml:2:1: error: margin does nothing without spaces")
}

func TestOrientationPreservesAspectRatio(t *testing.T) {
	const tile = "[components.tiles]\norientation = 'portrait'\nkind = 'tile'\n"
	rotatedHex := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(tile+"size = 40\nshape = 'hex'").FS(), pipeline.Options{}).Pieces[0]
	pointyHex := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(tile+"size = 40\nshape = 'pointy-hex'").FS(), pipeline.Options{}).Pieces[0]
	if !reflect.DeepEqual(rotatedHex.Outline.Flatten(0.01), pointyHex.Outline.Flatten(0.01)) {
		t.Errorf("the turned hex is %v", rotatedHex.Outline)
	}
	for _, cut := range []string{"size = 40\nshape = 'triangle'", "outline = 'M0 0 H60 V30 H0 Z'", "map = ['ww']\ncell = 30\nlegend.w = 'Sea'"} {
		assertSingleDiagnostic(t, pipelinetest.NewGame(tile+cut), "game.toml:2:15: error: orientation can't turn")
	}
}

func TestTypeMismatchReportsOneDiagnostic(t *testing.T) {
	for _, setting := range []string{"bold = ['a']", "if = { a = 1 }", "stroke = true", "bleed = true", "focus = 5", "rotate = true"} {
		files := pipelinetest.NewGame(formatCardGame(`{ image = "a.png", width = 5, ` + setting + ` }`))
		files["a.png"] = encodeTwoColorPNG(t, 100, 100)
		assertSingleDiagnostic(t, files, "game.toml:7:")
	}
}

func TestEvenOddHoleDoesNotOccludeText(t *testing.T) {
	newFramedGame := func(fillRule string) pipelinetest.Files {
		files := pipelinetest.NewGame(formatCardGame(`{ text = "{name}", inset = 15 }, { image = "frame.svg" }`))
		files["frame.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80"><path fill-rule="` + fillRule + `" d="M0 0H60V80H0Z M5 5H55V75H5Z"/></svg>`
		return files
	}
	assertFaceText(t, "evenodd", pipelinetest.CheckWithoutDiagnostics(t, newFramedGame("evenodd").FS(), pipeline.Options{}).Pieces[0].Front, "One")
	if rendered := renderFirstFront(t, newFramedGame("evenodd")); rendered.GetColorAt(2, 40).R != 0 || rendered.GetColorAt(10, 40).R != 255 {
		t.Errorf("the frame is %v and its hole is %v, expected black and white", rendered.GetColorAt(2, 40), rendered.GetColorAt(10, 40))
	}
	assertSingleDiagnostic(t, newFramedGame("nonzero"), "game.toml:7:3: warning: a later layer covers some of this text")
}

func TestZeroAreaOutlineReportsError(t *testing.T) {
	assertSingleDiagnostic(t, pipelinetest.NewGame("[components.m]\nkind = 'model'\noutline = 'M0 0L40 40'"), "game.toml:3:11: error: this outline encloses nothing")
}
