package asset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

const filterSubject = `<path fill="#c82" ` + starPathData + `/><circle cx="35" cy="60" r="22" fill="#26c" fill-opacity=".7"/>`

func applyFilter(attributes, primitives string) string {
	return `<filter id="f" ` + attributes + `>` + primitives + `</filter><g filter="url(#f)">` + filterSubject + `</g>`
}

const (
	floodInput = `<feFlood flood-color="#3a6" flood-opacity=".8" x="20" y="20" width="50" height="50"/>`
	bumpInput  = `<feGaussianBlur stdDeviation="3"/>`
)

// filterCases each differ visibly from the unfiltered filterSubject.
var filterCases = map[string]string{
	"blur":             applyFilter(``, `<feGaussianBlur stdDeviation="4"/>`),
	"blur on one axis": applyFilter(`color-interpolation-filters="sRGB"`, `<feGaussianBlur stdDeviation="6 0"/>`),
	"box units":        applyFilter(`primitiveUnits="objectBoundingBox"`, `<feOffset dx=".1"/>`),
	"region":           applyFilter(`filterUnits="userSpaceOnUse" x="20" y="20" width="50" height="50"`, `<feOffset dx="5"/>`),
	"merge":            applyFilter(``, `<feOffset in="SourceAlpha" dx="8" dy="8" result="a"/><feMerge><feMergeNode in="a"/><feMergeNode in="SourceGraphic"/></feMerge>`),
	"merge in sRGB":    applyFilter(`color-interpolation-filters="sRGB"`, `<feGaussianBlur in="SourceAlpha" stdDeviation="2"/><feOffset dx="6" dy="6"/><feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>`),
	"matrix":           applyFilter(``, `<feColorMatrix values="0 0 1 0 0 1 0 0 0 0 0 1 0 0 .2 0 0 0 .8 0"/>`),
	"saturate":         applyFilter(``, `<feColorMatrix type="saturate" values=".2"/>`),
	"hue rotate":       applyFilter(``, `<feColorMatrix type="hueRotate" values="120"/>`),
	"luminance":        applyFilter(``, `<feColorMatrix type="luminanceToAlpha"/>`),
	"transfer":         applyFilter(``, `<feComponentTransfer><feFuncR type="table" tableValues="1 .2 0"/><feFuncG type="discrete" tableValues="1 0"/><feFuncB type="gamma" exponent=".3"/><feFuncA type="linear" slope=".8"/></feComponentTransfer>`),
	"in":               applyFilter(``, floodInput+`<feComposite in2="SourceGraphic" operator="in"/>`),
	"out":              applyFilter(``, floodInput+`<feComposite in2="SourceGraphic" operator="out"/>`),
	"atop":             applyFilter(``, floodInput+`<feComposite in2="SourceGraphic" operator="atop"/>`),
	"xor":              applyFilter(``, floodInput+`<feComposite in2="SourceGraphic" operator="xor"/>`),
	"arithmetic":       applyFilter(``, floodInput+`<feComposite in2="SourceGraphic" operator="arithmetic" k1=".5" k2=".4" k3=".3" k4=".1"/>`),
	"blend":            applyFilter(``, floodInput+`<feBlend in2="SourceGraphic" mode="multiply"/>`),
	"tile":             applyFilter(``, `<feOffset x="30" y="30" width="20" height="20"/><feTile/>`),
	"dilate":           applyFilter(``, `<feMorphology operator="dilate" radius="4 2"/>`),
	"erode":            applyFilter(``, `<feMorphology radius="3"/>`),
	"convolve":         applyFilter(``, `<feConvolveMatrix order="3 2" kernelMatrix="1 0 0 0 2 1" divisor="12" preserveAlpha="true"/>`),
	"displace":         applyFilter(`color-interpolation-filters="sRGB"`, `<feFlood flood-color="#f00"/><feDisplacementMap in="SourceGraphic" scale="12" xChannelSelector="R" yChannelSelector="G"/>`),
	"turbulence":       applyFilter(``, `<feTurbulence baseFrequency=".04" numOctaves="2" seed="3"/>`),
	"fractal noise":    applyFilter(``, `<feTurbulence type="fractalNoise" baseFrequency=".03 .08"/>`),
	"distant light":    applyFilter(``, bumpInput+`<feDiffuseLighting surfaceScale="9" lighting-color="gold"><feDistantLight azimuth="45" elevation="30"/></feDiffuseLighting>`),
	"point light":      applyFilter(``, bumpInput+`<feSpecularLighting surfaceScale="5" specularExponent="8" lighting-color="red"><fePointLight x="30" y="30" z="40"/></feSpecularLighting>`),
	"spot light":       applyFilter(``, bumpInput+`<feDiffuseLighting><feSpotLight z="50" pointsAtX="50" pointsAtY="50" specularExponent="6"/></feDiffuseLighting>`),
	"image":            `<defs><circle id="c" cx="50" cy="50" r="30"/></defs>` + applyFilter(`filterUnits="userSpaceOnUse" x="0" y="0" width="100" height="100"`, `<feImage href="#c"/>`),
	"empty group":      `<filter id="f" filterUnits="userSpaceOnUse">` + floodInput + `</filter><g filter="url(#f)"/>`,
	"blend mode":       filterSubject + `<rect width="60" height="100" fill="#4c4" style="mix-blend-mode:multiply"/>`,
	"isolation":        filterSubject + `<g style="isolation:isolate"><rect width="60" height="100" fill="#4c4" style="mix-blend-mode:difference"/></g>`,
}

func TestFiltersMatchRsvg(t *testing.T) {
	unfiltered := renderSVG(t, wrapSVG(filterSubject))
	for name, body := range filterCases {
		t.Run(name, func(t *testing.T) {
			actual := renderSVG(t, wrapSVG(body))
			rendertest.AssertMatchWithin(t, actual, rendertest.RenderWithRsvg(t, []byte(wrapSVG(body)), renderSize, renderSize), 24, 0.01)
			if rendertest.MeasureDifference(actual, unfiltered, 24) < 0.03 {
				t.Error("the filter changes too little to compare")
			}
		})
	}
}

func TestEquivalentSVGsRenderIdentically(t *testing.T) {
	const square = squareTagPrefix + `fill="#4c4" `
	for name, pair := range map[string][2]string{
		"placeholder values": {square + `filter="0" clip-path="false" mask="null"/>`, square + `/>`},
		"Inkscape blend": {
			filterSubject + `<filter id="f"><feBlend mode="multiply" in2="BackgroundImage"/></filter>` + square + `filter="url(#f)"/>`,
			filterSubject + square + `style="mix-blend-mode:multiply"/>`,
		},
		"mask on a mask": {
			`<mask id="a"><rect width="50" height="100" fill="#fff"/></mask><mask id="b" mask="url(#a)"><rect width="100" height="50" fill="#fff"/></mask>` + square + `mask="url(#b)"/>`,
			`<rect x="10" y="10" width="40" height="40" fill="#4c4"/>`,
		},
		"content from outside the page": {
			`<filter id="f" filterUnits="userSpaceOnUse" x="-1e6" y="-1e6" width="2e6" height="2e6"><feOffset dx="500"/></filter><g filter="url(#f)">` + square + `transform="translate(-500)"/></g>`,
			square + `/>`,
		},
		"drop shadow":     {applyFilter(`color-interpolation-filters="sRGB"`, `<feDropShadow dx="6" dy="6"/>`), filterCases["merge in sRGB"]},
		"shadow function": {`<g style="filter:drop-shadow(6px 6px 2px rgb(0, 0, 0))">` + filterSubject + `</g>`, applyFilter(`width="2" height="2" color-interpolation-filters="sRGB"`, `<feDropShadow dx="6" dy="6"/>`)},
		"blur function":   {`<g style="filter:blur(1px)">` + filterSubject + `</g>`, applyFilter(`color-interpolation-filters="sRGB"`, `<feGaussianBlur stdDeviation="1"/>`)},
		"context paint":   {`<defs>` + squareTagPrefix + `id="a" fill="context-stroke"/></defs><use href="#a" stroke="#4c4" stroke-width="0"/>`, square + `/>`},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.AssertMatchWithin(t, renderSVG(t, wrapSVG(pair[0])), renderSVG(t, wrapSVG(pair[1])), 8, 0.001)
		})
	}
}

// The expected colours follow from the specification's matrices, which apply in sRGB. rsvg-convert applies them in linear RGB.
func TestFilterFunctionsComputeColors(t *testing.T) {
	for function, expected := range map[string]string{
		"grayscale()":                 "rgb(118,118,118)",
		"sepia(100%)":                 "rgb(165,147,114)",
		"saturate(2)":                 "rgb(255,82,0)",
		"hue-rotate(.5turn)":          "rgb(35,135,185)",
		"invert(1)":                   "rgb(55,155,205)",
		"contrast(50%)":               "rgb(164,114,89)",
		"brightness(.5) opacity(.25)": "rgba(100,50,25,.25)",
	} {
		t.Run(function, func(t *testing.T) {
			actual := renderSVG(t, wrapSVG(squareTagPrefix+`fill="rgb(200,100,50)" style="filter:`+function+`"/>`))
			rendertest.AssertMatchWithin(t, actual, renderSVG(t, wrapSVG(squareTagPrefix+`fill="`+expected+`"/>`)), 2, 0.001)
		})
	}
}

func TestBlendModeDoesNotReachBehindTheSVG(t *testing.T) {
	page := newImagePage(t, wrapSVG(squareTagPrefix+`fill="red" style="mix-blend-mode:multiply"/>`))
	node := scene.NewTransformGroup(scene.Identity, scene.NewFilledShape(testBox.Path(), scene.Black), page.Nodes[0])
	if actual := sampleCenterColor(t, node); actual != red {
		t.Errorf("actual %v, expected red", actual)
	}
}

func TestFilteredTextIsSearchableOnceAtPrintResolution(t *testing.T) {
	for _, function := range []string{"blur(1px)", "drop-shadow(2px 2px 1px red)"} {
		page := newImagePage(t, wrapSVG(`<g style="filter:`+function+`"><rect width="100" height="100" fill="gold"/><text y="50" font-size="30">Ahoy</text></g>`))
		file := writePDF(t, page, 1)
		if count := strings.Count(pdftest.ExtractPopplerText(t, file), "Ahoy"); count != 1 {
			t.Errorf("%s: the PDF has the text %d times", function, count)
		}
		row := strings.Fields(strings.Split(string(pdftest.RunProgram(t, "pdfimages", "-list", file)), "\n")[2])
		if width := row[3]; width != "118" && width != "119" { // 10 mm at 300 DPI
			t.Errorf("%s: the image is %s pixels wide", function, width)
		}
		printed, err := png.Decode(bytes.NewReader(pdftest.RunProgram(t, "pdftoppm", "-png", "-scale-to", "118", file)))
		if err != nil {
			t.Fatal(err)
		}
		rendertest.AssertMatchWithin(t, printed, rasterizeNode(t, page.Nodes[0], 118), 40, 0.03)
	}
}

func TestContentOverItsShadowStaysVector(t *testing.T) {
	page := newImagePage(t, wrapSVG(filterCases["merge in sRGB"]))
	shapeCount, imageCount := 0, 0
	scene.WalkLeaves(page.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) { shapeCount++ }, func(*scene.Text, scene.Matrix) {}, func(*scene.Image, scene.Matrix) { imageCount++ })
	if shapeCount != 2 || imageCount != 1 {
		t.Errorf("actual %d shapes and %d images, expected 2 and 1", shapeCount, imageCount)
	}
}

// chainMarkers nests count filtered paths, each as the marker of the next.
func chainMarkers(count int) string {
	const path = `<path d="M0 0h9v9" filter="drop-shadow(1 1)" marker-end="url(#m%d)"/>`
	body := `<marker id="m0"/>`
	for i := range count {
		body += fmt.Sprintf(`<marker id="m%d">`+path+`</marker>`, i+1, i)
	}
	return body + fmt.Sprintf(path, count)
}

func TestFilterLimits(t *testing.T) {
	const depth = limits.MaxSVGFilterDepth + 1
	for message, body := range map[string]string{
		"filter primitives": applyFilter(``, strings.Repeat(`<feOffset/>`, limits.MaxSVGFilterPrimitives+1)),
		"nested deeper":     strings.Repeat(`<g filter="blur(1)">`, depth) + filterSubject + strings.Repeat(`</g>`, depth),
		"nested":            chainMarkers(depth),
		"radius":            applyFilter(``, `<feMorphology radius="1e9"/>`),
		"matrix":            applyFilter(``, fmt.Sprintf(`<feConvolveMatrix order="%d 1" kernelMatrix="%s"/>`, limits.MaxSVGFilterKernel+1, strings.Repeat("1 ", limits.MaxSVGFilterKernel+1))),
		"region":            `<pattern id="p" width="1" height="1">` + applyFilter(`width="900" height="900"`, `<feFlood/>`) + `</pattern>` + squareTagPrefix + `fill="url(#p)"/>`,
		"together":          applyFilter(`width="1e6" height="1e6"`, `<feTurbulence/><feTile x="0" y="0" width="9" height="9"/>`),
		"back to itself":    `<g id="a">` + applyFilter(``, `<feImage href="#a"/>`) + `</g>`,
	} {
		assertSingleDiagnostic(t, wrapSVG(body), message, diag.Error)
	}
}

func TestLargeFilterMatchesSmallOne(t *testing.T) {
	const side, factor = 100, 24 // large enough to be computed in bands
	node := newImagePage(t, wrapSVG(filterCases["blur"])).Nodes[0]
	large, sampled := rasterizeNode(t, node, side*factor), image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		sampled.Set(i%side, i/side, large.At(i%side*factor+factor/2, i/side*factor+factor/2))
	}
	rendertest.AssertMatchWithin(t, sampled, rasterizeNode(t, node, side), 16, 0.005)
}

func FuzzFilter(f *testing.F) {
	for _, body := range filterCases {
		f.Add(wrapSVG(body))
	}
	f.Fuzz(assertDrawsOrFails)
}
