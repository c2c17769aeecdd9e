package vendors

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/internal/diag"
	"punchboard/internal/output"
)

// autofillProduct is the one size that mpc-autofill can order.
const autofillProduct = "game"

var stocks = map[string]string{
	"S27": "(S27) Smooth", "S30": "(S30) Standard Smooth", "S33": "(S33) Superior Smooth", "M31": "(M31) Linen", "P10": "(P10) Plastic",
}

// An autofillOrder is the file that the program mpc-autofill reads.
type autofillOrder struct {
	XMLName  xml.Name       `xml:"order"`
	Quantity int            `xml:"details>quantity"`
	Stock    string         `xml:"details>stock"`
	Foil     bool           `xml:"details>foil"`
	Fronts   []autofillCard `xml:"fronts>card"`
	Backs    []autofillCard `xml:"backs>card"`
	Cardback string         `xml:"cardback"`
}

type autofillCard struct {
	ID         string `xml:"id"`
	SourceType string `xml:"sourceType"`
	Slots      string `xml:"slots"`
	Name       string `xml:"name"`
}

// WriteMakePlayingCards writes each deck's images in deck order, and an XML order file for autofillProduct.
func WriteMakePlayingCards(ctx context.Context, o *order.Order, stock string, out *exportio.Output) error {
	o.Steps = []string{
		"At makeplayingcards.com, start a deck of blank custom cards for each line under \"What to order\", of that size and with at least that many cards.",
		"Choose different images for the fronts. Upload the deck's fronts directory, and place each image on the cards that are listed below.",
		"If the deck has one back, choose the same image for all backs. Otherwise place the backs as listed.",
		"Check in the vendor's preview that each image fills its card, and order one copy before you order many.",
	}
	var images imageList
	for _, lineItem := range o.LineItems {
		addPixelSizeNote(lineItem)
		addDeckSizeNote(lineItem, o, out.Diagnostics)
		deck := images.addDeck(lineItem)
		if lineItem.Product.Name != autofillProduct {
			continue
		}
		deck.Stock = stocks[cmp.Or(stock, "S30")]
		text, err := xml.MarshalIndent(deck, "", "  ")
		if err == nil {
			err = out.WriteBytes(lineItem.Name+".xml", slices.Concat([]byte(xml.Header), text, []byte("\n")))
		}
		if err != nil {
			return err
		}
		lineItem.AddNote("The program mpc-autofill can do the upload: run it with --directory and the full path of this directory, and choose %s.xml.", lineItem.Name)
	}
	return out.WriteImages(ctx, images)
}

func addDeckSizeNote(lineItem *order.LineItem, o *order.Order, diagnostics *diag.List) {
	cards, product := lineItem.PieceCount(), lineItem.Product
	if product.MaxCount > 0 && cards > product.MaxCount {
		deckCount := (cards + product.MaxCount - 1) / product.MaxCount
		lineItem.AddNote("A deck of this size holds up to %d cards, so order these %d as %d decks.", product.MaxCount, cards, deckCount)
		diagnostics.AddDiagnostics(diag.Warnf(diag.CodeProductMismatch, lineItem.Location, "%s has %d cards, and a deck of this size at %s holds up to %d", lineItem.Title, cards, o.Vendor.Title, product.MaxCount).
			WithHint(fmt.Sprintf("all are exported: order them as %d decks", deckCount)))
	} else if i, _ := slices.BinarySearch(product.DeckSizes, cards); i < len(product.DeckSizes) {
		lineItem.AddNote("Choose the deck of up to %d cards.", product.DeckSizes[i])
		if spareCount := product.DeckSizes[i] - cards; spareCount > 0 {
			lineItem.AddNote("It has space for %d more.", spareCount)
		}
		if i > 0 {
			lineItem.AddNote("With %d fewer, the deck of %d would do.", cards-product.DeckSizes[i-1], product.DeckSizes[i-1])
		}
	} else {
		lineItem.AddNote("Choose the smallest deck on offer that holds %d.", cards)
	}
}

// addDeck prefixes each image name with its first slot number, so the files sort in deck order.
func (p *imageList) addDeck(lineItem *order.LineItem) autofillOrder {
	deck := autofillOrder{Quantity: lineItem.PieceCount()}
	var sides []*order.Side
	slots, itemIDs, slot := map[*order.Side][]int{}, map[*order.Side]string{}, 0
	for _, item := range lineItem.Items {
		for _, side := range item.Sides {
			if slots[side] == nil {
				sides, itemIDs[side] = append(sides, side), item.ID
			}
			for i := range item.Count {
				slots[side] = append(slots[side], slot+i)
			}
		}
		slot += item.Count
	}
	commonBack, _ := lineItem.CommonBack()
	if commonBack != nil {
		deck.Cardback = UploadDirectory + lineItem.Name + "/back.png"
		p.addSide(lineItem, commonBack, deck.Cardback, "the back of every card that has no other")
	}
	for _, side := range sides {
		if side == commonBack {
			continue
		}
		directory, list := "fronts", &deck.Fronts
		if side.Name == order.Back {
			directory, list = "backs", &deck.Backs
		}
		stem := output.SanitizeFileName(itemIDs[side])
		if side.Name != order.Front && side.Name != order.Back { // a side of a game-defined die or booklet
			stem += "-" + side.Name
		}
		name := fmt.Sprintf("%s%s/%s/%0*d-%s.png", UploadDirectory, lineItem.Name, directory, len(strconv.Itoa(slot)), slots[side][0]+1, stem)
		p.addSide(lineItem, side, name, side.Name+" of "+formatSlotRanges(slots[side]))
		numbers := make([]string, len(slots[side]))
		for i, slot := range slots[side] {
			numbers[i] = strconv.Itoa(slot)
		}
		*list = append(*list, autofillCard{name, "Local File", strings.Join(numbers, ","), path.Base(name)})
	}
	return deck
}

// formatSlotRanges formats 0-based slots as 1-based ranges: "cards 1 to 3, 7".
func formatSlotRanges(slots []int) string {
	if len(slots) == 1 {
		return fmt.Sprint("card ", slots[0]+1)
	}
	var runs []string
	for start, i := 0, 0; i < len(slots); i++ {
		if i+1 < len(slots) && slots[i+1] == slots[i]+1 {
			continue
		}
		run := strconv.Itoa(slots[start] + 1)
		if i > start {
			run += " to " + strconv.Itoa(slots[i]+1)
		}
		runs, start = append(runs, run), i+1
	}
	return "cards " + strings.Join(runs, ", ")
}
