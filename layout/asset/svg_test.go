package asset_test

import (
	"encoding/base64"
	"image"
	"testing"
	"unicode/utf16"

	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

const (
	renderSize      = 200
	squareTagPrefix = `<rect x="10" y="10" width="80" height="80" `
	gradientStops   = `<stop stop-color="red"/><stop offset="50%" stop-color="#0f0" stop-opacity=".5"/><stop offset="1" style="stop-color:blue"/>`
	starPathData    = `d="M50 5 78 92 5 38h90L22 92z"`
)

// featureCases each cover enough area that the comparison fails if the feature is unsupported.
var featureCases = map[string]string{
	"shapes":         `<rect x="5" y="5" width="40" height="30" rx="12"/><circle cx="75" cy="22" r="18"/><ellipse cx="25" cy="70" rx="20" ry="10"/><polygon points="55,50 95,50 75,90"/><polyline points="5 95 25 85 45 95" fill="none" stroke="red" stroke-width="4"/><line x2="100" y2="100" stroke="blue"/>`,
	"curves":         `<path d="M10 30c10-30 20-30 30 0s20 30 30 0zM10 70q15-30 30 0t30 0V95H10"/>`,
	"arcs":           `<path d="M10 30a20 10 30 1020 0zM60 30a1 1 0 0130 0zM30 60A20 20 0 0 0 70 70A25 15 0 1 1 30 60"/>`,
	"packed numbers": `<path d="m1e1 1e1 80.5.5-.5.8E2-40-20z"/>`,
	"transforms":     `<g transform="translate(50)rotate(30 0 20),scale(1.5 .8)"><rect width="30" height="40" transform="skewX(20) skewY(10)"/></g><rect width="20" height="20" transform="matrix(1 .5 -.5 1 20 60)"/>`,
	"units":          `<rect x="2mm" y="6pt" width="1cm" height=".3in"/><rect x="50%" y="50%" width="2em" height="2pc" font-size="20"/>`,
	"nested svg":     `<svg x="10" y="10" width="80" height="30" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMin slice"><circle cx="5" cy="5" r="5"/></svg><svg y="50" height="50" viewBox="0 0 10 10" preserveAspectRatio="xMinYMid"><circle cx="5" cy="5" r="5"/></svg>`,
	"classes":        `<defs><style><![CDATA[/* a */ .a,.b{fill:red} g>.b{fill:blue} #c{fill:green!important} rect{fill:gold}]]></style></defs><rect class="a" width="50" height="50" fill="black"/><g><rect class="x b" x="50" width="50" height="50"/></g><rect id="c" y="50" width="50" height="50" style="fill:red"/><rect x="50" y="50" width="50" height="50"/>`,
	"selectors":      `<style>rect:nth-child(2n+1){fill:red} rect:last-child{fill:blue} rect:not([x]):first-of-type{fill:green} [id^="b"]{stroke:gold;stroke-width:9}</style><g><rect width="50" height="50"/><rect id="bc" x="50" width="50" height="50"/><rect y="50" width="50" height="50"/><rect x="50" y="50" width="50" height="50"/></g>`,
	"inheritance":    `<g fill="red" stroke="currentColor" color="hsl(200,80%,40%)" stroke-width="9">` + squareTagPrefix + `fill="inherit"/></g>`,
	"hidden":         `<g display="none">` + squareTagPrefix + `/></g><g visibility="hidden">` + squareTagPrefix + `/><circle r="50" visibility="visible"/></g>`,
	"use and symbol": `<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></symbol><use id="u" href="#s" width="40" height="40" fill="red"/><use xlink:href="#u" x="50" y="50"/>`,
	"switch":         `<switch><foreignObject requiredExtensions="x"><p/></foreignObject><circle r="70"/>` + squareTagPrefix + `/></switch>`,
	"linear":         squareTagPrefix + `fill="url(#b)"/><linearGradient id="a">` + gradientStops + `</linearGradient><linearGradient id="b" xlink:href="#a" x2="0" y2="1"/>`,
	"user gradient":  `<linearGradient id="a" gradientUnits="userSpaceOnUse" x2="25" gradientTransform="rotate(30)" spreadMethod="reflect">` + gradientStops + `</linearGradient>` + squareTagPrefix + `fill="none" stroke-width="20" stroke="url('#a')"/>`,
	"radial":         `<radialGradient id="a" fx=".3" fy=".3">` + gradientStops + `</radialGradient><rect width="100" height="60" fill="url(#a)"/>`,
	"pattern":        `<pattern id="a" width="25" height="25" patternUnits="userSpaceOnUse"><circle cx="12" cy="12" r="9" fill="red"/></pattern><circle cx="50" cy="50" r="45" fill="url(#a)"/>`,
	"clip":           `<clipPath id="a"><path ` + starPathData + `/><circle cx="20" cy="30" r="20"/></clipPath>` + squareTagPrefix + `clip-path="url(#a)"/>`,
	"clip rule":      `<clipPath id="a"><path clip-rule="evenodd" ` + starPathData + `/></clipPath>` + squareTagPrefix + `clip-path="url(#a)"/>`,
	"clip by box":    `<clipPath id="a" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath><rect x="10" width="80" height="50" clip-path="url(#a)"/>`,
	"clip by use":    `<defs><path id="p" ` + starPathData + `/></defs><clipPath id="a"><use href="#p" overflow="visible"/></clipPath>` + squareTagPrefix + `style="clip-path:url(#a)"/>`,
	"mask":           `<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1"/></linearGradient><mask id="a"><circle cx="50" cy="50" r="45" fill="url(#g)"/></mask>` + squareTagPrefix + `mask="url(#a)"/>`,
	"opacity":        `<g opacity=".5"><circle cx="35" cy="35" r="30"/><circle cx="55" cy="35" r="30" fill="red"/></g><rect x="20" y="60" width="60" height="30" stroke="blue" stroke-width="14" stroke-opacity=".4" fill-opacity=".7"/>`,
	"fill rule":      `<path fill-rule="evenodd" ` + starPathData + `/>`,
	"caps and joins": `<g fill="none" stroke="#000" stroke-width="14"><path d="m15 40 15-25 15 25" stroke-linecap="round" stroke-linejoin="round"/><path d="m60 40 12-25 12 25" stroke-linecap="square" stroke-linejoin="bevel"/><path d="M30 75h0m30 0z" stroke-width="26" stroke-linecap="round"/></g>`,
	"dashes":         `<circle cx="50" cy="50" r="35" fill="none" stroke="#000" stroke-width="16" stroke-dasharray="20,8,4" stroke-dashoffset="-9"/>`,
	"paint order":    squareTagPrefix + `fill="gold" stroke="#000" stroke-width="18" paint-order="stroke"/>`,
	"markers":        `<marker id="a" orient="auto" refY="2" markerWidth="4" markerHeight="4"><path d="m0 0 4 2-4 2z" fill="red"/></marker><path d="M10 20h50L40 70" fill="none" stroke="#000" stroke-width="6" style="marker:url(#a)"/>`,
	"bitmap":         `<image x="10" y="20" width="80" height="50" href="data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte(newSolidPNG(red))) + `"/>`,
	"inner svg file": `<image width="100" height="100" href="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString([]byte(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><circle r="150"/></svg>`)) + `"/>`,
}

// renderSVG rasterizes file, and fails the test on any diagnostic.
func renderSVG(t *testing.T, file string) *image.RGBA {
	t.Helper()
	library, diagnostics := newTestLibrary(map[string]string{"a.svg": file})
	img, diagnostic := library.LoadImage("a.svg", nil)
	if diagnostics.AddDiagnostics(diagnostic); len(diagnostics.All()) > 0 {
		t.Fatal(diagnostics.All())
	}
	return rasterizeNode(t, img.NewNode(testBox, scene.Black), renderSize)
}

func TestFeaturesMatchRsvg(t *testing.T) {
	for name, body := range featureCases {
		t.Run(name, func(t *testing.T) {
			actual := renderSVG(t, wrapSVG(body))
			rendertest.AssertMatchWithin(t, actual, rendertest.RenderWithRsvg(t, []byte(wrapSVG(body)), renderSize, renderSize), 40, 0.005)
			if rendertest.MeasureDifference(actual, image.NewRGBA(actual.Rect), 40) < 0.1 {
				t.Error("too little is drawn to compare")
			}
		})
	}
}

func TestSVGEditorDialectsRenderIdentically(t *testing.T) {
	const body = `<path fill="red" ` + starPathData + `/>`
	utf16Data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(`<?xml version="1.0" encoding="UTF-16"?>` + wrapSVG(body))) {
		utf16Data = append(utf16Data, byte(unit), byte(unit>>8))
	}
	expected := renderSVG(t, wrapSVG(body))
	for name, file := range map[string]string{
		"byte-order mark": "\ufeff\r\n" + wrapSVG(body) + "\r\n\x00",
		"UTF-16":          string(utf16Data),
		"Latin-1":         `<?xml version="1.0" encoding="iso-8859-1"?>` + wrapSVG("<title>Se\xf1or</title>"+body),
		"XML 1.1":         `<?xml version="1.1"?>` + wrapSVG(body),
		"no namespace":    `<svg width="100" height="100">` + body + `</svg>`,
		"prefixed":        `<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0,0,100,100"><s:path fill="red" ` + starPathData + `/></s:svg>`,
		"percent size":    `<svg width="100%" height="100%" viewBox="0 0 100 100">` + body + `</svg>`,
		"Illustrator":     `<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY st0 "fill:red;">]><svg xmlns="&ns;" width="100px" height="100px"><path style="&st0;" ` + starPathData + `/></svg>`,
		"Inkscape":        wrapSVG(`<sodipodi:namedview xmlns:sodipodi="s"><rect width="99" height="99"/></sodipodi:namedview><flowRoot><flowPara/></flowRoot><filter id="f"><feGaussianBlur stdDeviation="0"/></filter><path style="fill:#f00 icc-color(a,0,1,1,0);filter:url(#f);-inkscape-stroke:none" ` + starPathData + `/>`),
		"Figma":           wrapSVG(`<mask id="m" style="mask-type:alpha"><path fill="#d9d9d9" d="M0 0h100v100H0z"/></mask><g mask="url(#m)"><path fill="red" style="fill:red;fill:color(display-p3 1 0 0)" ` + starPathData + `/></g>`),
		"web page":        wrapSVG(`<script>alert(1)</script><style>:root{--a:red}@media (prefers-color-scheme:dark){path{fill:#fff}}</style><a href="#"><path fill="var(--a)" ` + starPathData + `/></a>`),
	} {
		t.Run(name, func(t *testing.T) { rendertest.AssertMatchWithin(t, renderSVG(t, file), expected, 8, 0.001) })
	}
}

func TestTextMatchesRsvg(t *testing.T) {
	for name, body := range map[string]string{
		"plain":    `<text x="5" y="50" font-size="30">Rum  &amp;</text>`,
		"anchored": `<text x="50" y="40" font-size="30" text-anchor="middle">A<tspan fill="red" dy="9">ho</tspan><tspan x="50" y="85">y!</tspan></text>`,
		"outlined": `<text transform="rotate(20)" x="15" y="50" font-size="50" fill="gold" stroke="#000" stroke-width="2">Ho</text>`,
		"clip":     `<clipPath id="a"><text y="70" font-size="70">Ho</text></clipPath>` + squareTagPrefix + `clip-path="url(#a)"/>`,
	} {
		t.Run(name, func(t *testing.T) {
			file := wrapSVG(`<g font-family="DejaVu Sans">` + body + `</g>`)
			library, diagnostics := newTestLibrary(map[string]string{"a.svg": file, "fonts/a.ttf": readSystemFile(t, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")})
			img, diagnostic := library.LoadImage("a.svg", nil)
			if diagnostics.AddDiagnostics(diagnostic); len(diagnostics.All()) > 0 {
				t.Fatal(diagnostics.All())
			}
			rendertest.AssertMatch(t, rasterizeNode(t, img.NewNode(testBox, scene.Black), 2*renderSize), rendertest.RenderWithRsvg(t, []byte(file), 2*renderSize, 2*renderSize))
		})
	}
}
