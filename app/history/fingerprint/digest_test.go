package fingerprint

import (
	"reflect"
	"testing"

	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

// Fields that change no pixel, and so must not cause a reprint.
var unprintedFields = map[string]bool{"Symbol.blends": true, "Symbol.digest": true, "Text.Source": true, "Glyph.Cluster": true, "Symbol.Box": true, "Font.Name": true}

// newSampleNodes returns a scene in which every field of every node type has an effect.
func newSampleNodes() []scene.Node {
	newGradient := func() scene.Paint {
		stops := []scene.Stop{{Color: scene.Black}, {Offset: 1, Color: scene.White}}
		return scene.Paint{Gradient: &scene.Gradient{To: scene.Point{X: 5}, Radius: 3, Stops: stops, Transform: scene.Identity}}
	}
	square := scene.Rect{W: 5, H: 5}.Path()
	text := rendertest.NewText("a", scene.Point{}, 4, scene.Black)
	text.Font = new(*text.Font)
	return []scene.Node{
		&scene.Shape{Path: square, Fill: newGradient(), Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.White), Width: 1, Dashes: []float64{1, 2}}},
		text,
		&scene.Image{Bitmap: rendertest.NewBitmap(4, 4, true), Rect: scene.Rect{W: 5, H: 5}},
		&scene.Group{Transform: scene.Identity, Clip: square, Mask: scene.NewFilledShape(square, scene.White), Children: []scene.Node{scene.NewFilledShape(square, scene.Black)}},
		&scene.Use{Symbol: scene.NewSymbol(&scene.Shape{Path: square, Fill: scene.Paint{IsCurrentColor: true}}), Transform: scene.Identity, Color: scene.Black},
	}
}

type widerGlyphs struct{ scene.Glyphs }

func (g widerGlyphs) Outline(id scene.GlyphID) *scene.Path {
	return g.Glyphs.Outline(id).Transform(scene.Scale(2, 1))
}

// A fieldMutator changes each value under a scene in turn, and records which changes alter the digest.
type fieldMutator struct {
	hasDigestChanged func() bool
	reachesDigest    map[string]bool // by "Type.Field"
}

// mutateValue reports whether the digest changes for every scalar of value, or for any element of a slice.
func (m fieldMutator) mutateValue(value reflect.Value) bool {
	mutated := reflect.New(value.Type()).Elem()
	switch current := value.Interface().(type) {
	case *scene.Path:
		mutated.Set(reflect.ValueOf(scene.Rect{W: 6, H: 5}.Path()))
	case scene.Bitmap:
		mutated.Set(reflect.ValueOf(rendertest.NewBitmap(4, 4, false)))
	case *scene.Font:
		mutated.Set(reflect.ValueOf(&scene.Font{Glyphs: widerGlyphs{current.Glyphs}}))
	default:
		switch {
		case value.CanFloat():
			mutated.SetFloat(value.Float() + 0.25)
		case value.CanInt():
			mutated.SetInt(value.Int() ^ 1)
		case value.CanUint():
			mutated.SetUint(value.Uint() ^ 1)
		case value.Kind() == reflect.Bool:
			mutated.SetBool(!value.Bool())
		case value.Kind() == reflect.String:
			mutated.SetString(value.String() + "x")
		default:
			return m.mutateElements(value)
		}
	}
	original := reflect.ValueOf(value.Interface())
	defer value.Set(original)
	value.Set(mutated)
	return m.hasDigestChanged()
}

func (m fieldMutator) mutateElements(value reflect.Value) (hasChanged bool) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return !value.IsNil() && m.mutateValue(value.Elem())
	case reflect.Slice, reflect.Array:
		for index := range value.Len() {
			hasChanged = m.mutateValue(value.Index(index)) || hasChanged
		}
	case reflect.Struct:
		hasChanged = true
		isNode := value.Addr().Type().Implements(reflect.TypeFor[scene.Node]())
		for index := range value.NumField() {
			name := value.Type().Name() + "." + value.Type().Field(index).Name
			fieldChanged := value.Field(index).CanSet() && m.mutateValue(value.Field(index))
			m.reachesDigest[name] = m.reachesDigest[name] || fieldChanged
			// A node or a paint has fields that apply only without others, such as a colour beside a gradient.
			hasChanged = hasChanged && (fieldChanged || unprintedFields[name] || isNode || value.Type() == reflect.TypeFor[scene.Paint]())
		}
	}
	return hasChanged
}

func TestEveryNodeFieldReachesTheFingerprint(t *testing.T) {
	face, piece := &scene.Face{Nodes: newSampleNodes()}, &scene.Piece{}
	original := NewDigester().DigestFace(piece, face)
	mutator := fieldMutator{func() bool { return NewDigester().DigestFace(piece, face) != original }, map[string]bool{}}
	mutator.mutateValue(reflect.ValueOf(face.Nodes))
	for name, reachesDigest := range mutator.reachesDigest {
		if reachesDigest == unprintedFields[name] {
			t.Errorf("%s: reaches the fingerprint = %v, expected %v (a new field needs a value in newSampleNodes)", name, reachesDigest, !reachesDigest)
		}
	}
	// Visit takes the nodes, and one function for each node type.
	if actual, expected := len(face.Nodes), reflect.TypeOf(scene.VisitNodes).NumIn()-1; actual != expected {
		t.Errorf("newSampleNodes has %d node types, expected %d", actual, expected)
	}
}
