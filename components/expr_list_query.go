package components

import (
	"slices"
	"strconv"
	"sync"

	"github.com/expr-lang/expr/ast"
)

// A listQuery speeds up a condition that is tested on one constant list for many items, as when a check compares each card
// with all others. It remembers the matches for equal inputs, and looks equalities up in an index.
type listQuery struct {
	expected bool           // the value that each term must have for an entry to match
	terms    []compiledNode // the operands of the condition's `and`, or for expected = false of its `or`
	inputs   []compiledNode // the parts of terms that don't depend on the entry
	// A term such as `# != it` has a different input for each item, and excludes few entries. It is left out of terms,
	// and the whole condition is then tested on the remembered matches.
	hasDeferredTerm    bool
	entrySide, keySide *compiledNode // of the first equality, or nil

	mu           sync.Mutex
	matchesByKey map[string][]int32
	index        map[equalityKey][]int32
	isIndexBuilt bool
}

const (
	minQueryListLength = 64  // a shorter list is scanned
	maxQueryNodeCount  = 200 // planning is quadratic in this
)

var expectedByQueryFunction = map[string]bool{"all": false, "none": true, "any": true, "one": true, "filter": true, "count": true, "find": true, "findIndex": true}

// planListQuery returns nil unless the call can be sped up.
func (c *compiler) planListQuery(site *callSite, args []ast.Node) *listQuery {
	expected, isQuery := expectedByQueryFunction[site.name]
	if !isQuery || len(args) != 2 || site.args[0].needsScope || site.args[0].needsEntry || !site.args[1].needsScope {
		return nil
	}
	nodeCount := 0
	if ast.Find(args[1], func(node ast.Node) bool {
		pointer, isPointer := node.(*ast.PointerNode)
		nodeCount++
		return nodeCount > maxQueryNodeCount || isPointer && pointer.Name == "acc" || isNodeOf[*ast.VariableDeclaratorNode](node)
	}) != nil {
		return nil
	}
	query := &listQuery{expected: expected, matchesByKey: map[string][]int32{}}
	c.addQueryTerms(query, args[1])
	if query.terms == nil {
		return nil
	}
	return query
}

func (c *compiler) addQueryTerms(query *listQuery, node ast.Node) {
	if predicate, ok := node.(*ast.PredicateNode); ok {
		node = predicate.Node
	}
	connectives, equality, inequality := []string{"and", "&&"}, "==", "!="
	if !query.expected {
		connectives, equality, inequality = []string{"or", "||"}, "!=", "=="
	}
	term := c.compiledByNode[node]
	if binary, ok := node.(*ast.BinaryNode); ok {
		entrySide, keySide := c.compiledByNode[binary.Left], c.compiledByNode[binary.Right]
		if keySide.needsEntry {
			entrySide, keySide = keySide, entrySide
		}
		isJoin := entrySide.needsEntry && !entrySide.needsScope && keySide.needsScope && !keySide.needsEntry
		switch {
		case slices.Contains(connectives, binary.Operator):
			c.addQueryTerms(query, binary.Left)
			c.addQueryTerms(query, binary.Right)
			return
		case isJoin && binary.Operator == inequality:
			query.hasDeferredTerm = true
			return
		case isJoin && binary.Operator == equality && query.entrySide == nil:
			query.entrySide, query.keySide = &entrySide, &keySide
		}
	}
	query.terms = append(query.terms, term)
	var inputs []ast.Node
	visitNodes(node, func(outer ast.Node) {
		if part := c.compiledByNode[outer]; part.needsScope && !part.needsEntry {
			visitNodes(outer, func(inner ast.Node) {
				inputs = slices.DeleteFunc(inputs, func(input ast.Node) bool { return input == inner })
			})
			inputs = append(inputs, outer)
		}
	})
	for _, input := range inputs {
		query.inputs = append(query.inputs, c.compiledByNode[input])
	}
}

// findMatches returns argument 0, and the indexes of up to maxCount entries for which argument 1 is expected.
func (c callContext) findMatches(expected bool, maxCount int) (list []Value, indexes []int32) {
	argument := c.evalArg(0)
	candidates, hasCandidates := c.findCandidates(argument)
	if hasCandidates {
		if list = argument.payload.list; !c.site.query.hasDeferredTerm {
			return list, candidates[:min(len(candidates), maxCount)]
		}
	} else {
		list = c.toList(argument, c.getArgLocation(0))
	}
	candidateCount := len(list)
	if hasCandidates {
		candidateCount = len(candidates)
	}
	for n := 0; n < candidateCount && len(indexes) < maxCount && c.err == nil; n++ {
		index := int32(n)
		if hasCandidates {
			index = candidates[n]
		}
		if c.testEntry(1, list[index], int(index)) == expected {
			indexes = append(indexes, index)
		}
	}
	return list, indexes
}

// findCandidates returns the indexes of the entries that pass the query's terms. After an error in a term, ok is false,
// so that a scan in source order decides whether the error is reached.
func (c callContext) findCandidates(argument Value) (indexes []int32, ok bool) {
	query := c.site.query
	if query == nil || argument.kind != List || len(argument.payload.list) < minQueryListLength {
		return nil, false
	}
	key, ok := c.computeExactKey(query.inputs)
	if !ok {
		return nil, false
	}
	query.mu.Lock()
	indexes, isKnown := query.matchesByKey[key]
	query.mu.Unlock()
	if isKnown {
		return indexes, true
	}
	list, outer := argument.payload.list, c.iterationState
	testEntry := func(index int32) {
		c.entry, c.index = list[index], int(index)
		if c.consumeSteps(2) && !slices.ContainsFunc(query.terms, func(term compiledNode) bool {
			return c.toBoolean(term.eval(c.evaluation), c.getArgLocation(1)) != query.expected
		}) {
			indexes = append(indexes, index)
		}
	}
	if bucket, isIndexed := c.lookUpEquality(list); isIndexed {
		for _, index := range bucket {
			testEntry(index)
		}
	} else {
		for index := range list {
			testEntry(int32(index))
		}
	}
	if c.iterationState = outer; c.err != nil {
		c.err = nil
		return nil, false
	}
	query.mu.Lock()
	defer query.mu.Unlock()
	query.matchesByKey[key] = indexes
	return indexes, true
}

// An equalityKey is equal for two scalars or items if areEqual holds for them, and for a few others.
type equalityKey struct {
	item *Item
	text string
}

func computeEqualityKey(v Value) (key equalityKey, ok bool) {
	number, isNumber := v.Number()
	switch {
	case v.kind == Reference:
		return equalityKey{item: v.payload.item}, true
	case v.kind > Number || v.kind == Blank && v.text != "":
		return key, false
	case isNumber:
		_, isDecimal := toDecimal(number) // other numbers compare with a tolerance
		return equalityKey{text: strconv.FormatFloat(number+0, 'g', -1, 64)}, isDecimal
	}
	return equalityKey{text: normalizeNFC(v.text)}, true
}

// lookUpEquality returns the indexes of the entries that may pass the query's equality.
func (c callContext) lookUpEquality(list []Value) (bucket []int32, ok bool) {
	query := c.site.query
	if query.entrySide == nil {
		return nil, false
	}
	query.mu.Lock()
	index, isBuilt := query.index, query.isIndexBuilt
	query.mu.Unlock()
	if !isBuilt {
		index = c.buildEqualityIndex(list)
		query.mu.Lock()
		query.index, query.isIndexBuilt = index, true
		query.mu.Unlock()
	}
	key, ok := computeEqualityKey(query.keySide.eval(c.evaluation))
	for indexedKey := range index { // an item equals its name, so both sides must be items or neither
		return index[key], ok && (key.item == nil) == (indexedKey.item == nil)
	}
	return nil, false
}

// buildEqualityIndex returns nil if the entries' values can't all be indexed.
func (c callContext) buildEqualityIndex(list []Value) map[equalityKey][]int32 {
	index, itemCount := map[equalityKey][]int32{}, 0
	for position, entry := range list {
		c.entry, c.index = entry, position
		key, ok := computeEqualityKey(c.site.query.entrySide.eval(c.evaluation))
		if !ok || !c.consumeSteps(2) {
			c.err = nil
			return nil
		}
		if index[key] = append(index[key], int32(position)); key.item != nil {
			itemCount++
		}
	}
	if itemCount != 0 && itemCount != len(list) {
		return nil
	}
	return index
}
