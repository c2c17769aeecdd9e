package pipeline_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/fonts/fontstest"
	"punchboard/internal/render/pdf/pdftest"
)

func addFonts(t *testing.T, files pipelinetest.Files, names ...string) pipelinetest.Files {
	for _, name := range names {
		files["fonts/"+name] = string(fontstest.Read(t, name))
	}
	return files
}

func writeTempPDF(t *testing.T, pdf []byte) string {
	path := filepath.Join(t.TempDir(), "kit.pdf")
	if err := os.WriteFile(path, pdf, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// normalizeText removes the whitespace and bidi controls that PDF readers add.
func normalizeText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
}

func TestPDFTextIsSearchableForEachFontFormat(t *testing.T) {
	for _, c := range []struct{ file, family, embedded, text string }{
		{"DejaVuSans.ttf", "DejaVu Sans", "DejaVuSans", "official Señor"},
		{"DejaVuSans.woff", "DejaVu Sans", "DejaVuSans", "שלום עולם"},
		{"DejaVuSans.woff2", "DejaVu Sans", "DejaVuSans", "اسحب بطاقة"},
		{"NimbusRoman-Regular.otf", "Nimbus Roman", "NimbusRoman", "official Señor"},
		{"Inter.var.ttf", "Inter", "Inter", "official Señor"},
		{"NotoNaskhArabic-Regular.ttf", "Noto Naskh Arabic", "NotoNaskhArabic", "السلام عليكم"},
		{"NotoSansDevanagari-Regular.ttf", "Noto Sans Devanagari", "NotoSansDevanagari", "हिन्दी किताब क्षत्रिय"},
		{"wqy-microhei.ttc", "WenQuanYi Micro Hei", "WenQuanYi", "抽两张牌カード"},
	} {
		t.Run(c.file, func(t *testing.T) {
			layerLists := []string{`{ text = "{text}", font = "` + c.family + `", inset = 6 }`}
			if !strings.Contains(c.text, "Señor") { // the built-in design uses game fonts only as fallbacks
				layerLists = append(layerLists, "")
			}
			for _, layers := range layerLists {
				path := writeTempPDF(t, buildKitPDF(t, addFonts(t, newDeckGame("c.csv", "name,text\n"+c.text+","+c.text+"\n", layers), c.file)))
				for reader, actual := range map[string]string{"PDFium": pdftest.Open(t, path).ExtractText(0), "Poppler": pdftest.ExtractPopplerText(t, path)} {
					if !strings.Contains(normalizeText(actual), normalizeText(c.text)) {
						t.Errorf("with the layers %q, %s reads %q", layers, reader, actual)
					}
				}
				if fonts := pdftest.RunProgram(t, "pdffonts", path); !bytes.Contains(fonts, []byte(c.embedded)) {
					t.Errorf("with the layers %q, the kit has the fonts\n%s", layers, fonts)
				}
			}
		})
	}
}

func TestOpenTypeFamilyEmbedsFourStyles(t *testing.T) {
	deck := func() pipelinetest.Files {
		return newDeckGame("c.csv", "text\nplain **bold** *slanted* ***both***\n", `{ text = "{text}", font = "Nimbus Roman", inset = 6 }`)
	}
	styles := []string{"NimbusRoman-Regular.otf", "NimbusRoman-Bold.otf", "NimbusRoman-BoldItalic.otf", "NimbusRoman-Italic.otf"}
	path := writeTempPDF(t, buildKitPDF(t, addFonts(t, deck(), styles...)))
	fonts := string(pdftest.RunProgram(t, "pdffonts", path))
	for _, style := range styles {
		if !strings.Contains(fonts, strings.TrimSuffix(style, ".otf")+" ") {
			t.Errorf("%s is not among\n%s", style, fonts)
		}
	}
	if text := pdftest.ExtractPopplerText(t, path); !strings.Contains(text, "plain bold slanted both") {
		t.Error(text)
	}
	assertOneDiagnostic(t, addFonts(t, deck(), styles[:3]...), "warning", "italic")
}

func TestChineseTextWrapsOrReportsMissingGlyph(t *testing.T) {
	text := strings.Repeat("抽两张牌，然后弃掉「一张」牌。", 4)
	deck := newDeckGame("c.csv", "text\n"+text+"\n", `{ text = "{text}", inset = 12 }`)
	assertOneDiagnostic(t, deck, "c.csv:2:1: error", "抽")
	extractedText := pdftest.Read(t, buildKitPDF(t, addFonts(t, deck, "wqy-microhei.ttc"))).ExtractText(0)
	if strings.Contains(extractedText, text) || !strings.Contains(normalizeText(extractedText), text) {
		t.Errorf("the text is not wrapped whole: %q", extractedText)
	}
	for line := range strings.Lines(extractedText) {
		if line = strings.TrimSpace(line); strings.TrimLeft(line, "，。」") != line || strings.HasSuffix(line, "「") {
			t.Errorf("the line %q parts a mark from its word", line)
		}
	}
}
