package engine

import (
	"sync/atomic"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A board is the graph of a collection of spaces.
type board struct {
	neighbors [][]int
	byCell    map[[2]int]*definition  // by row and column
	distances []atomic.Pointer[[]int] // by start; nil if the board is too large to cache
}

func newBoard(c *collection) *board {
	const maxCachedSpaces = 2000
	b := &board{byCell: map[[2]int]*definition{}, neighbors: make([][]int, len(c.definitions))}
	if len(c.definitions) <= maxCachedSpaces {
		b.distances = make([]atomic.Pointer[[]int], len(c.definitions))
	}
	for i, d := range c.definitions {
		row, _ := d.source.GetField("row").Number()
		column, _ := d.source.GetField("column").Number()
		if cell := [2]int{int(row), int(column)}; b.byCell[cell] == nil {
			b.byCell[cell] = d
		}
		for _, neighbor := range d.source.GetField("neighbors").List() {
			if other := c.byItem[neighbor.Item()]; other != nil {
				b.neighbors[i] = append(b.neighbors[i], other.position)
			}
		}
	}
	return b
}

// getDistances counts no steps, because which game fills the cache depends on timing.
func (b *board) getDistances(c *collection, start int) []int {
	if cached := b.distances[start].Load(); cached != nil {
		return *cached
	}
	uncounted := &script.Thread{}
	uncounted.ResetBudget()
	distances := searchGraph(uncounted, c, start, nil, c.Len(), -1).distances
	b.distances[start].Store(&distances)
	return distances
}

func (c *collection) countNodes() int        { return len(c.definitions) }
func (c *collection) toValue(node int) value { return &c.definitions[node].faceUp }

func (c *collection) appendLinked(nodes []int, node int) []int {
	return append(nodes, c.board.neighbors[node]...)
}

func (c *collection) toNode(t *script.Thread, v value) int {
	space, ok := v.(*item)
	if !ok || space.collection != c || c.board == nil {
		t.Failf("expected a space of the board %s, not %s", c.source.Name, v.Type())
	}
	return space.position
}

func init() {
	addMethod("board", "get_space(row, column)", func(t *script.Thread, c *collection, args []value) value {
		if c.board == nil {
			return nil
		}
		if d := c.board.byCell[[2]int{toInt(t, "row", args[0]), toInt(t, "column", args[1])}]; d != nil {
			return &d.faceUp
		}
		return starlark.None
	})
}
