package engine

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Move is one line of a replay.
type Move struct {
	// Turn counts from 1, and is 0 during setup_game.
	Turn int `json:"turn"`
	// Seat is who chooses, or else whose turn it is, from 0.
	Seat int `json:"seat"`
	// Kind is "choice", "roll", "move", "shuffle", "metric" or "print".
	Kind string `json:"kind"`
	Text string `json:"text"`
	Line int    `json:"line"` // of the script
	// Pieces are the printed items that the move involves, one for each copy.
	Pieces []Piece `json:"pieces,omitempty"`
	// Prompt and Options are set for a choice.
	Prompt  string   `json:"prompt,omitempty"`
	Options []string `json:"options,omitempty"`

	route string // of a transfer, so that consecutive ones merge
	names []string
}

// A Piece is an item of a component, or a space of a board.
type Piece struct {
	Component string `json:"component"`
	ID        string `json:"id"`
	Name      string `json:"name"`
	IsSpace   bool   `json:"is_space,omitempty"`
}

func (m *Match) describeValue(v value) string {
	const maxBytes = 200
	m.thread.Measure(v)
	text, ok := starlark.AsString(v)
	if parts, isTuple := v.(starlark.Tuple); isTuple {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = m.describeValue(part)
		}
		text = "(" + strings.Join(texts, ", ") + ")"
	} else if !ok {
		text = v.String()
	}
	if len(text) > maxBytes {
		return strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	return text
}

func appendPieces(pieces []Piece, v value, depth int) []Piece {
	const maxDepth, maxPieces = 3, 60
	switch v := v.(type) {
	case *item:
		if c := v.collection; len(pieces) < maxPieces && (c.source.Kind != "" || c.board != nil) {
			return append(pieces, Piece{c.source.Name, v.source.ID, v.source.Name(), c.board != nil})
		}
	case *object:
		for i := 0; i < len(v.attributes) && v.kind == customObject && depth < maxDepth; i++ {
			pieces = appendPieces(pieces, v.attributes[i].value, maxDepth)
		}
	case starlark.Tuple, *starlark.List:
		for i := 0; i < starlark.Len(v) && depth < maxDepth; i++ {
			pieces = appendPieces(pieces, v.(starlark.Indexable).Index(i), depth+1)
		}
	}
	return pieces
}

// logMove appends move, whose text is format with a %s for each of values.
func (m *Match) logMove(move Move, format string, values ...value) {
	const maxMoves = 100_000
	if len(*m.Moves) >= maxMoves {
		return
	}
	texts := make([]any, len(values))
	for i, v := range values {
		texts[i], move.Pieces = m.describeValue(v), appendPieces(move.Pieces, v, 0)
	}
	move.Turn, move.Line, move.Text = m.turnCount+1, m.thread.Line(), fmt.Sprintf(format, texts...)
	*m.Moves = append(*m.Moves, move)
}

func (m *Match) logChoice(d *Decision, index int) {
	const maxOptions = 20
	move := Move{Kind: "choice", Seat: d.Seat, Prompt: d.prompt}
	for _, option := range d.options[:min(len(d.options), maxOptions)] {
		move.Options = append(move.Options, m.describeValue(option))
	}
	var pick value = starlark.String("pass")
	if index < len(d.options) {
		pick = d.options[index]
	}
	m.logMove(move, "%s, %s: %s", m.players[d.Seat], starlark.String(d.prompt), pick)
}

// logTransfer logs that entries arrive on target from source, which may be nil.
func (m *Match) logTransfer(source, target *pile, entries ...entry) {
	const maxNames = 12
	route := " → " + target.String()
	if source != nil {
		route = ": " + source.String() + route
	}
	for _, e := range entries {
		if count := len(*m.Moves); count == 0 || (*m.Moves)[count-1].route != route || (*m.Moves)[count-1].Turn != m.turnCount+1 {
			if m.logMove(Move{Kind: "move", Seat: m.seat, route: route}, ""); len(*m.Moves) == count {
				return
			}
		}
		move := &(*m.Moves)[len(*m.Moves)-1]
		move.Pieces, move.names = appendPieces(move.Pieces, e.value, 0), append(move.names, m.describeValue(e.value))
		if move.Text = fmt.Sprintf("%d items%s", len(move.names), route); len(move.names) <= maxNames {
			move.Text = joinCounted(move.names) + route
		}
	}
}

// joinCounted joins names, as in "3 × Copper, Farm".
func joinCounted(names []string) string {
	var parts []string
	for i, name := range names {
		if slices.Index(names, name) == i {
			if count := len(names) - len(slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })); count > 1 {
				name = fmt.Sprintf("%d × %s", count, name)
			}
			parts = append(parts, name)
		}
	}
	return strings.Join(parts, ", ")
}
