package asset_test

import (
	"fmt"
	"strings"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

// newExpansionBomb returns ten levels, each of which references the previous level ten times.
func newExpansionBomb(level, reference string) string {
	var output strings.Builder
	for i := range 10 {
		fmt.Fprintf(&output, level, i+1, strings.Repeat(fmt.Sprintf(reference, i), 10))
	}
	return output.String()
}

var invalidSVGCases = []struct {
	file, message string
	severity      diag.Severity
}{
	{wrapSVG(squareTagPrefix + `style="mix-blend-mode:plus-lighter"/>`), "blend mode", diag.Error},
	{wrapSVG(squareTagPrefix + `fill="url(#m)"/><meshgradient id="m"/>`), "mesh gradient", diag.Error},
	{wrapSVG(squareTagPrefix + `clip-path="circle(40%)"/>`), "clip-path", diag.Error},
	{wrapSVG(`<flowRoot><flowPara>Ahoy</flowPara></flowRoot>`), "flowed text", diag.Error},
	{wrapSVG(`<foreignObject><p>Ahoy</p></foreignObject>`), "HTML", diag.Error},
	{wrapSVG(`<text>海</text>`), "海", diag.Error},
	{wrapSVG(`<image href="data:image/png;base64,*"/>`), "damaged", diag.Error},
	{wrapSVG(`<image href="data:image/gif;base64,R0lGODlh"/>`), "GIF", diag.Error},
	{wrapSVG(`<image href="https://example.com/a.png"/>`), "network", diag.Error},
	{wrapSVG(`<image href="C:\Art\a.png"/>`), "full path", diag.Error},
	{wrapSVG(squareTagPrefix + `/>`)[:130], "ends too early", diag.Error},
	{`<!DOCTYPE html><html><body/></html>`, "web page", diag.Error},
	{`<svg/>`, "no size", diag.Error},
	{wrapSVG(`<text font-family="Papyrus">Ahoy</text>`), "Papyrus", diag.Warning},
	{wrapSVG(squareTagPrefix + `fill="url(#gone)"/>`), "#gone", diag.Warning},
	{wrapSVG(squareTagPrefix + `fill="rde"/>`), "rde", diag.Warning},
	{wrapSVG(`<path d="M0 0h50v50L9 x"/>`), "only that far", diag.Warning},
	{wrapSVG(squareTagPrefix + `><animate attributeName="x"/></rect>`), "animated", diag.Warning},

	{wrapSVG(`<g id="a"><use href="#a"/></g>`), "back to itself", diag.Error},
	{wrapSVG(`<image href="a.svg"/>`), "back to itself", diag.Error},
	{wrapSVG(`<mask id="a">` + squareTagPrefix + `mask="url(#a)"/></mask>` + squareTagPrefix + `mask="url(#a)"/>`), "back to itself", diag.Error},
	{wrapSVG(`<pattern id="a" width="1" height="1">` + squareTagPrefix + `fill="url(#a)"/></pattern>` + squareTagPrefix + `fill="url(#a)"/>`), "back to itself", diag.Error},
	{wrapSVG(strings.Repeat("<g>", limits.MaxNestingDepth)), "nested deeper", diag.Error},
	{wrapSVG(`<pattern id="a" width="1e-6" height="1e-6">` + squareTagPrefix + `/></pattern>` + squareTagPrefix + `fill="url(#a)"/>`), "limit", diag.Error},
	{wrapSVG(squareTagPrefix + `stroke="red" stroke-dasharray="1e-9"/>`), "limit", diag.Error},
}

var expansionBombs = []string{
	wrapSVG(`<path d="M0 0h` + strings.Repeat("1 ", limits.MaxSVGSegments) + `"/>`),
	wrapSVG(`<path id="a0" d="M0 0` + strings.Repeat("h1v1", 999) + `"/>` + newExpansionBomb(`<g id="a%d">%s</g>`, `<use href="#a%d"/>`)),
	wrapSVG(`<g id="a0"/>` + newExpansionBomb(`<g id="a%d">%s</g>`, `<use href="#a%d"/>`)),
	wrapSVG(`<clipPath id="a0"/>` + newExpansionBomb(`<clipPath id="a%d">%s</clipPath>`, squareTagPrefix+`clip-path="url(#a%d)"/>`) + squareTagPrefix + `clip-path="url(#a10)"/>`),
	`<!DOCTYPE svg [<!ENTITY a0 "ahoy">` + newExpansionBomb(`<!ENTITY a%d "%s">`, `&a%d;`) + `]>` + wrapSVG(`<text>&a10;</text>`),
}

func assertSingleDiagnostic(t *testing.T, file, message string, severity diag.Severity) {
	t.Helper()
	library, diagnostics := newTestLibrary(map[string]string{"a.svg": file})
	_, diagnostic := library.LoadImage("a.svg", nil)
	diagnostics.AddDiagnostics(diagnostic)
	actual := diagnostics.All()
	if len(actual) != 1 || !strings.Contains(actual[0].Message, message) || actual[0].Severity != severity || actual[0].Hint == "" || actual[0].Position().File != "a.svg" {
		t.Errorf("%.300s\nactual %v, expected one %s about %q with a hint", file, actual, severity, message)
	}
}

func TestInvalidSVGReportsOneDiagnostic(t *testing.T) {
	for _, testCase := range invalidSVGCases {
		assertSingleDiagnostic(t, testCase.file, testCase.message, testCase.severity)
	}
}

func TestExpansionBombsAreRejected(t *testing.T) {
	for _, file := range expansionBombs {
		assertSingleDiagnostic(t, file, "limit", diag.Error)
	}
}

// assertDrawsOrFails asserts that loading file returns either a drawable image or an error.
func assertDrawsOrFails(t *testing.T, file string) {
	library, diagnostics := newTestLibrary(map[string]string{"a.svg": file})
	img, diagnostic := library.LoadImage("a.svg", nil)
	if (img == nil) == (diagnostic == nil) {
		t.Fatalf("image %v, diagnostic %v", img, diagnostic)
	}
	if diagnostics.All(); img != nil {
		page := scene.Page{Size: testBox.Size(), Nodes: []scene.Node{img.NewNode(testBox, red), img.NewTintedNode(testBox, red)}}
		if _, err := raster.New().DrawPage(page, 16, 16, scene.White); err != nil && !strings.Contains(err.Error(), "damaged") {
			t.Fatal(err)
		}
	}
}

func FuzzSVG(f *testing.F) {
	for _, body := range featureCases {
		f.Add(wrapSVG(body))
	}
	for _, testCase := range invalidSVGCases {
		f.Add(testCase.file)
	}
	f.Add(`<!DOCTYPE svg [<!ENTITY a "red">]>` + wrapSVG(`<path id="p" `+starPathData+`/><text fill="&a;" x="1 2" rotate="9"><textPath href="#p">Ahoy</textPath></text>`))
	f.Fuzz(assertDrawsOrFails)
}

func FuzzCSS(f *testing.F) {
	f.Add(`.a,g>#b~*[x="1"]:first-child{fill:rgb(1 2 3/50%)!important;font:bold 9px/2 serif}`)
	f.Add(`@media screen{:root{--a:hsl(9,9%,9%)}rect:not(.b):nth-child(2n+1){stroke:var(--a,red);transform:rotate(1turn)}}/*`)
	f.Fuzz(func(t *testing.T, css string) {
		assertDrawsOrFails(t, wrapSVG(`<style><![CDATA[`+css+`]]></style><g class="a">`+squareTagPrefix+`id="b"/><text x="1">A</text></g>`))
	})
}

func FuzzPathData(f *testing.F) {
	f.Add("M10 30c10-30 20-30 30 0s20 30 30 0zm1e1.5q15-30 30 0t30 0V95H10")
	f.Add("M10 30a20 10 30 1020 0A0 0 0 0 0 9 9l1 1 2 2Z")
	f.Fuzz(func(t *testing.T, data string) {
		assertDrawsOrFails(t, wrapSVG(`<marker id="m" orient="auto"><circle r="1"/></marker><path stroke="red" marker-mid="url(#m)" d="`+data+`"/>`))
	})
}
