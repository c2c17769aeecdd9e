// Package vendors writes an order's files in the format of each print-on-demand vendor or print shop.
package vendors

import (
	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/internal/scene"
)

// UploadDirectory contains the files to send to the vendor.
const UploadDirectory = "upload/"

// An imageList collects PNG files, and adds each to its line item's Files.
type imageList []exportio.Image

func (p *imageList) addSide(lineItem *order.LineItem, side *order.Side, name, description string) {
	lineItem.Files = append(lineItem.Files, order.File{Name: name, Description: description})
	*p = append(*p, NewSideImage(lineItem, side, name))
}

// NewSideImage returns the PNG file of one side, at its product's size.
func NewSideImage(lineItem *order.LineItem, side *order.Side, name string) exportio.Image {
	width, height := lineItem.Product.PixelSize()
	return exportio.Image{
		Name: name, Width: width, Height: height, DPI: catalog.DPI, Background: scene.White,
		Location: lineItem.Location, Page: func() scene.Page { return side.Page },
	}
}

func addPixelSizeNote(lineItem *order.LineItem) {
	width, height := lineItem.Product.PixelSize()
	lineItem.AddNote("Each image is %d × %d pixels.", width, height)
}
