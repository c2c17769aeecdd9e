package text

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

func TestCorruptFontPreservesTextOrReportsError(t *testing.T) {
	original, err := os.ReadFile("../../fonts/files/cinzel/Cinzel_400Regular.ttf")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(9, 10))
	for range 300 {
		data := slices.Clone(original)
		for range 1 + random.IntN(200) {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		diagnostics := &diag.List{}
		library := fonts.NewLibrary(gamefs.New(fstest.MapFS{"fonts/a.ttf": {Data: data}}, "."), diagnostics)
		customFamily, _ := library.FindFamily("a.ttf", nil)
		b := NewTypesetter(library).LayoutParagraph(Paragraph{Size: 4, Runs: []Run{{Text: englishSample, Family: customFamily}}}, infiniteWidth)
		if getLineTexts(b)[0] != englishSample && !diagnostics.HasErrors() {
			t.Fatalf("%q, and no diagnostic", getLineTexts(b))
		}
	}
}
