package components

import (
	"fmt"
	"slices"
	"strings"
)

// newRuleFunctions returns the expression functions for counting, lookup and reference traversal.
func newRuleFunctions() []function {
	return []function{
		{"total(list, [#worth])", computeTotal},
		{"mean(list, [#worth])", evalMean},
		{"copies(list, [#how many])", func(c callContext) Value {
			if !c.hasArg(1) {
				return ListValue(c.listPieces(c.evalListArg(0)))
			}
			return ListValue(c.expandPieces(c.evalListArg(0), func(entry Value, index int) int {
				return c.toNonNegativeInt(c.evalForEntry(1, entry, index), c.getArgLocation(1))
			}))
		}},
		{"unique(list, [#key])", evalUnique},
		{"even(list, [#key], [among])", evalEven},
		{"tally(list, [#key])", func(c callContext) Value { return ListValue(c.countByKey()) }},
		{"ascending(list, [#key])", func(c callContext) Value {
			keys := c.evalForEntries(1, c.evalListArg(0))
			for i, key := range keys {
				if c.toNumber(key, c.getArgLocation(1)); i > 0 && CompareValues(keys[i-1], key) > 0 {
					return c.failCondition(func() string { return keys[i-1].Describe() + " is followed by " + key.Describe() })
				}
			}
			return BoolValue(true)
		}},
		{"lookup(list, id)", func(c callContext) Value {
			list, id := c.evalArg(0), c.evalArg(1)
			if found, ok := c.findEntry(list, id); ok || c.err != nil {
				return found
			}
			location := c.getArgLocation(1)
			if id.kind == Text && id.location != nil {
				location = id.location
			}
			if collection := list.getPayload().collection; collection != nil {
				return c.setError(c.evaluator.newUnknownItemError(collection.getItemCollection(), id.Text(), location))
			}
			return c.setErrorf("there is no %s in %s", id.Describe(), list.Describe())
		}},
		{"has(list, id)", func(c callContext) Value {
			list, id := c.evalArg(0), c.evalArg(1)
			if _, ok := c.findEntry(list, id); !ok {
				return c.failCondition(func() string {
					return "there is no " + id.Describe() + " in " + strings.TrimPrefix(list.Describe(), "the list ")
				})
			}
			return BoolValue(true)
		}},
		{"reachable(start, #next)", evalReachable},
	}
}

// toSummands converts list, the value of argument 0, to entries. It rejects sum(a, b), which would use b as the per-entry value
// of [a].
func (c callContext) toSummands(list Value) []Value {
	entries := c.toList(list, c.getArgLocation(0))
	if c.hasArg(1) && !c.site.args[1].needsEntry && list.kind != List && (c.site.name == "mean" || list.kind == Number && len(entries) == 1) {
		c.setErrorf("%[1]s takes a list, as in %[1]s([a, b])", c.site.name)
	}
	return entries
}

func computeTotal(c callContext) Value {
	list := c.toSummands(c.evalArg(0))
	c.warnIfCountsIgnored(list, false)
	// In a numeric list, a blank is 0 and text is an error; otherwise each would count as one piece.
	hasNumbers := slices.ContainsFunc(list, func(entry Value) bool { _, ok := entry.Number(); return ok && entry.kind != Blank })
	total, _ := c.computeWeightedSum(list, hasNumbers)
	return total
}

// computeWeightedSum sums each entry's value times its copy count. The value is 1 unless argument 1 is present or useEntryValue
// is set.
func (c callContext) computeWeightedSum(list []Value, useEntryValue bool) (total Value, pieceCount int) {
	total = NumberValue(0)
	for i, entry := range list {
		entryValue, copies := NumberValue(1), c.getCopyCount(entry)
		if c.hasArg(1) || useEntryValue || entry.kind == Blank || entry.kind == Odds {
			entryValue = c.evalForEntry(1, entry, i)
		}
		total = c.sumValues([]Value{total, c.evalArithmetic("*", entryValue, NumberValue(float64(copies)), c.getArgLocation(1))})
		pieceCount += copies
	}
	return total, pieceCount
}

func evalMean(c callContext) Value {
	operand := c.evalArg(0)
	if operand.kind == Odds {
		odds := c.toDistribution(operand, c.getArgLocation(0))
		if c.hasArg(1) {
			odds = c.mapOutcomes(odds, 1)
		}
		if c.err != nil {
			return Value{}
		}
		exact, err := odds.Mean()
		if err != nil {
			return c.setErrorf("%s", err)
		}
		return newFractionValue(exact)
	}
	list := c.toSummands(operand)
	c.warnIfCountsIgnored(list, true)
	total, pieceCount := c.computeWeightedSum(list, true)
	if pieceCount == 0 {
		return c.setErrorf("an empty list has no mean")
	}
	return c.evalArithmetic("/", total, NumberValue(float64(pieceCount)), c.site.location)
}

func (c callContext) findEntry(list, id Value) (Value, bool) {
	if collection := list.getPayload().collection; collection != nil {
		item := collection.getItemCollection().FindItem(id.Key())
		if item == nil {
			return Value{}, false
		}
		return ItemValue(item), true
	}
	for _, entry := range c.toList(list, c.getArgLocation(0)) {
		hasID := func(field string) bool {
			return !entry.GetField(field).IsBlank() && areEqual(entry.GetField(field), id)
		}
		if c.consumeNonOddsReadSteps(entry, id) && (areEqual(entry, id) || entry.kind == Record && (hasID("id") || hasID("name"))) {
			return entry, true
		}
	}
	return Value{}, false
}

// getComparableCells returns an item's cells except its ID and count. Other values are returned unchanged.
func getComparableCells(entry Value) Value {
	item := entry.Item()
	if item == nil {
		return entry
	}
	var cells []Value
	for _, field := range item.Collection.Fields {
		if field != item.Collection.countField && field.Name != "id" {
			cells = append(cells, item.getCell(field))
		}
	}
	return ListValue(cells)
}

func evalUnique(c callContext) Value {
	list := c.evalArg(0)
	entriesByKey := map[string]Value{}
	for i, entry := range c.toList(list, c.getArgLocation(0)) {
		key := c.evalForEntry(1, entry, i)
		if !c.hasArg(1) && list.getPayload().collection != nil {
			key = getComparableCells(entry)
		}
		if other, isDuplicate := entriesByKey[c.computeKey(key)]; isDuplicate {
			return c.failCondition(func() string {
				if !c.hasArg(1) && areEqual(other, entry) {
					return entry.Describe() + " comes twice"
				}
				return fmt.Sprintf("%s and %s both have %s", describeByID(other), describeByID(entry), key.Describe())
			})
		}
		entriesByKey[c.computeKey(key)] = entry
	}
	return BoolValue(true)
}

// describeByID is like v.Describe, but uses an item's ID, since names may be duplicated.
func describeByID(v Value) string {
	if item := v.Item(); item != nil {
		return item.ID
	}
	return v.Describe()
}

var tallyKeys = []string{"value", "count"}

func (c callContext) countByKey() []Value {
	var keyCounts []Value
	list := c.evalListArg(0)
	c.warnIfCountsIgnored(list, c.site.name == "even")
	for _, g := range c.groupEntries(list, 1) {
		pieceCount := 0
		for _, entry := range g.entries {
			if c.hasArg(1) {
				pieceCount += c.getCopyCount(entry)
			} else {
				pieceCount++
			}
		}
		if pieceCount > 0 {
			keyCounts = append(keyCounts, newRecordValue(tallyKeys, g.key, NumberValue(float64(pieceCount))))
		}
	}
	return keyCounts
}

func evalEven(c callContext) Value {
	tally, allowedKeys := c.countByKey(), c.evalListArg(2)
	if !c.consumeSteps(len(tally) * len(allowedKeys)) {
		return Value{}
	}
	for _, keyCount := range tally {
		if key := keyCount.GetField("value"); c.hasArg(2) && !containsEntry(ListValue(allowedKeys), key) {
			return c.failCondition(func() string { return key.Describe() + " is not among them" })
		}
	}
	for _, requiredKey := range allowedKeys {
		if !slices.ContainsFunc(tally, func(keyCount Value) bool { return areEqual(keyCount.GetField("value"), requiredKey) }) {
			tally = append(tally, newRecordValue(tallyKeys, requiredKey, NumberValue(0)))
		}
	}
	if len(tally) == 0 {
		return BoolValue(true)
	}
	byCount := func(a, b Value) int { return CompareValues(a.GetField("count"), b.GetField("count")) }
	if maxGroup, minGroup := slices.MaxFunc(tally, byCount), slices.MinFunc(tally, byCount); byCount(maxGroup, minGroup) != 0 {
		return c.failCondition(func() string {
			return fmt.Sprintf("the count is %s for %s, and %s for %s", maxGroup.GetField("count").Text(), maxGroup.GetField("value").Describe(), minGroup.GetField("count").Text(), minGroup.GetField("value").Describe())
		})
	}
	return BoolValue(true)
}

func evalReachable(c callContext) Value {
	var reached []Value
	seen := map[string]bool{}
	visit := func(entries []Value) {
		for _, entry := range entries {
			if key := getIdentityKey(entry); c.consumeNonOddsReadSteps(entry) && !seen[key] {
				seen[key], reached = true, append(reached, entry)
			}
		}
	}
	visit(c.evalListArg(0))
	for i := 0; i < len(reached) && c.consumeSteps(8); i++ {
		visit(c.toList(c.evalForEntry(1, reached[i], i), c.getArgLocation(1)))
	}
	return ListValue(reached)
}
