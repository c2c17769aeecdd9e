// Package catalog lists each vendor's products. The catalogs are TOML data, in the same format as a game's product overrides.
package catalog

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

//go:embed *.toml
var catalogFiles embed.FS

// DPI is the resolution in which vendors count pixels.
const DPI = 300

// PixelSizeMM is the length of one pixel at DPI.
const PixelSizeMM = units.Inch / DPI

// A Vendor is a list of products.
type Vendor struct {
	Name, Title string
	Bleed, Safe float64 // defaults for products, in millimetres
	Products    []*Product
	// IsCustomSize is true for a print shop, which has no catalog and cuts any outline.
	IsCustomSize bool
}

// Kind is a product category: a scene.Kind or one of the constants below.
type Kind string

// Product kinds with no corresponding scene.Kind.
const (
	Mat     Kind = "mat"
	Sticker Kind = "sticker"
	Booklet Kind = "booklet"
	Custom  Kind = "custom" // a flat piece of custom size
	Image   Kind = "image"  // a product with an unknown template; its trim is the whole canvas
)

// A Product is a catalog entry. Lengths are in millimetres, in the orientation of the uploaded file.
type Product struct {
	Name                string // at The Game Crafter, also the API's identity parameter
	APIPath             string // the vendor's API path that creates it, such as "/deck"; empty if unknown
	Kind                Kind
	OutlineKind         scene.OutlineKind
	Canvas              scene.Size // size of the upload for one side, including bleed
	Trim                scene.Rect // cut bounds on the canvas; for a box, only the front panel's size is used
	Safe                float64
	IsOneSided          bool
	IsExplicitOnly      bool             // excluded from matching by size
	MaxCount            int              // maximum cards in a deck or box, or pages in a booklet; 0 if unknown
	DeckSizes           []int            // orderable card counts, ascending
	PerSheet            int              // pieces on one of the vendor's sheets; 0 if unknown
	IsPerSheetConfirmed bool             // set by the game, and not by the catalog
	FaceCount           int              // of a die or box
	Obstacles           []scene.Obstacle // on the front canvas
	Outline             *scene.Path      // the cut on the front canvas; nil if OutlineKind and Trim define it
	FlipsTopToBottom    bool             // it turns over about the horizontal axis
	Binding             string           // of a booklet that is not stapled
	ImageNames          []string         // the vendor's names for the sides of an Image product
	Depth               float64
	Panels              map[string]scene.Point // top left corner of each box panel; nil if unknown
	Note                string
	Source              Source
}

// A Source records the provenance of a product's dimensions. It is zero for game-defined products.
type Source struct{ From, Date, Confidence string }

// Unverified is the confidence value of dimensions with no published source.
const Unverified = "unverified"

// A catalogFile is a vendor's embedded TOML file.
type catalogFile struct {
	config.Origin
	Title    config.Text                `toml:"title"`
	Bleed    config.Length              `toml:"bleed"`
	Safe     config.Length              `toml:"safe"`
	Products config.Map[catalogProduct] `toml:"products"`
	Sources  config.Map[catalogSource]  `toml:"sources"`
}

type catalogProduct struct {
	config.Product
	Source  config.Text              `toml:"source"` // a key of catalogFile.Sources
	API     config.Text              `toml:"api"`
	Binding config.Text              `toml:"binding"`
	Images  config.List[config.Text] `toml:"images"`
}

type catalogSource struct {
	config.Origin
	From       config.Text `toml:"from"`
	Date       config.Text `toml:"date"`
	Confidence config.Text `toml:"confidence"`
}

// Load returns the built-in vendor name, with the game's product overrides applied.
func Load(name string, overrides config.Map[config.Product], diagnostics *diag.List) *Vendor {
	text, _ := catalogFiles.ReadFile(name + ".toml")
	list, diagnostic := config.Parse[catalogFile](&diag.Source{Name: name + ".toml", Text: string(text)})
	diagnostics.AddDiagnostics(diagnostic)
	v := &Vendor{Name: name, Title: list.Title.Text()}
	v.Bleed, _ = list.Bleed.Millimetres()
	v.Safe, _ = list.Safe.Millimetres()
	for _, name := range list.Products.Keys() {
		n := list.Products.Get(name)
		if p := v.parseProduct(name, n.Product, diagnostics); p != nil {
			source := list.Sources.Get(n.Source.Text())
			p.Source = Source{source.From.Text(), source.Date.Text(), source.Confidence.Text()}
			n.copyCatalogKeys(p)
			v.Products = append(v.Products, p)
		}
	}
	var added []*Product
	for _, name := range overrides.Keys() {
		n := overrides.Get(name)
		hasPerSheet := n.PerSheet.IsSet()
		if existing := v.FindProduct(name); existing != nil {
			name, n = existing.Name, applyOverride(list.Products.Get(existing.Name).Product, n)
			v.Products = slices.DeleteFunc(v.Products, func(p *Product) bool { return p == existing })
		}
		if p := v.parseProduct(name, n, diagnostics); p != nil {
			list.Products.Get(name).copyCatalogKeys(p)
			p.IsPerSheetConfirmed = hasPerSheet
			added = append(added, p)
		}
	}
	v.Products = append(added, v.Products...) // the first product wins a tie
	return v
}

// copyCatalogKeys sets the fields of p that a game cannot override.
func (n catalogProduct) copyCatalogKeys(p *Product) {
	p.APIPath, p.Binding = n.API.Text(), n.Binding.Text()
	for _, name := range n.Images.Items() {
		p.ImageNames = append(p.ImageNames, name.Text())
	}
	p.IsOneSided = p.IsOneSided || len(p.ImageNames) == 1
}

// applyOverride overlays overrides on builtIn. A new size drops the pixel keys, except for a box or an Image, where they
// cannot be derived from it.
func applyOverride(builtIn, overrides config.Product) config.Product {
	if overrides.Size.IsSet() && builtIn.Size.IsSet() && !builtIn.Depth.IsSet() {
		return config.Overlay(builtIn, overrides, "pixels", "at", "folds", "slots", "holes", "keep_outs", "outline", "per_sheet")
	}
	return config.Overlay(builtIn, overrides)
}

// FindProduct returns the product called name, or nil. It ignores letter case, spaces, hyphens and underscores.
func (v *Vendor) FindProduct(name string) *Product {
	for _, p := range v.Products {
		if normalizeName(p.Name) == normalizeName(name) {
			return p
		}
	}
	return nil
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

func normalizeName(name string) string { return separators.Replace(strings.ToLower(name)) }

// NewCustomProduct returns a product whose trim size is size.
func (v *Vendor) NewCustomProduct(size scene.Size) *Product {
	trim := scene.Rect{X: v.Bleed, Y: v.Bleed, W: size.W, H: size.H}
	return &Product{Name: units.FormatLength(size.W) + "x" + units.FormatLength(size.H), Kind: Custom, Canvas: trim.Inset(-v.Bleed).Size(), Trim: trim, Safe: v.Safe}
}

func (v *Vendor) ProductNames() []string {
	names := make([]string, len(v.Products))
	for i, p := range v.Products {
		names[i] = p.Name
	}
	return names
}

// Bleed is the distance in millimetres that art must extend past the cut to fill the canvas.
func (p *Product) Bleed() float64 {
	if p.Panels != nil {
		return p.Depth + units.Inch/4 // includes the flaps
	}
	face := p.ComputeFaceBounds()
	return max(0, face.X, face.Y, p.Canvas.W-face.Right(), p.Canvas.H-face.Bottom())
}

// String formats the name and the trim size.
func (p *Product) String() string {
	if p.OutlineKind == "" {
		return "made to measure (" + FormatDimensions(p.Trim.Size(), 0) + ")"
	}
	if p.Kind == Image {
		width, height := p.PixelSize()
		return fmt.Sprintf("%s (%d × %d pixels)", p.Name, width, height)
	}
	return p.Name + " (" + FormatDimensions(p.Trim.Size(), p.Depth) + ")"
}

// FormatDimensions formats size, including depth if it is positive.
func FormatDimensions(size scene.Size, depth float64) string {
	if depth > 0 {
		return units.FormatLength(size.W) + " × " + units.FormatSize(size.H, depth)
	}
	return units.FormatSize(size.W, size.H)
}
