package server

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/history/fingerprint"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// faceInputs are all inputs of a face's image. Different inputs may render identically, so image keys derive from the rendered
// digest, which is recomputed only when the inputs change.
type faceInputs struct {
	face, cut fingerprint.Digest
	back      bool
	settings  string // includes the digest of the fallback fonts
	safe      float64
	radius    float64
}

func (s *buildView) buildPiecesView() (v view) {
	settings := fmt.Sprintln(s.Settings.InkSaver, s.Settings.FaceBleed(), s.Settings.Stamp, s.Game.Version, s.Engine.Fonts.Digest())
	digester, previousKeys := fingerprint.NewDigester(), s.faceKeys
	s.faceKeys = make(map[faceInputs]string, len(previousKeys))
	side := func(piece *scene.Piece, cut fingerprint.Digest, back bool) imageRef {
		face, label := piece.Front, "Front"
		if back {
			face, label = piece.Back, "Back"
		}
		inputs := faceInputs{face.ComputeCacheKey(), cut, back, settings, piece.Safe, piece.Radius}
		key := cmp.Or(s.faceKeys[inputs], previousKeys[inputs])
		if key == "" {
			key = s.computeImageKey(digester.DigestFace(piece, face), fmt.Sprint(back, piece.Safe, piece.Radius, s.Settings.FaceBleed()))
		}
		s.faceKeys[inputs] = s.registerImage(key, func(guides bool) *scene.Page { return s.drawFace(piece, back, guides) })
		return imageRef{key, label, float32(piece.Size.W), float32(piece.Size.H)}
	}

	items := make(map[diag.PieceRef]*components.Item, len(s.Pieces))
	for _, c := range s.Game.Components {
		for _, item := range c.Items {
			items[item.Ref()] = item
		}
	}
	v.Tiles = make([]tile, 0, len(s.Pieces))
	for i, piece := range s.StampPieces(s.Pieces) {
		item, cut := items[piece.Ref()], digester.DigestCut(piece)
		if len(v.Groups) == 0 || v.Groups[len(v.Groups)-1].Name != piece.Component {
			v.Groups = append(v.Groups, group{piece.Component, piece.Group, describeComponent(item.Collection, s.Pieces[i:])})
		}
		t := tile{caption: caption{Group: piece.Component, ID: piece.ID, Name: piece.Name, Fields: formatFields(item)}, Images: []imageRef{side(piece, cut, false)}}
		if piece.Back != nil {
			t.Images = append(t.Images, side(piece, cut, true))
		}
		if piece.Count > 1 {
			t.Badge = "×" + strconv.Itoa(piece.Count)
		}
		v.Tiles = append(v.Tiles, t)
	}
	if len(v.Tiles) == 0 && s.isValid {
		v.Notice = &notice{"No pieces yet", "Add a component to game.toml, and it shows here when you save.", "[components.cards]\nitems = [{ name = \"First card\" }]"}
	}
	return v
}

// describeComponent formats the piece count of c, and the size if it is uniform. pieces must start with those of c.
func describeComponent(c *components.Collection, pieces []*scene.Piece) string {
	text, size := units.FormatCount(c.PieceCount(), "piece"), pieces[0].Size
	if slices.ContainsFunc(pieces, func(piece *scene.Piece) bool { return piece.Component == c.Name && piece.Size != size }) {
		return text
	}
	if text += " · " + units.FormatSize(roundToTenths(size.W), roundToTenths(size.H)); len(pieces[0].Panels) > 0 {
		text += " flat"
	}
	return text
}

func roundToTenths(length float64) float64 { return math.Round(length*10) / 10 }

var separatorReplacer = strings.NewReplacer("\n", " ", "\t", " ")

func formatFields(item *components.Item) string {
	var lines strings.Builder
	for _, field := range item.Collection.Fields {
		if text := item.GetField(field.Name).Text(); text != "" {
			lines.WriteString(separatorReplacer.Replace(field.Name))
			lines.WriteByte('\t')
			lines.WriteString(separatorReplacer.Replace(text))
			lines.WriteByte('\n')
		}
	}
	return lines.String()
}
