package tts

import (
	"fmt"
	"math"

	"punchboard/internal/cache"
)

// These types have the names and the keys of Tabletop Simulator's save format.

type saveState struct {
	SaveName, GameMode, Date, Table, Sky, Note, Rules string
	LuaScript, LuaScriptState, VersionNumber          string
	XMLUI                                             string `json:"XmlUI"`
	Gravity, PlayArea                                 float64
	TabStates                                         struct{}
	ObjectStates                                      []*object
}

type object struct {
	GUID, Name, Nickname, Description              string
	Transform                                      transform
	ColorDiffuse                                   tint
	Locked, Grid, Snap, Autoraise, Sticky, Tooltip bool
	Hands, HideWhenFaceDown, SidewaysCard          bool

	CardID           int                 `json:",omitempty"`
	DeckIDs          []int               `json:",omitempty"`
	CustomDeck       map[int]*customDeck `json:",omitempty"`
	CustomImage      *customImage        `json:",omitempty"`
	CustomPDF        *customPDF          `json:",omitempty"`
	RotationValues   []rotationValue     `json:",omitempty"`
	LuaScript        string              `json:",omitempty"`
	States           map[int]*object     `json:",omitempty"`
	ContainedObjects []*object           `json:",omitempty"`

	width, depth float64 // footprint on the table, in inches
}

type transform struct {
	PosX   float64 `json:"posX"`
	PosY   float64 `json:"posY"`
	PosZ   float64 `json:"posZ"`
	RotX   float64 `json:"rotX"`
	RotY   float64 `json:"rotY"`
	RotZ   float64 `json:"rotZ"`
	ScaleX float64 `json:"scaleX"`
	ScaleY float64 `json:"scaleY"`
	ScaleZ float64 `json:"scaleZ"`
}

type tint struct {
	R float64 `json:"r"`
	G float64 `json:"g"`
	B float64 `json:"b"`
}

// A urlRef is set after rendering, since the file name contains a checksum.
type urlRef = *string

type customDeck struct {
	FaceURL, BackURL         urlRef
	NumWidth, NumHeight      int
	BackIsHidden, UniqueBack bool
	Type                     int
}

type customImage struct {
	ImageURL, ImageSecondaryURL urlRef
	ImageScalar, WidthScale     float64
	CustomTile                  *customTile  `json:",omitempty"`
	CustomToken                 *customToken `json:",omitempty"`
	CustomDice                  *customDice  `json:",omitempty"`
}

type customTile struct {
	Type               int
	Thickness          float64
	Stackable, Stretch bool
}

type customToken struct {
	Thickness, MergeDistancePixels float64
	Stackable                      bool
}

type customDice struct{ Type int }

type customPDF struct {
	PDFUrl, PDFPassword    string
	PDFPage, PDFPageOffset int
}

type rotationValue struct {
	Value    string
	Rotation rotation
}

type rotation struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// uprightRotation is the Y rotation, in degrees, at which an image is upright for the first seat.
const uprightRotation = 180

func newObject(kind, name string, scale, width, depth float64) *object {
	scale = roundCoordinate(scale)
	return &object{
		Name: kind, Nickname: escapeMarkup(name), Transform: transform{RotY: uprightRotation, ScaleX: scale, ScaleY: 1, ScaleZ: scale},
		ColorDiffuse: tint{1, 1, 1}, Grid: true, Snap: true, Autoraise: true, Sticky: true, Tooltip: true, width: width, depth: depth,
	}
}

func roundCoordinate(v float64) float64 { return math.Round(v*1e4)/1e4 + 0 }

func (o *object) makeCopies(count int) []*object {
	all := make([]*object, count)
	for i := range all {
		all[i] = new(*o)
		if back := o.States[2]; back != nil {
			all[i].States = map[int]*object{2: new(*back)}
		}
		all[i].ContainedObjects = nil
		for _, inner := range o.ContainedObjects {
			all[i].ContainedObjects = append(all[i].ContainedObjects, inner.makeCopies(1)...)
		}
	}
	return all
}

// assignGUIDs recursively assigns each object a GUID derived from count.
func assignGUIDs(objects []*object, count *uint32) {
	for _, o := range objects {
		*count++
		o.GUID = fmt.Sprintf("%06x", *count*0x9e3779&0xffffff) // an odd multiplier is a bijection modulo 2^24
		if back := o.States[2]; back != nil {
			assignGUIDs([]*object{back}, count)
		}
		assignGUIDs(o.ContainedObjects, count)
	}
}

var markupTag = cache.CompileRegexpLazily(`(?i)\[(/?(?:[bisuc-]|su[bp]|url[^\]]*)|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\]`)

// escapeMarkup inserts a zero-width space into tooltip tags such as [b] or [ff0000].
func escapeMarkup(name string) string { return markupTag().ReplaceAllString(name, "[\u200b${1}]") }
