package asset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/layout/asset"
)

var (
	red     = scene.Color{R: 255, A: 255}
	green   = scene.Color{G: 128, A: 255}
	blue    = scene.Color{B: 255, A: 255}
	testBox = scene.Rect{W: 10, H: 10}
)

func wrapSVG(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">` + body + `</svg>`
}

func newTestLibrary(files map[string]string) (*asset.Library, *diag.List) {
	fsys, diagnostics := fstest.MapFS{}, &diag.List{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	gameFS := gamefs.New(fsys, ".")
	return asset.NewLibrary(gameFS, fonts.NewLibrary(gameFS, diagnostics), diagnostics), diagnostics
}

func rasterizeNode(t testing.TB, node scene.Node, side int) *image.RGBA {
	t.Helper()
	pixels, err := raster.New().DrawPage(scene.Page{Size: testBox.Size(), Nodes: []scene.Node{node}}, side, side, scene.White)
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func sampleCenterColor(t *testing.T, node scene.Node) scene.Color {
	t.Helper()
	return scene.Color(rasterizeNode(t, node, 9).RGBAAt(4, 4))
}

func newSolidPNG(c scene.Color) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{color.NRGBA(c)}))
	return file.String()
}

func TestOnlyUncoloredIconsInheritColor(t *testing.T) {
	library, _ := newTestLibrary(map[string]string{
		"icons/plain.svg":   wrapSVG(`<circle cx="50" cy="50" r="40"/>`),
		"icons/press.svg":   wrapSVG(`<circle cx="50" cy="50" r="40" fill="#231f20"/>`),
		"icons/current.svg": wrapSVG(`<path d="M0 50h100" stroke="currentColor" stroke-width="50"/>`),
		"icons/Leaf.SVG":    wrapSVG(`<circle cx="50" cy="50" r="40" fill="green"/>`),
		"icons/leaf.png":    newSolidPNG(blue),
		"icons/hearts.png":  newSolidPNG(blue),
	})
	for name, expected := range map[string]scene.Color{"plain": red, "press": red, "current": red, "LEAF": green, "hearts": blue, "plain-circle": red} {
		icon, diagnostic := library.LoadIcon(name, nil)
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		if actual := sampleCenterColor(t, icon.NewNode(testBox, red)); actual != expected {
			t.Errorf("%s is %v, expected%v", name, actual, expected)
		}
		if actual := sampleCenterColor(t, icon.NewTintedNode(testBox, red)); actual != red {
			t.Errorf("%s, tinted, is %v", name, actual)
		}
	}
	if len(library.Authors()) == 0 {
		t.Error("the built-in icon has no credit")
	}
}

func TestBlackImageIsNotRecolored(t *testing.T) {
	library, _ := newTestLibrary(map[string]string{"art/ink.svg": wrapSVG(`<circle cx="50" cy="50" r="40"/>`)})
	img, _ := library.LoadImage(`Art\Ink.svg`, nil)
	if actual := sampleCenterColor(t, img.NewNode(testBox, red)); actual != scene.Black {
		t.Errorf("actual %v", actual)
	}
}

// An inline icon that paints outside its box would overlap adjacent text.
func TestIconsAreClippedToBounds(t *testing.T) {
	for name, file := range map[string]string{
		"art off the page":  wrapSVG(`<circle cx="50" cy="50" r="90"/>`),
		"stroke at the rim": wrapSVG(`<rect width="100" height="100" stroke="red" stroke-width="30"/>`),
		"moved viewBox":     `<svg viewBox="0 -960 960 960"><path d="M0 0v-960h960V0z"/></svg>`,
		"no size":           `<svg><rect x="500" y="700" width="30" height="10"/></svg>`,
	} {
		library, _ := newTestLibrary(map[string]string{"icons/a.svg": file})
		icon, diagnostic := library.LoadIcon("a", nil)
		if diagnostic != nil {
			t.Fatal(name, diagnostic)
		}
		bounds := scene.Rect{X: 3, Y: 4, W: 5, H: 5}
		if actual := icon.NewNode(bounds, red).Bounds(); !bounds.Inset(-0.001).ContainsRect(actual) || !actual.ContainsRect(bounds.Inset(0.001)) {
			t.Errorf("%s paints %v, expected%v", name, actual, bounds)
		}
	}
}

func TestEachFileIsLoadedOnce(t *testing.T) {
	library, _ := newTestLibrary(map[string]string{"art/a.png": newSolidPNG(red), "b.svg": wrapSVG(`<image href="art/A.png" width="100" height="100"/>`)})
	first, _ := library.LoadImage("art/a.png", nil)
	if second, _ := library.LoadImage(`./Art\a.PNG`, nil); first == nil || first != second {
		t.Error("two spellings of one path load two images")
	}
	drawing, _ := library.LoadImage("b.svg", nil)
	if actual := sampleCenterColor(t, drawing.NewNode(testBox, blue)); actual != red {
		t.Errorf("the linked image is %v", actual)
	}
}

func TestDigestFollowsLinkedFiles(t *testing.T) {
	computeDigest := func(c scene.Color) [32]byte {
		library, _ := newTestLibrary(map[string]string{"a.png": newSolidPNG(c), "b.svg": wrapSVG(`<image href="a.png"/>`)})
		img, _ := library.LoadImage("b.svg", nil)
		return img.Digest()
	}
	if first := computeDigest(red); first != computeDigest(red) || first == computeDigest(blue) {
		t.Error("the digest does not follow the linked image")
	}
}

func TestMissingImageDiagnostics(t *testing.T) {
	library, _ := newTestLibrary(map[string]string{"icons/rum.svg": wrapSVG(`<circle r="9"/>`)})
	location := diag.Position{File: "game.toml", Line: 7}
	if _, diagnostic := library.LoadIcon("rumm", location); diagnostic == nil || diagnostic.Position() != location || !strings.Contains(diagnostic.Hint, `"rum"`) {
		t.Errorf("actual %+v", diagnostic)
	}
	for name, expected := range map[string]string{"gone.png": "gone.png", "https://example.com/a.png": "never uses the network"} {
		if _, diagnostic := library.LoadImage(name, location); diagnostic == nil || diagnostic.Position() != location || !strings.Contains(diagnostic.Message, expected) {
			t.Errorf("%s: actual %+v", name, diagnostic)
		}
	}
}

func TestReferencesCannotEscapeGameDirectory(t *testing.T) {
	parentDir := t.TempDir()
	game, secret := filepath.Join(parentDir, "game"), filepath.Join(parentDir, "secret.svg")
	requireNoError := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	requireNoError(os.Mkdir(game, 0o755))
	requireNoError(os.WriteFile(secret, []byte(wrapSVG(`<rect id="a" width="100" height="100" fill="red"/>`)), 0o644))
	rendersSecret := func(root, file string) (bool, *diag.List) {
		requireNoError(os.WriteFile(filepath.Join(game, "a.svg"), []byte(file), 0o644))
		files, err := gamefs.Open(game, root)
		requireNoError(err)
		defer files.Close()
		diagnostics := &diag.List{}
		img, diagnostic := asset.NewLibrary(files, fonts.NewLibrary(nil, diagnostics), diagnostics).LoadImage("a.svg", nil)
		diagnostics.AddDiagnostics(diagnostic)
		return img != nil && sampleCenterColor(t, img.NewNode(testBox, blue)) == red, diagnostics
	}
	references := []string{"../secret.svg", `..\secret.svg`, "%2e%2e/secret.svg", "x/../../secret.svg", secret, "file://" + secret}
	if os.Symlink(secret, filepath.Join(game, "link.svg")) == nil {
		references = append(references, "link.svg")
	}
	for _, reference := range references {
		for _, file := range []string{
			wrapSVG(`<image href="` + reference + `" width="100" height="100"/>`),
			wrapSVG(`<use xlink:href="` + reference + `#a"/>`),
			wrapSVG(`<rect width="9" height="9" fill="url(` + reference + `#a)"/>`),
			wrapSVG(`<include xmlns="http://www.w3.org/2001/XInclude" href="` + reference + `"/>`),
			wrapSVG(`<image href='data:image/svg+xml,&lt;svg viewBox="0 0 100 100">&lt;use href="` + reference + `%23a"/>&lt;/svg>' width="100" height="100"/>`),
			`<!DOCTYPE svg [<!ENTITY a SYSTEM "` + reference + `">]>` + wrapSVG(`&a;`),
		} {
			if leaked, diagnostics := rendersSecret("", file); leaked || !diagnostics.HasErrors() {
				t.Errorf("%s: drawn %v, diagnostics %v", file, leaked, diagnostics.All())
			}
		}
	}
	if drawn, diagnostics := rendersSecret(parentDir, wrapSVG(`<use href="../secret.svg#a"/>`)); !drawn {
		t.Errorf("a wider root does not reach it: %v", diagnostics.All())
	}
}
