package fonts

import (
	"bytes"
	"os"
	"testing"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// BenchmarkParseAllOutlines measures the work that glyfTable avoids when a font is opened.
func BenchmarkParseAllOutlines(b *testing.B) {
	file, _ := os.ReadFile("files/source-sans-3/SourceSans3_400Regular.ttf")
	loader, err := ot.NewLoader(bytes.NewReader(file))
	if err != nil {
		b.Fatal(err)
	}
	readTable := func(tag string) []byte {
		table, _ := loader.RawTable(ot.MustNewTag(tag))
		return table
	}
	head, _, _ := tables.ParseHead(readTable("head"))
	maxp, _, _ := tables.ParseMaxp(readTable("maxp"))
	offsets, _ := tables.ParseLoca(readTable("loca"), int(maxp.NumGlyphs), head.IndexToLocFormat == 1)
	glyf := readTable("glyf")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := tables.ParseGlyf(glyf, offsets); err != nil {
			b.Fatal(err)
		}
	}
}
