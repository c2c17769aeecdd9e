package vendors

import (
	"context"
	"fmt"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/internal/output"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// WriteTheGameCrafter writes an image directory for each line item, with file names for bulk upload.
func WriteTheGameCrafter(ctx context.Context, o *order.Order, out *exportio.Output) error {
	o.Steps = []string{
		"At thegamecrafter.com, make a game, and add a component to it for each line under \"What to order\". Leave the quantity of a deck or set at 1: each piece in it has its own.",
		"Where a component has a shared back below, upload that image as its back.",
		"Upload all the images in the component's directory at once. Their names, as in name[face,3].png, say which side each is and how many copies it has.",
		"Check the quantities and the backs against the lists below, and set by hand any that the names did not.",
		"Proof each component in the vendor's editor, and order one copy before you order many.",
	}
	var images imageList
	for _, lineItem := range o.LineItems {
		addPixelSizeNote(lineItem)
		shared, designCount := lineItem.CommonBack()
		if designCount > 1 && lineItem.IsSet() {
			images.addSide(lineItem, shared, UploadDirectory+lineItem.Name+".back.png", "the shared back")
		} else {
			shared = nil
		}
		for _, item := range lineItem.Items {
			stem := UploadDirectory + lineItem.Name + "/" + output.SanitizeFileName(item.ID)
			for i, side := range item.Sides {
				switch {
				case side == shared:
				case lineItem.Product.Kind == catalog.Image && i < len(lineItem.Product.ImageNames):
					name := lineItem.Product.ImageNames[i]
					images.addSide(lineItem, side, stem+"-"+name+".png", name+", "+units.FormatCount(item.Count, "copy"))
				case lineItem.Product.Kind == catalog.Booklet:
					images.addSide(lineItem, side, fmt.Sprintf("%s-%02d.png", stem, i+1), "page "+side.Name)
				case lineItem.Product.Kind == catalog.Kind(scene.Die):
					images.addSide(lineItem, side, fmt.Sprintf("%s-side%d.png", stem, i+1), fmt.Sprintf("side %d, %s", i+1, units.FormatCount(item.Count, "copy")))
				case side.Name == order.Back:
					images.addSide(lineItem, side, fmt.Sprintf("%s[back,%d].png", stem, item.Count), "its back")
				default:
					images.addSide(lineItem, side, fmt.Sprintf("%s[face,%d].png", stem, item.Count), units.FormatCount(item.Count, "copy"))
				}
			}
		}
	}
	return out.WriteImages(ctx, images)
}
