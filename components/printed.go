package components

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
)

// A readLog records the data that a pass has read.
type readLog struct {
	values          concurrentSet[string]
	collections     concurrentSet[*Collection]
	printedFields   concurrentSet[*Field]
	conditionFields concurrentSet[*Field] // The fields read in a condition.
}

// PrintedData is the subset of a game's data that appears in printed output. The rest may be private notes.
type PrintedData struct {
	collections map[string]map[string]bool // the fields of each table or component that is printed from
	values      map[string]bool            // by path: true for one that was read, false for its ancestors
}

// HasCollection reports whether anything is printed from a table or component. A board's spaces go by the name "board.spaces".
func (p PrintedData) HasCollection(name string) bool { return p.collections[name] != nil }

// HasField reports whether a column is printed.
func (p PrintedData) HasField(collection, field string) bool { return p.collections[collection][field] }

// HasValue reports whether an entry of [values] is printed, by its path, such as "hand.most".
func (p PrintedData) HasValue(path string) bool {
	_, isRead := p.values[path]
	return isRead || slices.ContainsFunc(listAncestorPaths(path), func(ancestor string) bool { return p.values[ancestor] })
}

func listAncestorPaths(path string) (ancestors []string) {
	for i, r := range path {
		if r == '.' {
			ancestors = append(ancestors, path[:i])
		}
	}
	return ancestors
}

// CollectPrintedData merges what the passes have read so far. Each must come from NewPrintEvaluator.
func (g *Game) CollectPrintedData(passes ...*Evaluator) PrintedData {
	p := PrintedData{map[string]map[string]bool{}, map[string]bool{}}
	for _, pass := range passes {
		for name := range pass.reads.values.iterateMembers {
			p.values[name] = true
			for _, ancestor := range listAncestorPaths(name) {
				if _, exists := p.values[ancestor]; !exists {
					p.values[ancestor] = false
				}
			}
		}
		for c := range pass.reads.collections.iterateMembers {
			name := c.Name
			if c.parentBoard != nil {
				name += ".spaces"
			}
			if p.collections[name] == nil {
				p.collections[name] = map[string]bool{}
			}
			for _, field := range c.Fields {
				p.collections[name][field.Name] = p.collections[name][field.Name] || pass.reads.isPrinted(c, field)
			}
		}
	}
	return p
}

// isPrinted reports whether field is printed. A field read only in conditions counts unless it is a note or has multi-word text:
// `if = "notes"` prints no note.
func (log *readLog) isPrinted(c *Collection, field *Field) bool {
	return log.printedFields.hasMember(field) || log.conditionFields.hasMember(field) && !field.IsNote() && !slices.ContainsFunc(c.Items, func(item *Item) bool {
		v := item.getCell(field)
		return v.kind == Text && strings.Contains(v.text, " ")
	})
}

// MarkFieldPrinted records that field is drawn without an expression. A nil field denotes the item IDs.
func (e *Evaluator) MarkFieldPrinted(c *Collection, field *Field) { e.markFieldRead(c, field, false) }

// ReadField returns v.GetField(name) and records the field as printed.
func (e *Evaluator) ReadField(v Value, name string) Value {
	if item := v.Item(); item != nil {
		e.markNameRead(item.Collection, name, false)
	}
	r := evaluation{source: &source{game: e.Game, evaluator: e}}
	r.consumeReadSteps(v.GetField(name))
	return v.GetField(name)
}

// markNameRead is markFieldRead for a field's name. Without a column of its own, "name" reads the label column.
func (e *Evaluator) markNameRead(c *Collection, name string, isCondition bool) {
	if e.reads == nil {
		return
	}
	field := c.GetField(name)
	if field == nil && name == "name" {
		field = c.labelField
	}
	e.markFieldRead(c, field, isCondition)
}

func (e *Evaluator) markFieldRead(c *Collection, field *Field, isCondition bool) {
	if e.reads == nil {
		return
	}
	switch e.reads.collections.addMember(c); {
	case field == nil:
	case isCondition:
		e.reads.conditionFields.addMember(field)
	default:
		e.reads.printedFields.addMember(field)
	}
}

// markLabelsRead records the label column of each item in v, since that is the item's text.
func (r *evaluation) markLabelsRead(v Value) {
	if item := v.Item(); item != nil {
		r.evaluator.markFieldRead(item.Collection, item.Collection.labelField, r.isInCondition)
		return
	}
	for _, entry := range v.getPayload().list {
		if r.markLabelsRead(entry); v.payload.collection != nil {
			break // All rows have the same label column.
		}
	}
}

// EvalCondition evaluates the expression in scope as a boolean.
func (e *Expr) EvalCondition(scope Scope) (bool, *diag.Diagnostic) {
	v, diagnostic := e.runEvaluation(evaluation{source: &e.source, scope: scope, isInCondition: true})
	if v.kind == Odds {
		return false, newOddsError("as a condition", e.location)
	}
	return v.IsTruthy(), diagnostic
}
