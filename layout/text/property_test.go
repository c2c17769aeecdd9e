package text

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

var sampleTokens = strings.Split("a|I|draw|official|Waffle,|ex\u00adtra\u00adordinary|+1|10:30|(two)|x/y|né|e\u0301|☠|→|—|!|שלום|مرحبا|"+
	"١٢|10\u00a0gold|Привет| | | | | | | | | | |  |\t|\n", "|")

func newRandomParagraph(t *testing.T, s *Typesetter, random *rand.Rand) Paragraph {
	p := Paragraph{Size: 2 + 4*random.Float64(), Align: Align(random.IntN(6)), Tracking: 0.05 * float64(random.IntN(4)/3)}
	for range 1 + random.IntN(6) {
		run := Run{Bold: random.IntN(3) == 0, Italic: random.IntN(3) == 0, Color: scene.Color{R: uint8(random.IntN(2)), A: 255}}
		run.Family = loadFamily(t, s, []string{"Source Sans 3", "Alegreya", "Knewave", "DejaVu Sans"}[random.IntN(4)])
		for range random.IntN(16) {
			run.Text += sampleTokens[random.IntN(len(sampleTokens))]
		}
		if random.IntN(4) == 0 {
			run.Inline = squareInline
		}
		p.Runs = append(p.Runs, run)
	}
	return p
}

func stripInvisible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == softHyphen || r == '-' {
			return -1
		}
		return r
	}, text)
}

func TestLayoutPreservesTextWithoutOverlapOrOverflow(t *testing.T) {
	s, random := newTestTypesetter(t, "DejaVuSans.ttf"), rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		p, width := newRandomParagraph(t, s, random), 10+70*random.Float64()
		b, sourceText := s.LayoutParagraph(p, width), ""
		for _, run := range p.Runs {
			sourceText += strings.ReplaceAll(run.getSourceText(), string(objectReplacement), "@")
		}
		if actual := strings.Join(getLineTexts(b), ""); stripInvisible(actual) != stripInvisible(sourceText) || b.Missing != nil {
			t.Fatalf("%q came out as %q, missing %v", sourceText, getLineTexts(b), b.Missing)
		}
		if b.TooWide != (b.Width > width+1e-4) {
			t.Fatalf("%q is %g wide in %g", sourceText, b.Width, width)
		}
		for _, line := range b.Lines {
			pieces := slices.Clone(line.RunExtents)
			slices.SortFunc(pieces, func(a, b RunExtent) int { return int(1e6 * (a.Left - b.Left)) })
			edge, kerning := line.Left, 0.2*p.Size
			for _, piece := range pieces {
				if piece.Left < edge-kerning {
					t.Fatalf("%q overlaps: %+v", sourceText, pieces)
				}
				edge = piece.Left + piece.Width
			}
			if !b.TooWide && (line.Left < -1e-4 || edge > width+kerning) {
				t.Fatalf("%q leaves %g: %+v", sourceText, width, line)
			}
			for _, text := range collectTextNodes(line.Nodes(scene.Point{})) {
				if text.Origin.Y != line.Baseline {
					t.Fatalf("%q is off the baseline", text.Source)
				}
			}
		}
		if ink := scene.ComputeBounds(b.Nodes(scene.Point{})); !ink.Empty() && (!b.Ink().Inset(-0.06*p.Size).ContainsRect(ink) || !ink.Inset(-0.2*p.Size).ContainsRect(b.Ink())) {
			t.Fatalf("%q: ink %+v, really %+v", sourceText, b.Ink(), ink)
		}
	}
}

func TestFitIsTheLargestSizeThatFits(t *testing.T) {
	s, random := newTestTypesetter(t, "DejaVuSans.ttf"), rand.New(rand.NewPCG(5, 6))
	const minSize = 1.5
	for range 400 {
		p, box := newRandomParagraph(t, s, random), scene.Size{W: 10 + 60*random.Float64(), H: 2 + 25*random.Float64()}
		actual, fits := s.FitParagraph(p, box, minSize)
		for trial := p; ; trial.Size = max(minSize, trial.Size-units.Point/4) {
			b := s.LayoutParagraph(trial, box.W)
			isFitting := !b.TooWide && (b.Height <= box.H || len(b.Lines) == 1 && b.Ink().H <= box.H)
			if isFitting || trial.Size == minSize {
				if fits != isFitting || !isApproxEqual(actual.Size, trial.Size) {
					t.Fatalf("%q in %+v: size %g, expected%g", getLineTexts(b), box, actual.Size, trial.Size)
				}
				break
			}
		}
	}
}

func TestCachesDoNotChangeTheResult(t *testing.T) {
	s, random := newTestTypesetter(t, "DejaVuSans.ttf"), rand.New(rand.NewPCG(7, 8))
	for range 100 {
		p := newRandomParagraph(t, s, random)
		if warm, cold := s.LayoutParagraph(p, 40), NewTypesetter(s.library).LayoutParagraph(p, 40); !reflect.DeepEqual(warm, cold) {
			t.Fatalf("%q differs from %q", getLineTexts(warm), getLineTexts(cold))
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add("one\u00adtwo \t\u0301 (אב 1.5)\r\n", "\u2067ب\u200dب \xff\ufffc中。", 9.0)
	f.Add("\xe2\x80", "\xa8\u00ad\u00ad", 0.0)
	s := newTestTypesetter(f, "DejaVuSans.ttf")
	f.Fuzz(func(t *testing.T, first, second string, width float64) {
		p := Paragraph{Size: 4, Align: Justify, Runs: []Run{{Text: first}, {Text: second, Bold: true}, {Inline: squareInline}, {Text: first}}}
		b, _ := s.FitParagraph(p, scene.Size{W: width, H: 20}, 2)
		for _, text := range collectTextNodes(b.Nodes(scene.Point{})) {
			for _, g := range text.Glyphs {
				if !utf8.RuneStart(text.Source[g.Cluster]) {
					t.Errorf("a cluster starts inside a character of %q", text.Source)
				}
			}
		}
	})
}

func TestConcurrentTypesettersShareLibrary(t *testing.T) {
	library := newTestTypesetter(t, "Inter.var.ttf", "NotoSansHebrew-Regular.ttf").library
	var blocks [4]*Block
	var group sync.WaitGroup
	for i := range blocks {
		group.Go(func() {
			inter, _ := library.FindFamily("Inter", nil)
			blocks[i] = NewTypesetter(library).LayoutParagraph(Paragraph{Size: 4, Runs: []Run{{Text: englishSample + " ⚓ שלום", Family: inter, Bold: true}}}, 40)
		})
	}
	group.Wait()
	for _, b := range blocks[1:] {
		if !reflect.DeepEqual(b, blocks[0]) {
			t.Errorf("%q differs from %q", getLineTexts(b), getLineTexts(blocks[0]))
		}
	}
}
