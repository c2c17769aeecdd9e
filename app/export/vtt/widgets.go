package vtt

// The table is a fixed rectangle of CSS pixels.
const (
	tableWidth, tableHeight = 1600, 1000
	formatVersion           = 22
)

// A widget is one object on the table. Its Type selects which of the other fields apply; an empty Type is a plain image.
type widget struct {
	ID      string  `json:"id"`
	Type    string  `json:"type,omitempty"`
	Parent  string  `json:"parent,omitempty"`
	X       float64 `json:"x,omitempty"`
	Y       float64 `json:"y,omitempty"`
	Z       int     `json:"z,omitempty"`
	Width   float64 `json:"width,omitempty"`
	Height  float64 `json:"height,omitempty"`
	Layer   int     `json:"layer,omitempty"`
	Movable *bool   `json:"movable,omitempty"`
	Enlarge float64 `json:"enlarge,omitempty"` // the scale of the copy that shows on hover
	Text    string  `json:"text,omitempty"`
	CSS     string  `json:"css,omitempty"`

	Faces      []face  `json:"faces,omitempty"`
	ImageScale float64 `json:"imageScale,omitempty"`

	CardDefaults  *cardDefaults       `json:"cardDefaults,omitempty"`
	CardTypes     map[string]cardType `json:"cardTypes,omitempty"`
	FaceTemplates []faceTemplate      `json:"faceTemplates,omitempty"` // the back first
	Deck          string              `json:"deck,omitempty"`
	CardType      string              `json:"cardType,omitempty"`

	OnEnter          *cardState `json:"onEnter,omitempty"`
	OnLeave          *cardState `json:"onLeave,omitempty"`
	StackOffsetX     float64    `json:"stackOffsetX,omitempty"`
	ChildrenPerOwner bool       `json:"childrenPerOwner,omitempty"` // each player sees only their own children

	Index        int         `json:"index,omitempty"` // of a seat, from 1
	ClickRoutine []operation `json:"clickRoutine,omitempty"`
}

type face struct {
	Value string `json:"value,omitempty"`
	Pips  int    `json:"pips,omitempty"`
	Image *asset `json:"image,omitempty"`
}

type cardDefaults struct {
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Enlarge float64 `json:"enlarge"`
}

type cardType struct {
	Front *asset `json:"front"`
	Back  *asset `json:"back"`
}

type cardState struct {
	ActiveFace int `json:"activeFace"`
}

type faceTemplate struct {
	Objects []faceObject `json:"objects"`
}

type faceObject struct {
	Type              string            `json:"type"`
	Width             float64           `json:"width"`
	Height            float64           `json:"height"`
	Color             string            `json:"color"`
	DynamicProperties map[string]string `json:"dynamicProperties"`
}

// An operation is one step of a button's routine. It refers to widgets by ids that hold no user's text, which routines would expand.
type operation struct {
	Func       string   `json:"func"`
	Holder     string   `json:"holder,omitempty"`
	Collection []string `json:"collection,omitempty"`
	From       string   `json:"from,omitempty"`
	To         []string `json:"to,omitempty"`
	Count      int      `json:"count,omitempty"`
}

type metadata struct {
	Version int      `json:"version"`
	Info    gameInfo `json:"info"`
}

type gameInfo struct {
	Name        string `json:"name"`
	Players     string `json:"players"`
	Mode        string `json:"mode"`
	Image       *asset `json:"image"`
	BGG         string `json:"bgg"`
	RuleText    string `json:"ruleText,omitempty"` // HTML
	Attribution string `json:"attribution"`        // HTML
	HelpText    string `json:"helpText"`           // HTML
}
