package tts

import (
	"fmt"
	"math"

	"punchboard/app/export/sprite"
	"punchboard/internal/diag"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

const thickness = 0.1

// Estimated sizes in inches at scale 1, which the simulator does not document.
const (
	tileDepth     = 2.0
	tokenSide     = 3.6 // side of a square of equal area
	figurineWidth = 1.2
)

// sizeScript corrects the estimated scale once, by measuring the object after its textures load.
const sizeScript = `local width, sized = %.3f, false
function onSave() return sized and "sized" or "" end
function onLoad(state)
  sized = state == "sized"
  if sized then return end
  Wait.condition(function()
    local k, scale = width / self.getBoundsNormalized().size.x, self.getScale()
    self.setScale({scale.x * k, scale.y, scale.z * k})
    sized = true
  end, function() return self ~= nil and not self.spawning and not self.loading_custom and self.getBoundsNormalized().size.x > 0 end)
end`

func newImage(front, back urlRef) *customImage {
	return &customImage{ImageURL: front, ImageSecondaryURL: back, ImageScalar: 1}
}

// buildFlatObject returns a tile for a built-in shape, otherwise a token.
func (t *saveBuilder) buildFlatObject(piece *scene.Piece) *object {
	s, isSupported := findBuiltInShape(piece)
	if !isSupported {
		sides := sprite.ListSides(piece)
		token := t.buildToken(piece, piece.Name, sides[0])
		if len(sides) > 1 { // a token has one texture, so the back is a second state
			token.States = map[int]*object{2: t.buildToken(piece, piece.Name, sides[1])}
		}
		return token
	}
	cell := s.size
	if piece.OutlineKind != scene.Rectangle {
		cell.H = cell.W // a square texture prevents distortion of a hex or circle
	}
	front, back := s.buildSides(piece)
	o := newObject("Custom_Tile", piece.Name, toInches(cell.H)/tileDepth, toInches(piece.Size.W), toInches(piece.Size.H))
	o.Transform.RotY -= s.rotation
	o.CustomImage = newImage(t.addSideTexture(piece, piece.ID, front, cell, scene.White), t.addSideTexture(piece, piece.ID+"-back", back, cell, scene.White))
	o.CustomImage.CustomTile = &customTile{Type: s.tileType, Thickness: thickness, Stretch: true}
	o.LuaScript = fmt.Sprintf(sizeScript, toInches(s.size.W))
	return o
}

func (t *saveBuilder) buildToken(piece *scene.Piece, name string, side sprite.Side) *object {
	border := max(side.Size.W, side.Size.H) / 50 // transparent padding for the simulator's edge detection
	cell := side.Size.Rect().Inset(-border).Size()
	o := newObject("Custom_Token", name, toInches(math.Sqrt(cell.W*cell.H))/tokenSide, toInches(cell.W), toInches(cell.H))
	o.CustomImage = newImage(t.addSideTexture(piece, piece.ID+"-"+side.Name, side, cell, scene.Color{}), new(""))
	o.CustomImage.CustomToken = &customToken{Thickness: thickness, MergeDistancePixels: 5}
	o.LuaScript = fmt.Sprintf(sizeScript, toInches(side.Size.W))
	return o
}

func (t *saveBuilder) buildStandee(piece *scene.Piece) *object {
	sides := sprite.ListSides(piece)
	front, back := sides[0], sides[len(sides)-1]
	width := toInches(front.Size.W)
	o := newObject("Figurine_Custom", piece.Name, width/figurineWidth, width, width)
	o.Transform.ScaleY = o.Transform.ScaleX
	o.CustomImage = newImage(t.addSideTexture(piece, piece.ID, front, front.Size, scene.Color{}), t.addSideTexture(piece, piece.ID+"-back", back, back.Size, scene.Color{}))
	return o
}

// cubeFaces gives, for faces 1 to 6, the cell in the 3 × 3 texture and the die rotation that puts the face on top.
var cubeFaces = [6]struct {
	cell      int
	turn      float64
	relativeZ rotation
}{{6, 180, rotation{X: -90}}, {3, 0, rotation{}}, {7, 0, rotation{Z: -90}}, {4, 0, rotation{Z: 90}}, {5, 0, rotation{Z: -180}}, {8, 180, rotation{X: 90}}}

func (t *saveBuilder) buildDie(piece *scene.Piece) *object {
	sides := sprite.ListSides(piece)
	if len(sides) != len(cubeFaces) {
		t.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportSubstituted, piece.Location, "the die %q becomes a bag of its %d faces, as only six-sided dice are exported with their own art", piece.Component, len(sides)).
			WithHint("to roll it, shuffle the bag, draw one face and put it back").WithPiece(piece.Ref()))
		faces := make([]*object, len(sides))
		for i, side := range sides {
			faces[i] = t.buildToken(piece, piece.Name+" "+side.Name, side)
		}
		return newBag(piece.Name, faces)
	}
	o := newObject("Custom_Dice", piece.Name, 1, 1, 1)
	cells, faceValues := make([]sprite.Side, 9), t.faces[piece.Ref()]
	for i, face := range cubeFaces {
		cells[face.cell] = sprite.Side{Size: sides[i].Size, Face: sides[i].Face, Rotation: face.turn}
		o.RotationValues = append(o.RotationValues, rotationValue{escapeMarkup(faceValues[i%len(faceValues)]), face.relativeZ})
	}
	// A face covers 31% of the texture's width, and its bleed fills the gutters.
	side := sides[0].Size.W / (3 * 0.31)
	grid := sprite.Grid{Columns: 3, Rows: 3, Cell: scene.Size{W: side, H: side}, DPI: minTexturePixels / toInches(side)}
	o.CustomImage = newImage(t.addTexture(piece, piece.ID, grid, cells, sampleCornerColor(sides[0].Face)), new(""))
	o.CustomImage.CustomDice = &customDice{Type: 1}
	return o
}

// sampleCornerColor approximates the colour of a die's body.
func sampleCornerColor(face *scene.Face) scene.Color {
	pixel, err := raster.New().DrawPage(face.ToPage(scene.Size{W: 0.5, H: 0.5}, 0), 1, 1, scene.White)
	if err != nil {
		return scene.White // the error is reported when the texture is rendered
	}
	return scene.Color(pixel.RGBAAt(0, 0))
}

func newBag(name string, contents []*object) *object {
	o := newObject("Bag", name, 1, 3, 3)
	o.ColorDiffuse, o.ContainedObjects = tint{0.7, 0.5, 0.3}, contents
	return o
}
