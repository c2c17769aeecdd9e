package uploadtest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"punchboard/app/export/catalog"
	"punchboard/components/config"
	"punchboard/internal/diag"
)

// UserID is the ID of the mock's account.
const UserID = "USER-1"

// An Object is a stored object. A file keeps only its digest and size.
type Object struct {
	Type   string
	Fields map[string]string
	Digest [32]byte
	size   image.Point
	index  int // in order of creation
}

func (o *Object) GetID() string { return o.Fields["id"] }

// A Product is an entry of the product list.
type Product struct {
	Type string
	Size image.Point
}

var loadCatalog = sync.OnceValue(func() *catalog.Vendor {
	return catalog.Load("thegamecrafter", config.Map[config.Product]{}, &diag.List{})
})

func listProducts() map[string]*Product {
	products := map[string]*Product{}
	for _, product := range loadCatalog().Products {
		products[product.Name] = &Product{strings.TrimPrefix(product.APIPath, "/"), image.Pt(product.PixelSize())}
	}
	return products
}

// An objectSchema lists a type's parent, the parent's list of it, and its other fields.
type objectSchema struct{ parentField, list, fields string }

const componentFields = "identity quantity "

var schemasByType = map[string]objectSchema{
	"designer":           {"user_id", "designers", ""},
	"folder":             {"parent_id", "folders", ""},
	"file":               {"folder_id", "files", ""},
	"game":               {"designer_id", "games", ""},
	"deck":               {"game_id", "decks", componentFields + "back_id"},
	"card":               {"deck_id", "cards", "quantity face_id back_id back_from"},
	"twosidedset":        {"game_id", "twosidedsets", componentFields + "back_id"},
	"twosided":           {"set_id", "members", "quantity face_id back_id back_from"},
	"twosidedsluggedset": {"game_id", "twosidedsluggedsets", componentFields + "back_id"},
	"twosidedslugged":    {"set_id", "members", "quantity face_id back_id back_from"},
	"onesidedsluggedset": {"game_id", "onesidedsluggedsets", componentFields},
	"onesidedslugged":    {"set_id", "members", "quantity face_id"},
	"onesided":           {"game_id", "onesideds", componentFields + "face_id"},
	"onesidedgloss":      {"game_id", "onesidedglosses", componentFields + "face_id"},
	"tuckbox":            {"game_id", "tuckboxes", componentFields + "outside_id"},
	"twosidedbox":        {"game_id", "twosidedboxes", componentFields + "top_id bottom_id"},
	"customcolord6":      {"game_id", "customcolord6s", componentFields + "diecolor side1_id side2_id side3_id side4_id side5_id side6_id"},
	"customcolord4":      {"game_id", "customcolord4s", componentFields + "diecolor side1_id side2_id side3_id side4_id"},
	"booklet":            {"game_id", "booklets", componentFields},
	"bookletpage":        {"booklet_id", "pages", "sequence_number image_id"},
	"coilbook":           {"game_id", "coilbooks", componentFields},
	"coilbookpage":       {"book_id", "pages", "sequence_number image_id"},
}

func (m *Mock) generateID() string {
	m.lastID++
	return fmt.Sprintf("%08X-0000-0000-0000-000000000000", m.lastID)
}

// AddObject stores an object, as the designer would on the site.
func (m *Mock) AddObject(objectType string, fields map[string]string) *Object {
	fields["id"] = cmp.Or(fields["id"], m.generateID())
	m.lastID++
	m.Objects[fields["id"]] = &Object{Type: objectType, Fields: fields, index: m.lastID}
	return m.Objects[fields["id"]]
}

// ListObjects returns the objects that match, in order of creation.
func (m *Mock) ListObjects(matches func(*Object) bool) []*Object {
	objects := slices.DeleteFunc(slices.Collect(maps.Values(m.Objects)), func(o *Object) bool { return !matches(o) })
	slices.SortFunc(objects, func(a, b *Object) int { return a.index - b.index })
	return objects
}

// ListByType returns the objects of a type.
func (m *Mock) ListByType(objectType string) []*Object {
	return m.ListObjects(func(o *Object) bool { return o.Type == objectType })
}

// ListChildren returns the components of a game, or the members of a component.
func (m *Mock) ListChildren(parent *Object) []*Object {
	return m.ListObjects(func(o *Object) bool { return o.Fields[schemasByType[o.Type].parentField] == parent.GetID() })
}

// DeleteObject also deletes the object's children.
func (m *Mock) DeleteObject(o *Object) {
	for _, child := range m.ListChildren(o) {
		m.DeleteObject(child)
	}
	delete(m.Objects, o.GetID())
}

// describeObject gives an anonymous caller only the ID and the name. Quantities are numbers, and other numbers are strings.
func describeObject(o *Object, c call) map[string]any {
	description := map[string]any{"object_type": o.Type}
	for name, value := range o.Fields {
		if name == "quantity" && c.isLoggedIn {
			description[name] = json.Number(value)
		} else if c.isLoggedIn || name == "id" || name == "name" {
			description[name] = value
		}
	}
	return description
}

func (m *Mock) handleCall(c call) (any, *apiError) {
	if strings.Join(c.path, "/") == "tgc/products" {
		var products []map[string]any
		for name, product := range m.Products {
			pixels := []any{product.Size.X, strconv.Itoa(product.Size.Y)}
			products = append(products, map[string]any{"identity": name, "relationship": strings.ToLower(name) + "s", "size": map[string]any{"pixels": pixels}})
		}
		return products, nil
	}
	var target *Object
	if len(c.path) > 1 {
		if target = m.Objects[c.path[1]]; target == nil || target.Type != c.path[0] {
			return nil, newErrorf(http.StatusNotFound, "Not found.")
		}
	}
	switch route := fmt.Sprint(c.method, " ", len(c.path)); {
	case route == "GET 2":
		return describeObject(target, c), nil
	case route == "GET 3":
		return m.handleList(c, target)
	case !c.isLoggedIn:
		return nil, newErrorf(450, "Insufficient privileges.")
	case route == "POST 1":
		return m.createObject(c.path[0], c)
	case route == "PUT 2":
		return m.setFields(target, c)
	case route == "DELETE 2":
		m.DeleteObject(target)
		return map[string]int{"success": 1}, nil
	case route == "POST 3" && c.path[2] == "bulk-cards":
		return m.createCards(c, target)
	}
	return nil, newErrorf(http.StatusNotFound, "No such path.")
}

// handleList gives an anonymous caller an empty list.
func (m *Mock) handleList(c call, parent *Object) (any, *apiError) {
	list := c.path[2]
	isKnown := slices.Contains([]string{"designers", "games", "decks", "cards", "members", "pages"}, list)
	if !isKnown && (m.HasOnlyKnownLists || !slices.ContainsFunc(slices.Collect(maps.Values(schemasByType)), func(s objectSchema) bool { return s.list == list })) {
		return nil, newErrorf(http.StatusNotFound, "No such path.")
	}
	objects := m.ListObjects(func(o *Object) bool {
		schema := schemasByType[o.Type]
		return c.isLoggedIn && schema.list == list && (parent.Type == "user" || o.Fields[schema.parentField] == parent.GetID())
	})
	pageSize, _ := strconv.Atoi(c.parameters["_items_per_page"])
	if pageSize < 1 || pageSize > 100 {
		pageSize = 25
	}
	pageNumber, _ := strconv.Atoi(c.parameters["_page_number"])
	start := min(max(pageNumber-1, 0)*pageSize, len(objects))
	items := []map[string]any{}
	for _, o := range objects[start:min(start+pageSize, len(objects))] {
		items = append(items, describeObject(o, c))
	}
	paging := map[string]any{"total_items": len(objects), "total_pages": strconv.Itoa((len(objects) + pageSize - 1) / pageSize), "next_page_number": pageNumber + 1}
	return map[string]any{"items": items, "paging": paging}, nil
}

func (m *Mock) createObject(objectType string, c call) (any, *apiError) {
	schema, isKnown := schemasByType[objectType]
	parentID := c.parameters[schema.parentField]
	switch product := m.Products[c.parameters["identity"]]; {
	case !isKnown:
		return nil, newErrorf(http.StatusNotFound, "No such path.")
	case parentID == "" || c.parameters["name"] == "":
		return nil, newErrorf(441, "name and %s are required.", schema.parentField)
	case m.Objects[parentID] == nil:
		return nil, newErrorf(440, "%s not found.", schema.parentField)
	case schema.parentField == "game_id" && (product == nil || product.Type != objectType):
		return nil, newErrorf(442, "identity is not among the options.")
	}
	created := &Object{Type: objectType, Fields: map[string]string{schema.parentField: parentID, "identity": c.parameters["identity"]}}
	if objectType == "file" {
		header, err := png.DecodeConfig(bytes.NewReader(c.file))
		if err != nil {
			return nil, newErrorf(444, "File type refused.")
		}
		created.size, created.Digest = image.Pt(header.Width, header.Height), sha256.Sum256(c.file)
	}
	if !m.IgnoresProposedIDs {
		created.Fields["id"] = c.parameters["_use_this_id"]
	}
	created.Fields["id"] = cmp.Or(created.Fields["id"], m.generateID())
	result, failure := m.setFields(created, c)
	if failure == nil {
		stored := m.AddObject(objectType, created.Fields)
		stored.size, stored.Digest = created.size, created.Digest
	}
	return result, failure
}

// createCards stops at the first failure, and ignores back_from, whose default is Deck.
func (m *Mock) createCards(c call, deck *Object) (any, *apiError) {
	var cards []map[string]string
	if json.Unmarshal([]byte(c.parameters["cards"]), &cards) != nil || len(cards) > 100 {
		return nil, newErrorf(442, "cards must be an array of at most 100.")
	}
	var created []any
	for _, card := range cards {
		card["deck_id"], card["back_from"], c.parameters = deck.GetID(), "Deck", card
		result, failure := m.createObject("card", c)
		if failure != nil {
			return nil, failure
		}
		created = append(created, result)
	}
	return map[string]any{"cards": created}, nil
}

// setFields ignores unknown parameters, and does not clear a proof flag when its image changes.
func (m *Mock) setFields(o *Object, c call) (any, *apiError) {
	schema, updated := schemasByType[o.Type], maps.Clone(o.Fields)
	known := strings.Fields("name " + schema.fields)
	var warnings []*apiError
	for name, value := range c.parameters {
		side, isFlag := strings.CutPrefix(name, "has_proofed_")
		switch {
		case isFlag && value != "0" && value != "1":
			return nil, newErrorf(442, "%s must be 0 or 1.", name)
		case name == m.IgnoredField || !slices.Contains(known, name) && (!isFlag || !slices.Contains(known, side+"_id")):
			continue
		case name == "back_from" && !slices.Contains(map[bool][]string{true: {"Deck", "Card"}, false: {"Set", "Component"}}[o.Type == "card"], value):
			return nil, newErrorf(442, "back_from is not among the options.")
		case strings.HasSuffix(name, "_id"):
			identity := cmp.Or(o.Fields["identity"], m.Objects[o.Fields[schema.parentField]].Fields["identity"])
			if m.Objects[value] == nil {
				return nil, newErrorf(440, "%s not found.", name)
			}
			if size := m.Products[identity].Size; m.Objects[value].size != size {
				if warnings = append(warnings, newErrorf(445, "The image must be %v.", size)); !m.WarnsAboutPixels {
					return nil, warnings[0]
				}
			}
		}
		updated[name] = value
	}
	o.Fields = updated
	description := describeObject(o, c)
	if warnings != nil {
		description["_warnings"] = warnings
	}
	return description, nil
}
