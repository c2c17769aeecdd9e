package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"text/tabwriter"

	"punchboard/internal/render/raster"
)

// PixelSize is the size of the image uploaded for one side.
func (p *Product) PixelSize() (width, height int) {
	return raster.ToPixels(p.Canvas.W, DPI), raster.ToPixels(p.Canvas.H, DPI)
}

// FormatTable formats the vendor's products, followed by their sources.
func (v *Vendor) FormatTable() []byte {
	var out bytes.Buffer
	var sources []Source
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Product\tKind\tShape\tSize\tPixels\tSource")
	for _, p := range v.Products {
		if !slices.Contains(sources, p.Source) {
			sources = append(sources, p.Source)
		}
		width, height := p.PixelSize()
		shape, size := string(p.OutlineKind), FormatDimensions(p.Trim.Size(), p.Depth)
		if p.Kind == Image {
			shape, size = "-", "template not known"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d × %d\t%d\n", p.Name, p.Kind, shape, size, width, height, slices.Index(sources, p.Source)+1)
	}
	_ = table.Flush() // writes to a bytes.Buffer never fail
	for i, source := range sources {
		fmt.Fprintf(&out, "\nSource %d (as of %s; confidence: %s)\n%s\n", i+1, source.Date, source.Confidence, source.From)
	}
	return out.Bytes()
}
