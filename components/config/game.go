package config

import (
	"punchboard/components/schema"
	"punchboard/internal/diag"
)

// Game is the top level of game.toml, with includes and variants applied.
type Game struct {
	Origin
	Info       Info              `toml:"game"`
	Values     Map[Origin]       `toml:"values"`
	Dice       Map[Die]          `toml:"dice"`
	Components Map[Collection]   `toml:"components"`
	Checks     List[Check]       `toml:"checks"`
	Odds       Map[Odds]         `toml:"odds"`
	Simulation Simulation        `toml:"simulation"`
	Print      Map[Option]       `toml:"print"`
	Labels     Map[Labels]       `toml:"labels"`
	Export     Map[ExportTarget] `toml:"export"`
}

// Info is [game].
type Info struct {
	Origin
	Name     Text       `toml:"name"`
	Subtitle Text       `toml:"subtitle"`
	Version  Text       `toml:"version"`
	Designer Text       `toml:"designer"`
	Players  Players    `toml:"players"`
	Minutes  Text       `toml:"minutes"`
	Age      Text       `toml:"age"`
	Language Text       `toml:"language"`
	Rulebook Text       `toml:"rulebook"`
	Bring    List[Text] `toml:"bring"`
}

// Players is game.players: one number, or a range.
type Players struct {
	Origin
	Count Text
	Min   Text `toml:"min"`
	Max   Text `toml:"max"`
}

// Collection is an entry of [tables] or [components].
type Collection struct {
	Origin
	Title  Text       `toml:"title"`
	Items  Text       `toml:"items"` // the spreadsheet's path; its text is "" for inline items
	Sheet  Text       `toml:"sheet"`
	URL    Text       `toml:"url"`
	Dice   Text       `toml:"dice"`
	Holds  List[Text] `toml:"holds"`
	Labels Text       `toml:"labels"`
	Tabs   Origin     `toml:"tabs"`
	Slots  Origin     `toml:"slots"`
	Folds  Origin     `toml:"folds"`
}

// Die is an entry of [dice].
type Die struct {
	Origin
	Title Text `toml:"title"`
}

// Check is an element of [[checks]].
type Check struct {
	Origin
	Each     Origin `toml:"each"`
	That     Text   `toml:"that"`
	Message  Text   `toml:"message"`
	Severity Text   `toml:"severity"`
}

// IsValid reports whether the check's keys match the schema.
func (c Check) IsValid() bool { return schema.Check.ValidateRecord(c.node, &diag.List{}) }

// Odds is an entry of [odds].
type Odds struct {
	Origin
	Each  Origin `toml:"each"`
	Of    Text   `toml:"of"`
	Title Text   `toml:"title"`
}
