package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A graph is a board or a grid. Its nodes are numbered from 0.
type graph interface {
	value
	countNodes() int
	toNode(t *script.Thread, v value) int // -1 for a cell that holds nothing
	toValue(node int) value
	appendLinked(nodes []int, node int) []int
}

// A search is a breadth-first search.
type search struct {
	order               []int
	distances, previous []int // by node; a distance is -1 if it is unreached
}

// searchGraph searches from start, up to maxDistance steps or until it reaches goal. It enters no node of blocked.
func searchGraph(t *script.Thread, g graph, start int, blocked value, maxDistance, goal int) search {
	const isBlocked = -2
	count := g.countNodes()
	buffer := make([]int, 3*count)
	s := search{buffer[:0:count], buffer[count : 2*count], buffer[2*count:]}
	for i := range s.distances {
		s.distances[i] = -1
	}
	if isGiven(blocked) {
		for _, v := range t.AppendElements(nil, blocked) {
			if node := g.toNode(t, v); node >= 0 {
				s.distances[node] = isBlocked
			}
		}
	}
	if start >= 0 {
		s.order, s.distances[start] = append(s.order, start), 0
	}
	linked := make([]int, 0, 8)
	for i := 0; i < len(s.order) && s.order[i] != goal && s.distances[s.order[i]] < maxDistance; i++ {
		node := s.order[i]
		linked = g.appendLinked(linked[:0], node)
		for _, next := range linked {
			if s.distances[next] == -1 {
				s.order, s.distances[next], s.previous[next] = append(s.order, next), s.distances[node]+1, node
			}
		}
	}
	t.ConsumeSteps(count + 8*len(s.order))
	return s
}

func init() {
	addMethod("graph", "compute_distances(start, blocked=, max_distance=)", func(t *script.Thread, g graph, args []value) value {
		maxDistance := g.countNodes()
		if isGiven(args[2]) {
			maxDistance = toInt(t, "max_distance", args[2])
		}
		s := searchGraph(t, g, g.toNode(t, args[0]), args[1], maxDistance, -1)
		t.ConsumeBytes((5 + len(s.order)) * script.EntryBytes)
		t.ConsumeSteps(12 * len(s.order))
		distances := starlark.NewDict(len(s.order))
		for _, node := range s.order {
			_ = distances.SetKey(g.toValue(node), starlark.MakeInt(s.distances[node])) // spaces and cells are hashable
		}
		return distances
	})
	addMethod("graph", "find_path(start, goal, blocked=)", func(t *script.Thread, g graph, args []value) value {
		goal := g.toNode(t, args[1])
		s := searchGraph(t, g, g.toNode(t, args[0]), args[2], g.countNodes(), goal)
		if goal < 0 || s.distances[goal] < 0 {
			return starlark.None
		}
		path := make([]value, s.distances[goal])
		for i := range slices.Backward(path) {
			path[i], goal = g.toValue(goal), s.previous[goal]
		}
		return t.NewList(path)
	})
	addMethod("graph", "get_distance(start, goal, blocked=)", func(t *script.Thread, g graph, args []value) value {
		start, goal, distance := g.toNode(t, args[0]), g.toNode(t, args[1]), -1
		if c, ok := g.(*collection); ok && !isGiven(args[2]) && c.board.distances != nil {
			distance = c.board.getDistances(c, start)[goal]
		} else if goal >= 0 {
			distance = searchGraph(t, g, start, args[2], g.countNodes(), goal).distances[goal]
		}
		if distance < 0 {
			return starlark.None
		}
		return starlark.MakeInt(distance)
	})
	addMethod("graph", "list_linked(start)", func(t *script.Thread, g graph, args []value) value {
		var neighbors []value
		if node := g.toNode(t, args[0]); node >= 0 {
			for _, next := range g.appendLinked(make([]int, 0, 8), node) {
				neighbors = append(neighbors, g.toValue(next))
			}
		}
		return t.NewList(neighbors)
	})
}
