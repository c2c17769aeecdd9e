package components

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// newListFunctions returns the implementations of expr-lang's list and table builtins.
func newListFunctions() []function {
	filterEntries := func(c callContext, expected bool) (selected []Value) {
		list, indexes := c.findMatches(expected, math.MaxInt)
		c.consumeSteps(len(indexes) / 4)
		for _, index := range indexes {
			selected = append(selected, list[index])
		}
		return selected
	}
	countMatches := func(c callContext) int {
		_, indexes := c.findMatches(true, math.MaxInt)
		return len(indexes)
	}
	newNoMatchFunction := func(expected bool, reasonPrefix string) func(callContext) Value {
		return func(c callContext) Value {
			if matches := filterEntries(c, expected); matches != nil {
				return c.failCondition(func() string { return reasonPrefix + summarizeValues(matches) })
			}
			return BoolValue(true)
		}
	}
	return []function{
		{"all(list, #condition)", newNoMatchFunction(false, "it fails for ")},
		{"none(list, #condition)", newNoMatchFunction(true, "it holds for ")},
		{"any(list, #condition)", func(c callContext) Value { _, i := findMatchingEntry(c, false); return BoolValue(i >= 0) }},
		{"one(list, #condition)", func(c callContext) Value { return BoolValue(countMatches(c) == 1) }},
		{"filter(list, #condition)", func(c callContext) Value { return ListValue(filterEntries(c, true)) }},
		{"count(list, [#condition])", func(c callContext) Value { return NumberValue(float64(countMatches(c))) }},
		{"map(list, #result)", func(c callContext) Value {
			list := c.evalListArg(0)
			results := c.evalForEntries(1, list)
			for index, entry := range list {
				results[index] = c.inheritCopies(results[index], entry)
			}
			return ListValue(results)
		}},
		{"find(list, #condition)", func(c callContext) Value { v, _ := findMatchingEntry(c, false); return v }},
		{"findLast(list, #condition)", func(c callContext) Value { v, _ := findMatchingEntry(c, true); return v }},
		{"findIndex(list, #condition)", func(c callContext) Value { _, i := findMatchingEntry(c, false); return NumberValue(float64(i)) }},
		{"findLastIndex(list, #condition)", func(c callContext) Value { _, i := findMatchingEntry(c, true); return NumberValue(float64(i)) }},
		{"sum(list, [#worth])", func(c callContext) Value { return c.sumValues(c.evalForEntries(1, c.toSummands(c.evalArg(0)))) }},
		{"reduce(list, #result, [start])", evalReduce},
		{"groupBy(list, #key)", func(c callContext) Value {
			table := newRecordValue(nil)
			for _, g := range c.groupEntries(c.evalListArg(0), 1) {
				table.payload.keys, table.payload.list = append(table.payload.keys, g.key.Key()), append(table.payload.list, ListValue(g.entries))
			}
			return table
		}},
		{"sort(list, [order])", func(c callContext) Value { list := c.evalListArg(0); return c.sortByKeys(list, list, c.evalTextArg(1)) }},
		{"sortBy(list, #key, [order])", func(c callContext) Value {
			list := c.evalListArg(0)
			return c.sortByKeys(list, c.evalForEntries(1, list), c.evalTextArg(2))
		}},
		{"uniq(list)", func(c callContext) Value {
			var selected []Value
			seen := map[string]bool{}
			for _, entry := range c.evalListArg(0) {
				if !c.consumeNonOddsReadSteps(entry) {
					break
				}
				if key := getIdentityKey(entry); !seen[key] {
					seen[key], selected = true, append(selected, entry.withCopyInfo(copyInfo{isSingleCopy: entry.getPayload().copyInfo.isSingleCopy}))
				}
			}
			return ListValue(selected)
		}},
		{"len(list)", func(c callContext) Value {
			v := c.evalArg(0)
			if v.kind == List || v.kind == Record {
				return NumberValue(float64(len(v.payload.list)))
			}
			if c.consumeReadSteps(v); v.kind == Bool {
				return c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(0), "len needs a list or text, and this is %s", v.Describe()).WithHint("count(list, condition) counts the entries that pass"))
			}
			return NumberValue(float64(utf8.RuneCountInString(v.Text())))
		}},
		{"first(list)", func(c callContext) Value { return c.getEntry(0) }},
		{"last(list)", func(c callContext) Value { return c.getEntry(-1) }},
		{"get(list, key)", func(c callContext) Value {
			container, key := c.evalArg(0), c.evalArg(1)
			if key.kind == Blank && container.getPayload().collection != nil { // A blank ID matches no item, although a blank index is 0.
				return Value{}
			}
			if index, isNumber := key.Number(); isNumber && key.kind == Text && container.kind == List && container.payload.collection == nil {
				key = NumberValue(index)
			}
			if (container.kind == Odds && key.kind != Text) || container.kind == Bool {
				c.toList(container, c.getArgLocation(0))
			}
			v, _ := c.getMember(container, key, nil)
			return c.checkValue(v)
		}},
		{"take(list, n)", func(c callContext) Value {
			list := c.evalListArg(0)
			return ListValue(slices.Clip(list[:min(len(list), c.evalIntArg(1))]))
		}},
		{"reverse(list)", func(c callContext) Value {
			list := slices.Clone(c.evalListArg(0))
			slices.Reverse(list)
			return ListValue(list)
		}},
		{"concat(list, …)", func(c callContext) Value { return ListValue(c.flattenList(c.evalAll(c.site.args), 1)) }},
		{"flatten(list)", func(c callContext) Value { return ListValue(c.flattenList(c.evalListArg(0), limits.MaxNestingDepth)) }},
		{"max(a, …)", func(c callContext) Value { return c.selectExtremum(slices.MaxFunc) }},
		{"min(a, …)", func(c callContext) Value { return c.selectExtremum(slices.MinFunc) }},
		{"median(a, …)", func(c callContext) Value {
			numbers := c.evalNumberArgs()
			if len(numbers) == 0 {
				return Value{}
			}
			slices.SortFunc(numbers, CompareValues)
			return c.evalArithmetic("/", c.sumValues([]Value{numbers[len(numbers)/2], numbers[(len(numbers)-1)/2]}), NumberValue(2), c.site.location)
		}},
		{"keys(table)", func(c callContext) Value {
			var keys []Value
			for _, key := range c.evalTableArg(0).Keys() {
				keys = append(keys, TextValue(key))
			}
			return ListValue(keys)
		}},
		{"values(table)", func(c callContext) Value {
			if v := c.evalTableArg(0); v.kind == Record {
				return ListValue(v.payload.list)
			}
			return Value{}
		}},
		{"join(list, [between], [last])", evalJoin},
	}
}

// getEntry returns the entry of argument 0 at index, or a blank if the list is empty.
func (c callContext) getEntry(index float64) Value {
	list := c.evalArg(0)
	if list.kind != List {
		list = ListValue(c.toList(list, c.getArgLocation(0)))
	}
	v, _ := getEntryAtIndex(list, NumberValue(index), nil)
	return v
}

// evalTableArg evaluates argument i as a Record. A blank is an empty Record.
func (c callContext) evalTableArg(i int) Value {
	v := c.evalArg(i)
	if v.kind != Record && !v.IsBlank() {
		return c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(i), "%s needs a table of named values, such as {a: 1}, and this is %s", c.site.name, v.Describe()))
	}
	return v
}

func findMatchingEntry(c callContext, isReversed bool) (Value, int) {
	if !isReversed {
		if list, indexes := c.findMatches(true, 1); len(indexes) > 0 {
			return list[indexes[0]], int(indexes[0])
		}
		return Value{}, -1
	}
	for index, entry := range slices.Backward(c.evalListArg(0)) {
		if c.testEntry(1, entry, index) {
			return entry, index
		}
	}
	return Value{}, -1
}

func (c callContext) sumValues(values []Value) Value {
	total := NumberValue(0)
	for _, v := range values {
		total = c.evalArithmetic("+", total, v, c.site.location)
	}
	return total
}

func evalReduce(c callContext) Value {
	list, result, outer := c.evalListArg(0), c.evalArg(2), c.accumulator
	for i, entry := range list {
		if i == 0 && !c.hasArg(2) {
			result = entry
			continue
		}
		c.accumulator = result
		if result = c.evalForEntry(1, entry, i); !c.consumeReadSteps(result) { // The read cost also bounds the accumulator's nesting depth.
			break
		}
	}
	c.accumulator = outer
	return result
}

type group struct {
	key     Value
	entries []Value
}

// groupEntries groups list by the value of argument arg, in order of each key's first occurrence.
func (c callContext) groupEntries(list []Value, arg int) []group {
	var groups []group
	index := map[string]int{}
	for n, entry := range list {
		key := c.evalForEntry(arg, entry, n)
		text := c.computeKey(key)
		i, exists := index[text]
		if !exists {
			i, index[text], groups = len(groups), len(groups), append(groups, group{key: key})
		}
		groups[i].entries = append(groups[i].entries, entry)
	}
	return groups
}

func (c callContext) sortByKeys(list, keys []Value, order string) Value {
	if order != "" && order != "asc" && order != "desc" {
		return c.setErrorf(`an order is "asc" or "desc"`)
	}
	if !c.consumeNonOddsReadSteps(keys...) || !c.consumeSteps(8*len(list)) {
		return Value{}
	}
	indexes := make([]int, len(list))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(a, b int) int {
		if order == "desc" {
			a, b = b, a
		}
		return CompareValues(keys[a], keys[b])
	})
	result := make([]Value, len(list))
	for i, from := range indexes {
		result[i] = list[from]
	}
	return ListValue(result)
}

func (c callContext) flattenList(list []Value, depth int) []Value {
	flattened := make([]Value, 0, len(list))
	for _, entry := range list {
		if entry.kind != List || depth == 0 {
			flattened = append(flattened, entry)
		} else if c.consumeSteps(4 * len(entry.payload.list)) {
			for _, inner := range c.flattenList(entry.payload.list, depth-1) {
				flattened = append(flattened, c.inheritCopies(inner, entry))
			}
		}
	}
	return flattened
}

// evalNumberArgs evaluates all arguments as numbers, flattening lists.
func (c callContext) evalNumberArgs() []Value {
	args := make([]Value, len(c.site.args))
	for i := range args {
		args[i] = c.evalArg(i)
	}
	c.consumeSteps(len(args))
	numbers := c.flattenList(args, limits.MaxNestingDepth)
	for i, v := range numbers {
		if n := c.toNumber(v, c.site.location); v.kind != Number {
			numbers[i] = NumberValue(n)
		}
	}
	return numbers
}

func (c callContext) selectExtremum(selectValue func([]Value, func(a, b Value) int) Value) Value {
	if numbers := c.evalNumberArgs(); len(numbers) > 0 {
		return selectValue(numbers, CompareValues).withCopyInfo(copyInfo{})
	}
	return Value{}
}

func evalJoin(c callContext) Value {
	list, separator := c.evalListArg(0), c.evalTextOperand(1)
	lastSeparator := separator
	if c.hasArg(2) {
		lastSeparator = c.evalTextOperand(2)
	}
	if !c.consumeNonOddsReadSteps(list...) || !c.consumeSteps(len(list)*len(separator.Text())/8) {
		return Value{}
	}
	return c.game.deriveText(func(texts []string) string {
		entries := texts[2:]
		if last := len(entries) - 1; last > 0 {
			return strings.Join(entries[:last], texts[0]) + texts[1] + entries[last]
		}
		return strings.Join(entries, "")
	}, append([]Value{separator, lastSeparator}, list...)...)
}
