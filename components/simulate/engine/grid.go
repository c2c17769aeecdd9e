package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A grid maps cells (x, y) to what lies there, and grows as they are assigned.
type grid struct {
	constant
	offsets []point // by edge, clockwise from the top
	size    point   // 0 along an unbounded axis
	cells   []gridCell
	indexes map[point]int
}

type point struct{ x, y int32 }

type gridCell struct {
	point
	key, content value
	blockedEdges uint8 // bit 0 is edge 1
}

// Hexes have axial coordinates. y grows downward.
var edgeOffsets = map[string][]point{
	"square": {{0, -1}, {1, 0}, {0, 1}, {-1, 0}},
	"hex":    {{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}},
}

func (p point) toValue() value {
	return starlark.Tuple{starlark.MakeInt(int(p.x)), starlark.MakeInt(int(p.y))}
}

func toPoint(t *script.Thread, v value) point {
	if pair, ok := v.(starlark.Tuple); ok && len(pair) == 2 {
		return point{int32(toInt(t, "a cell's x", pair[0])), int32(toInt(t, "a cell's y", pair[1]))}
	}
	panic(t.NewError("a cell must be a tuple (x, y), not %s", v.Type()))
}

func (g *grid) String() string         { return "grid" }
func (g *grid) Type() string           { return "grid" }
func (g *grid) Len() int               { return len(g.cells) }
func (g *grid) countNodes() int        { return len(g.cells) }
func (g *grid) toValue(node int) value { return g.cells[node].key }
func (g *grid) AttrNames() []string    { return slices.Concat(methodNames["grid"], methodNames["graph"]) }

func (g *grid) Attr(string) (value, error) { return nil, nil }
func (g *grid) Iterate() starlark.Iterator { return starlark.Tuple(g.AppendElements(nil)).Iterate() }

func (g *grid) AppendElements(elements []value) []value {
	for i := range g.cells {
		elements = append(elements, g.cells[i].key)
	}
	return elements
}

func (g *grid) findNode(p point) int { return g.indexes[p] - 1 }

func (g *grid) toNode(t *script.Thread, v value) int { return g.findNode(toPoint(t, v)) }

func (g *grid) HasElement(t *script.Thread, cell value) bool {
	return cell != starlark.None && g.toNode(t, cell) >= 0
}

func (g *grid) GetElement(t *script.Thread, cell value) value {
	if cell != starlark.None {
		if node := g.toNode(t, cell); node >= 0 {
			return g.cells[node].content
		}
	}
	return starlark.None
}

// SetElement implements grid[cell] = content. None empties the cell.
func (g *grid) SetElement(t *script.Thread, cell, content value) {
	p := toPoint(t, cell)
	switch node := g.findNode(p); {
	case !g.isInside(p):
		t.Failf("the cell %s is outside the grid", cell)
	case node >= 0 && content != starlark.None:
		g.cells[node].content = content
	case node >= 0:
		t.ConsumeSteps(4 * len(g.cells))
		delete(g.indexes, p)
		g.cells = slices.Delete(g.cells, node, node+1)
		for ; node < len(g.cells); node++ {
			g.indexes[g.cells[node].point] = node + 1
		}
	case content != starlark.None:
		t.ConsumeBytes(2 * script.EntryBytes)
		g.cells = append(g.cells, gridCell{point: p, key: cell, content: content})
		g.indexes[p] = len(g.cells)
	}
}

func (g *grid) isInside(p point) bool {
	return (g.size.x == 0 || p.x >= 0 && p.x < g.size.x) && (g.size.y == 0 || p.y >= 0 && p.y < g.size.y)
}

// Below, an edge counts from 0.

func (g *grid) getNeighbor(p point, edge int) point {
	return point{p.x + g.offsets[edge].x, p.y + g.offsets[edge].y}
}

func (g *grid) getOpposite(edge int) int { return (edge + len(g.offsets)/2) % len(g.offsets) }

func (g *grid) isBlocked(node, edge int) bool {
	return node >= 0 && g.cells[node].blockedEdges>>edge&1 != 0
}

func (g *grid) appendLinked(nodes []int, node int) []int {
	for edge := range g.offsets {
		if !g.isBlocked(node, edge) {
			if next := g.findNode(g.getNeighbor(g.cells[node].point, edge)); next >= 0 && !g.isBlocked(next, g.getOpposite(edge)) {
				nodes = append(nodes, next)
			}
		}
	}
	return nodes
}

func (g *grid) toEdge(t *script.Thread, v value) int {
	edge := toInt(t, "edge", v)
	if edge < 1 || edge > len(g.offsets) {
		t.Failf("edge must be from 1 to %d, and is %d", len(g.offsets), edge)
	}
	return edge - 1
}

func createGrid(t *script.Thread, _ *Match, _ int, args []value) value {
	t.ConsumeBytes(2 * script.EntryBytes)
	g := &grid{offsets: edgeOffsets[toText(t, "shape", args[0])], indexes: map[point]int{}}
	if g.offsets == nil {
		t.Failf(`shape must be "square" or "hex", and is %s`, args[0])
	}
	if isGiven(args[1]) {
		g.size.x = int32(toInt(t, "columns", args[1]))
	}
	if isGiven(args[2]) {
		g.size.y = int32(toInt(t, "rows", args[2]))
	}
	return g
}

func init() {
	addObjectMethod(gameObject, "create_grid(shape, columns=, rows=)", createGrid)
	addMethod("grid", "get_neighbor(cell, edge)", func(t *script.Thread, g *grid, args []value) value {
		if p := g.getNeighbor(toPoint(t, args[0]), g.toEdge(t, args[1])); g.isInside(p) {
			t.ConsumeBytes(4 * script.ValueBytes)
			return p.toValue()
		}
		return starlark.None
	})
	addMethod("grid", "list_neighbors(cell)", func(t *script.Thread, g *grid, args []value) value {
		center, neighbors := toPoint(t, args[0]), make([]value, 0, len(g.offsets))
		t.ConsumeBytes(len(g.offsets) * 4 * script.ValueBytes)
		for edge := range g.offsets {
			if p := g.getNeighbor(center, edge); g.isInside(p) {
				neighbors = append(neighbors, p.toValue())
			}
		}
		return t.NewList(neighbors)
	})
	addMethod("grid", "get_edge(cell, neighbor)", func(t *script.Thread, g *grid, args []value) value {
		from, to := toPoint(t, args[0]), toPoint(t, args[1])
		if edge := slices.Index(g.offsets, point{to.x - from.x, to.y - from.y}); edge >= 0 {
			return starlark.MakeInt(edge + 1)
		}
		return starlark.None
	})
	addMethod("grid", "get_opposite_edge(edge)", func(t *script.Thread, g *grid, args []value) value {
		return starlark.MakeInt(g.getOpposite(g.toEdge(t, args[0])) + 1)
	})
	addMethod("grid", "rotate_edges(edges, steps)", func(t *script.Thread, g *grid, args []value) value {
		edges, count := t.AppendElements(nil, args[0]), len(g.offsets)
		for i, edge := range edges {
			edges[i] = starlark.MakeInt((g.toEdge(t, edge)+toInt(t, "steps", args[1])%count+count)%count + 1)
		}
		return t.NewList(edges)
	})
	addMethod("grid", "block_edges(cell, edges)", func(t *script.Thread, g *grid, args []value) value {
		node := g.toNode(t, args[0])
		if node < 0 {
			t.Failf("the cell %s is empty, so it has no edges to block", args[0])
		}
		g.cells[node].blockedEdges = 0
		for _, edge := range t.AppendElements(nil, args[1]) {
			g.cells[node].blockedEdges |= 1 << g.toEdge(t, edge)
		}
		return starlark.None
	})
	addMethod("grid", "is_blocked(cell, edge)", func(t *script.Thread, g *grid, args []value) value {
		return starlark.Bool(g.isBlocked(g.toNode(t, args[0]), g.toEdge(t, args[1])))
	})
	addMethod("grid", "list_borders(cell)", func(t *script.Thread, g *grid, args []value) value {
		center := toPoint(t, args[0])
		var borders []value
		for edge := range g.offsets {
			if node := g.findNode(g.getNeighbor(center, edge)); node >= 0 {
				borders = append(borders, starlark.Tuple{starlark.MakeInt(edge + 1), g.cells[node].key, starlark.Bool(g.isBlocked(node, g.getOpposite(edge)))})
			}
		}
		t.ConsumeBytes((6 + 5*len(borders)) * script.ValueBytes)
		return t.NewList(borders)
	})
	addMethod("grid", "list_frontier()", func(t *script.Thread, g *grid, _ []value) value {
		t.ConsumeBytes(len(g.cells) * len(g.offsets) * 4 * script.ValueBytes)
		var frontier []value
		isListed := map[point]bool{}
		for _, cell := range g.cells {
			for edge := range g.offsets {
				if p := g.getNeighbor(cell.point, edge); g.isInside(p) && g.findNode(p) < 0 && !isListed[p] {
					frontier, isListed[p] = append(frontier, p.toValue()), true
				}
			}
		}
		return t.NewList(frontier)
	})
}
