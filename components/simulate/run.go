package simulate

import (
	"punchboard/components"
	"punchboard/components/simulate/engine"
)

// A Run is the report for one player count. Rates are from 0 to 1, and intervals are 95% intervals.
type Run struct {
	Players int      `json:"players"`
	Games   int      `json:"games"`
	Bots    []string `json:"bots"`
	Seats   []Seat   `json:"seats"`
	// SeatsDiffer is false if the differences between the seats' win rates are within the noise.
	SeatsDiffer bool `json:"seats_differ"`
	// TableWinRate and TableInterval are set for a co-operative or solo game.
	TableWinRate   *float64          `json:"table_win_rate,omitempty"`
	TableInterval  *[2]float64       `json:"table_interval,omitempty"`
	TieRate        float64           `json:"tie_rate"`
	UnfinishedRate float64           `json:"unfinished_rate"`
	Turns          Turns             `json:"turns"`
	Metrics        map[string]Figure `json:"metrics"`
	Choices        []Choice          `json:"choices"`
	NeverPlayed    []ItemRef         `json:"never_played"`
	Pieces         []Usage           `json:"pieces"`
	Skills         []Skill           `json:"against_random"`
	Ablations      []Ablation        `json:"ablations,omitempty"`

	sum          *totals
	offeredItems map[*components.Item]bool
}

// A Seat is one position in the turn order. WinRate counts sole wins.
type Seat struct {
	WinRate   float64    `json:"win_rate"`
	Interval  [2]float64 `json:"interval"`
	MeanScore float64    `json:"mean_score"`
	MinScore  float64    `json:"min_score"`
	MaxScore  float64    `json:"max_score"`
}

// A Figure summarizes Count numbers.
type Figure struct {
	Mean  float64 `json:"mean"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Count int     `json:"count"`
}

// Turns is the length of the games.
type Turns struct {
	Figure
	Median    int   `json:"median"`
	Histogram []Bin `json:"histogram"`
}

// A Bin is the rate of games that took From to To turns, inclusive.
type Bin struct {
	From int     `json:"from"`
	To   int     `json:"to"`
	Rate float64 `json:"rate"`
}

// A Choice is all decisions with one prompt. Its options are in descending order of Rate.
type Choice struct {
	Prompt   string   `json:"prompt"`
	Asked    int      `json:"asked"`
	PassRate float64  `json:"pass_rate"`
	Options  []Option `json:"options"`
}

// An Option has the Rate at which it was taken when offered.
type Option struct {
	Label   string   `json:"label"`
	Item    *ItemRef `json:"item,omitempty"`
	Offered int      `json:"offered"`
	Taken   int      `json:"taken"`
	Rate    float64  `json:"rate"`
}

// An ItemRef names an item, or a whole component if ID is "".
type ItemRef struct {
	Component string `json:"component"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
}

func newItemRef(item *components.Item) ItemRef {
	return ItemRef{item.Collection.Name, item.ID, item.Name()}
}

// A Usage compares the pieces that games need with those printed.
type Usage struct {
	ItemRef
	Printed int `json:"printed"`
	MaxUsed int `json:"max_used"`
	// ShortRate is of the games that needed more than are printed, and EmptyRate of those that ended with none in the supply.
	ShortRate float64 `json:"short_rate"`
	EmptyRate float64 `json:"empty_rate"`
}

// A Difference is a figure under two conditions.
type Difference struct {
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	IsNoise bool    `json:"is_noise"`
}

// A Skill compares the share of wins of a random bot (Before) and of Bot (After) among random rivals. A tie is shared.
type Skill struct {
	Bot   string `json:"bot"`
	Games int    `json:"games"`
	Difference
}

// An Ablation compares a seat's share of wins when it may (Before) and may not (After) choose Item.
type Ablation struct {
	Item      ItemRef `json:"item"`
	Games     int     `json:"games"`
	IsOffered bool    `json:"is_offered"`
	Difference
}

// A Change is a figure in two versions of a game.
type Change struct {
	Label  string `json:"label"`
	IsRate bool   `json:"is_rate"`
	Difference
}

// A Replay is one game, move by move.
type Replay struct {
	Game       int           `json:"game"`
	Players    int           `json:"players"`
	Bots       []string      `json:"bots"`
	Moves      []engine.Move `json:"moves"`
	Turns      int           `json:"turns"`
	IsFinished bool          `json:"is_finished"`
	Scores     []float64     `json:"scores"`  // nil if the script failed
	Winners    []int         `json:"winners"` // seats, from 0
}
