package vendors

import (
	"context"
	"fmt"
	"slices"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// PressOptions configure PDF/X-1a output.
type PressOptions struct {
	pdf.Press
	ProfileName     string // the ICC profile's description
	HasCropMarks    bool
	IsFrontFirst    bool
	OmitsDuplicates bool // write each design once, regardless of its count
}

// DriveThruMaxInk is DriveThruCards' total ink limit, in per cent.
const DriveThruMaxInk = 240

// WriteDriveThruCards writes a PDF for each deck.
func (s PressOptions) WriteDriveThruCards(ctx context.Context, o *order.Order, out *exportio.Output) error {
	o.Steps = []string{
		"In your publisher account at drivethrucards.com, set up a printed card title for each line under \"What to order\", of that size and number of cards.",
		"Upload the deck's PDF as it is. It is PDF/X-1a:2003, with one side on each page: the back and then the front of every card.",
		"Order a printed proof, and check its colours. " + s.describeSeparation(),
	}
	if s.Profile == nil {
		o.Steps[2] += " The vendor's own instructions use US Web Coated (SWOP) v2: if you have that profile, export again with --profile FILE."
	}
	for _, lineItem := range o.LineItems {
		if err := s.writeLineItem(ctx, o, lineItem, out); err != nil {
			return err
		}
	}
	return nil
}

// WritePressFiles writes an art PDF and a die-line PDF for each line item.
func (s PressOptions) WritePressFiles(ctx context.Context, o *order.Order, out *exportio.Output) error {
	o.Steps = []string{
		"Ask the shop for its bleed, its colour profile and its ink limit. These files have " + units.FormatLength(s.Bleed) + " mm of bleed. " + s.describeSeparation() +
			" If the shop wants others, export again with --bleed, --profile and --ink-limit.",
		"Send the upload directory and this sheet. The files are PDF/X-1a:2003, with one side on each page, and with trim and bleed boxes.",
		"Tell the shop that each piece turns over like the page of a book. A file of die lines is not to be printed: its solid lines are cuts, and its dashed ones folds.",
		"Ask for a printed proof before the run.",
	}
	for _, lineItem := range o.LineItems {
		if err := s.writeLineItem(ctx, o, lineItem, out); err != nil {
			return err
		}
		if err := s.writeDieLines(ctx, o, lineItem, out); err != nil {
			return err
		}
	}
	return nil
}

func (s PressOptions) describeSeparation() string {
	limit := "the profile's own ink limit"
	if s.InkLimit > 0 {
		limit = fmt.Sprintf("at most %g%% ink", s.InkLimit)
	}
	return fmt.Sprintf("The colours were separated for %s, with %s.", s.ProfileName, limit)
}

func (s PressOptions) writeLineItem(ctx context.Context, o *order.Order, lineItem *order.LineItem, out *exportio.Output) error {
	name := UploadDirectory + lineItem.Name + ".pdf"
	var pages []*order.Side
	var pageEntries []order.File
	for _, item := range lineItem.Items {
		sides, first := slices.Clone(item.Sides), len(pages)+1
		if item.Back() != nil && !s.IsFrontFirst {
			slices.Reverse(sides)
		}
		if s.OmitsDuplicates {
			pages = append(pages, sides...)
			pageEntries = append(pageEntries, order.File{Name: fmt.Sprint("from page ", first), Description: item.ID + ", " + units.FormatCount(item.Count, "copy")})
		} else {
			pages = append(pages, slices.Repeat(sides, item.Count)...)
		}
	}
	lineItem.Files = append([]order.File{{Name: name, Description: s.describePageOrder(lineItem, len(pages))}}, pageEntries...)
	return s.writePDF(ctx, o, lineItem, name, len(pages), func(i int) scene.Page { return pages[i].Page }, out)
}

func (s PressOptions) describePageOrder(lineItem *order.LineItem, pages int) string {
	count, unitLabel := units.FormatCount(pages, "page"), "every copy"
	if s.OmitsDuplicates {
		unitLabel = "each design"
	}
	switch {
	case lineItem.Product.Kind == catalog.Booklet:
		return count
	case lineItem.Items[0].Back() == nil:
		return count + ": the front of " + unitLabel
	case s.IsFrontFirst:
		return count + ": the front and then the back of " + unitLabel
	}
	return count + ": the back and then the front of " + unitLabel
}

func (s PressOptions) writePDF(ctx context.Context, o *order.Order, lineItem *order.LineItem, name string, pages int, page func(int) scene.Page, out *exportio.Output) error {
	d := pdf.Document{
		Title: o.Game.Name + ": " + lineItem.Title, Author: o.Game.Config.Info.Designer.Text(),
		PageCount: pages, Page: page, Press: &s.Press,
	}
	if s.HasCropMarks {
		d.Page = func(i int) scene.Page { return addCropMarks(page(i)) }
	}
	if pages > limits.MaxPages {
		return diag.Errorf(diag.CodeLimitExceeded, lineItem.Location, "%s would take %d pages, which is past the limit of %d in one PDF", lineItem.Title, pages, limits.MaxPages)
	}
	return out.WritePDF(ctx, name, d)
}
