package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/simulate/script"
	"punchboard/internal/diag"
)

var sections = []string{"values", "components", "tables", "dice"}

func (r *Rules) listNames(section string) (names []string) {
	switch section {
	case "values":
		return r.Game.Config.Values.Keys()
	case "dice":
		return r.Game.Config.Dice.Keys()
	case "tables":
		for _, table := range r.Game.Tables {
			names = append(names, table.Name)
		}
		return names
	}
	return r.Game.Config.Components.Keys()
}

func (r *Rules) findSections(name string) []string {
	return slices.DeleteFunc(slices.Clone(sections), func(section string) bool { return !slices.Contains(r.listNames(section), name) })
}

func (r *Rules) hasName(name string) bool {
	return slices.Contains(sections, name) || len(r.findSections(name)) > 0
}

func (r *Rules) getName(name string, location diag.Location) (value, *diag.Diagnostic) {
	r.usedNames[name] = true
	switch found := r.findSections(name); len(found) {
	case 0:
		return newRecord(r.listNames(name), func(key string) value { return r.convertEntry(name, key) }), nil
	case 1:
		return r.convertEntry(found[0], name), nil
	default:
		for i := range found {
			found[i] += "." + name
		}
		return nil, diag.Errorf(diag.CodeExpressionAmbiguous, location, "%q could mean more than one thing here", name).WithHint("write " + schema.JoinWithOr(found))
	}
}

func (r *Rules) convertEntry(section, name string) value {
	switch section {
	case "values":
		return r.convertValue(r.Game.GetValue(name))
	case "dice":
		return &die{source: r.Game.GetDie(name)}
	}
	source := r.Game.GetCollection(name)
	if source == nil {
		return starlark.None
	}
	if source.Board == nil {
		return r.convertCollection(source)
	}
	return r.convertCollection(source.Board.Spaces)
}

func (r *Rules) convertValue(v components.Value) value {
	switch v.Kind() {
	case components.Number:
		n, _ := v.Number()
		return script.NewNumber(n)
	case components.Bool:
		return starlark.Bool(v.IsTruthy())
	case components.Text:
		if _, isNumeric := v.Number(); !isNumeric && !v.IsTruthy() {
			return starlark.False // a word such as "no"
		}
		return starlark.String(v.Text())
	case components.Reference:
		r.convertCollection(v.Item().Collection)
		if d := r.definitionsByItem[v.Item()]; d != nil {
			return &d.faceUp
		}
	case components.List:
		elements := make([]value, len(v.List()))
		for i, element := range v.List() {
			elements[i] = r.convertValue(element)
		}
		list := starlark.NewList(elements)
		list.Freeze()
		return list
	case components.Record:
		return newRecord(v.Keys(), func(key string) value { return r.convertValue(v.GetField(key)) })
	case components.Odds:
		if source := r.Game.GetDie(v.Text()); source != nil {
			return &die{source: source}
		}
	}
	return starlark.None
}

func (r *Rules) convertCollection(source *components.Collection) *collection {
	if c := r.collections[source]; c != nil {
		return c
	}
	c := &collection{source: source, fieldNames: []string{"id", "name", "count"}}
	r.collections[source] = c
	for _, field := range source.Fields {
		if !slices.Contains(c.fieldNames, field.Name) {
			c.fieldNames = append(c.fieldNames, field.Name)
		}
	}
	c.byItem = map[*components.Item]*definition{}
	for position, sourceItem := range source.Items {
		d := &definition{source: sourceItem, collection: c, index: len(r.definitions), position: position, key: HashText(source.Name + "/" + sourceItem.ID)}
		d.faceUp = item{definition: d, visibleTo: everyone}
		r.definitions, c.definitions = append(r.definitions, d), append(c.definitions, d)
		r.definitionsByItem[sourceItem], c.byItem[sourceItem] = d, d
	}
	for _, d := range c.definitions {
		d.fields = []value{starlark.String(d.source.ID), starlark.String(d.source.Name()), starlark.MakeInt(d.source.Count)}
		for _, name := range c.fieldNames[len(d.fields):] {
			cell, field := d.source.GetField(name), source.GetField(name)
			if n, isNumeric := cell.Number(); field.IsList {
				cell = components.ListValue(cell.List())
			} else if field.IsNumeric && isNumeric && cell.Kind() != components.Bool {
				cell = components.NumberValue(n)
			}
			d.fields = append(d.fields, r.convertValue(cell))
		}
	}
	if owner := r.Game.GetCollection(source.Name); owner != nil && owner.Board != nil && owner.Board.Spaces == source {
		c.board = newBoard(c)
	}
	c.computeTraits()
	return c
}
