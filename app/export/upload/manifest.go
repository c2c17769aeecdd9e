package upload

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/app/export/vendors"
	"punchboard/internal/output"
	"punchboard/internal/parallel"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/internal/variant"
)

// A manifest is the state that the account must have after an upload.
type manifest struct {
	gameName   string
	components []*component
	images     []*sideImage
	omissions  []string
	notes      []string
}

// An object is a component or one of its members.
type object struct {
	key    string // in the journal
	fields fields
	images map[string]*sideImage // by side
}

// A component is one entry of the game at the vendor: a deck, a set, a book, or one design of a box, a board or a die.
type component struct {
	object
	objectType string
	product    *catalog.Product
	amount     string
	members    []object
}

// A sideImage is the image of one order.Side.
type sideImage struct {
	exportio.Image
	key string // in the journal
}

// computeDigest changes if any field or image of o does.
func (o object) computeDigest() string {
	imageKeys := fields{}
	for side, image := range o.images {
		imageKeys[side] = image.key
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q%q", o.fields, imageKeys))
	return fmt.Sprintf("%x", digest[:8])
}

// formatName returns text as the service is expected to store it: on one line, trimmed and short.
func formatName(text string) string {
	const maxLength = 60
	name := []rune(strings.Join(strings.Fields(text), " "))
	if len(name) > maxLength {
		return string(name[:maxLength-len("...")]) + "..."
	}
	return string(name)
}

type manifestBuilder struct {
	manifest
	digestsBySide  map[*order.Side][32]byte
	imagesByDigest map[[32]byte]*sideImage
	usedNames      map[string]bool
}

// buildManifest identifies each image by the hash of its scene, so that an unchanged face is not even rendered.
func buildManifest(ctx context.Context, vendorOrder *order.Order, selection string) (*manifest, error) {
	digestsBySide, err := hashSides(ctx, vendorOrder)
	if err != nil {
		return nil, err
	}
	builder := manifestBuilder{digestsBySide: digestsBySide, imagesByDigest: map[[32]byte]*sideImage{}, usedNames: map[string]bool{}}
	builder.gameName = cmp.Or(formatName(vendorOrder.Game.Name), "Untitled")
	if selection != "" {
		builder.gameName += " (" + formatName(variant.FormatLabel(selection)) + ")"
	}
	for _, lineItem := range vendorOrder.LineItems {
		builder.addLineItem(lineItem)
	}
	for _, omission := range vendorOrder.Omissions {
		builder.omissions = append(builder.omissions, omission.Subject+": "+omission.Reason)
	}
	return &builder.manifest, nil
}

// hashSides returns a digest of each side's scene and size.
func hashSides(ctx context.Context, vendorOrder *order.Order) (map[*order.Side][32]byte, error) {
	digestsBySide := map[*order.Side][32]byte{}
	for _, lineItem := range vendorOrder.LineItems {
		for _, item := range lineItem.Items {
			for _, side := range item.Sides {
				digestsBySide[side] = [32]byte{}
			}
		}
	}
	sides := slices.Collect(maps.Keys(digestsBySide))
	digests := make([][32]byte, len(sides))
	err := parallel.RunJobs(ctx, len(sides), func() func(int) error {
		return func(i int) error {
			digests[i] = sha256.Sum256(fmt.Appendf(nil, "%x %v", scene.HashNodes(sides[i].Page.Nodes...), sides[i].Page.Size))
			return nil
		}
	})
	for i, side := range sides {
		digestsBySide[side] = digests[i]
	}
	return digestsBySide, err
}

func (b *manifestBuilder) addLineItem(lineItem *order.LineItem) {
	product := lineItem.Product
	objectType := strings.TrimPrefix(product.APIPath, "/")
	productFamily, isSupported := familiesByType[objectType]
	sides := productFamily.sides
	if product.Kind == catalog.Image {
		sides = product.ImageNames
	}
	if !isSupported || product.Kind == catalog.Kind(scene.Box) && len(sides) > 1 {
		b.omissions = append(b.omissions, fmt.Sprintf("%s: how to upload %s is not known, so add it by hand from `punchboard export %s`", lineItem.Title, product.Name, Target))
		return
	}
	if product.Note != "" {
		b.notes = append(b.notes, lineItem.Title+": "+product.Note)
	}
	quantities := lineItem.ListQuantities()
	newObject := func(key string, item order.Item) object {
		result := object{key, fields{"quantity": strconv.Itoa(item.Count)}, map[string]*sideImage{}}
		for i, side := range item.Sides[:min(len(item.Sides), len(sides))] {
			result.images[sides[i]] = b.addImage(lineItem, side, output.SanitizeFileName(item.ID)+"-"+sides[i])
		}
		return result
	}
	key := "component/" + lineItem.Name + "/" + product.Name
	if productFamily.memberType == "" {
		for i, item := range lineItem.Items {
			b.addComponent(newObject(key+"/"+output.SanitizeFileName(item.ID), item), objectType, product, quantities[i])
		}
		return
	}
	// The container's quantity counts whole decks or sets.
	container := b.addComponent(object{key, fields{"quantity": "1"}, map[string]*sideImage{}}, objectType, product, quantities[0])
	if product.Kind == catalog.Booklet {
		pages := lineItem.Items[0].Sides
		container.amount += " of " + units.FormatCount(len(pages), "page")
		for i, side := range pages {
			name := fmt.Sprintf("page-%02d", i+1)
			container.members = append(container.members, object{
				key + "/" + name, fields{"name": name, "sequence_number": strconv.Itoa(i + 1)}, map[string]*sideImage{sides[0]: b.addImage(lineItem, side, name)},
			})
		}
		return
	}
	for _, item := range lineItem.Items {
		name := output.SanitizeFileName(item.ID)
		member := newObject(key+"/"+name, item)
		member.fields["name"] = name
		container.members = append(container.members, member)
	}
	if productFamily.sharedBack != "" {
		container.shareBack(productFamily)
	}
}

// shareBack moves the members' most frequent back to the container.
func (c *component) shareBack(memberFamily family) {
	useCounts := map[*sideImage]int{}
	for _, member := range c.members {
		if back := member.images["back"]; back != nil {
			if useCounts[back]++; useCounts[back] > useCounts[c.images["back"]] {
				c.images["back"] = back
			}
		}
	}
	for _, member := range c.members {
		if member.fields["back_from"] = memberFamily.ownBack; member.images["back"] == c.images["back"] {
			member.fields["back_from"] = memberFamily.sharedBack
			delete(member.images, "back")
		}
	}
}

func (b *manifestBuilder) addComponent(container object, objectType string, product *catalog.Product, quantity order.Quantity) *component {
	name := formatName(quantity.Title)
	for number := 2; b.usedNames[name]; number++ {
		name = fmt.Sprintf("%s %d", formatName(quantity.Title), number)
	}
	b.usedNames[name], container.fields["name"] = true, name
	b.components = append(b.components, &component{object: container, objectType: objectType, product: product, amount: quantity.Amount})
	return b.components[len(b.components)-1]
}

// addImage returns the same pointer for equal images.
func (b *manifestBuilder) addImage(lineItem *order.LineItem, side *order.Side, name string) *sideImage {
	digest := b.digestsBySide[side]
	if b.imagesByDigest[digest] == nil {
		name = fmt.Sprintf("%s-%s-%x.png", lineItem.Name, name, digest[:6]) // unique, since the effect of a repeated name is unknown
		b.imagesByDigest[digest] = &sideImage{vendors.NewSideImage(lineItem, side, name), fmt.Sprintf("file/%x", digest[:16])}
		b.images = append(b.images, b.imagesByDigest[digest])
	}
	return b.imagesByDigest[digest]
}
