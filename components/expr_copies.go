package components

import (
	"fmt"
	"slices"

	"punchboard/internal/diag"
)

// copyInfo overrides the copy count of a list entry. The zero value means Item.Count for an item, and 1 for any other value.
type copyInfo struct {
	sourceItem   *Item // map() computed the entry from this item
	isSingleCopy bool  // the entry is one physical piece, as in a hand or in copies()
}

func (v Value) withCopyInfo(info copyInfo) Value {
	if v.getPayload().copyInfo == info {
		return v
	}
	payload := *v.getPayload()
	payload.copyInfo, v.payload = info, &payload
	return v
}

var singleCopy = copyInfo{isSingleCopy: true}

// getCopyCount is an entry's weight in total, mean, tally and even.
func (r *evaluation) getCopyCount(entry Value) int {
	if item := entry.Item(); item != nil && !entry.payload.copyInfo.isSingleCopy {
		return r.readCount(item)
	}
	return 1
}

// countPieces is an entry's weight in a deck or on a die. A result of map() has the count of the item that it came from.
func (r *evaluation) countPieces(entry Value) int {
	if item := entry.getPayload().copyInfo.sourceItem; item != nil {
		return r.readCount(item)
	}
	return r.getCopyCount(entry)
}

func (r *evaluation) readCount(item *Item) int {
	return int(r.checkValue(item.getCell(item.Collection.countField)).number)
}

// inheritCopies gives result the copy count of source. It does not read the count, which may itself be computed with map().
func (r *evaluation) inheritCopies(result, source Value) Value {
	info := source.getPayload().copyInfo
	if info == (copyInfo{}) {
		info.sourceItem = source.Item()
	}
	isDefault := info.isSingleCopy || info.sourceItem != nil && r.game.loader == nil && info.sourceItem.Count == 1
	switch {
	case info == copyInfo{} || result.kind == Odds:
		return result
	case isDefault && result.payload == nil: // Avoids an allocation.
		return result
	}
	return result.withCopyInfo(info)
}

// expandPieces repeats each entry by getCount, as single copies.
func (r *evaluation) expandPieces(list []Value, getCount func(entry Value, index int) int) (pieces []Value) {
	for index, entry := range list {
		if count := getCount(entry, index); r.consumeSteps(4 * count) {
			if entry.payload != nil {
				entry = entry.withCopyInfo(singleCopy)
			}
			pieces = append(pieces, slices.Repeat([]Value{entry}, count)...)
		}
	}
	return pieces
}

func (r *evaluation) listPieces(list []Value) []Value {
	return r.expandPieces(list, func(entry Value, _ int) int { return r.countPieces(entry) })
}

// warnIfCountsIgnored reports a statistic over results of map() that their items' counts would change.
// isRatio means that equal counts cancel out.
func (c callContext) warnIfCountsIgnored(list []Value, isRatio bool) {
	if !slices.ContainsFunc(list, func(entry Value) bool { return entry.getPayload().copyInfo.sourceItem != nil }) {
		return
	}
	isAffected := slices.ContainsFunc(list, func(entry Value) bool {
		if isRatio {
			return c.countPieces(entry)*c.getCopyCount(list[0]) != c.getCopyCount(entry)*c.countPieces(list[0])
		}
		return c.countPieces(entry) != c.getCopyCount(entry)
	})
	if isAffected && c.err == nil && !c.site.hasWarned.Swap(true) {
		c.evaluator.Diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExpressionAmbiguous, c.site.location, "%s ignores the items' counts here, because map gives one entry for each row", c.site.name).
			WithHint(fmt.Sprintf("to count every copy, write %[1]s(cards, .cost); to count each row once, write %[1]s(copies(cards, 1), .cost)", c.site.name)))
	}
}
