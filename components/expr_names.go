package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"punchboard/components/schema"
	"punchboard/internal/diag"
)

// sections are the qualifiers that disambiguate a name, as in values.x.
var sections = []string{"item", "values", "components", "tables", "dice"}

func (c *compiler) isLocal(name string) bool {
	return slices.Contains(c.letNames, name) || slices.Contains(c.compileScope.Locals, name)
}

func (c *compiler) compileIdentifier(n *ast.IdentifierNode) compiledNode {
	name, location := n.Value, c.toLocation(n.Location())
	isKey := slices.Contains(c.compileScope.Keys, name)
	if c.isLocal(name) || isKey && !slices.ContainsFunc(sections[1:], func(section string) bool { return c.hasEntry(section, name) }) {
		if !slices.Contains(c.letNames, name) && !slices.Contains(c.localsRead, name) {
			c.localsRead = append(c.localsRead, name)
		}
		return compiledNode{eval: func(r *evaluation) Value { return r.checkValue(r.scope.getLocal(name)) }, needsScope: true}
	}
	var qualifiedNames []string
	if isKey {
		qualifiedNames = []string{"it." + name}
	}
	for _, section := range sections {
		if c.hasEntry(section, name) {
			qualifiedNames = append(qualifiedNames, section+"."+name)
		}
	}
	switch collection := c.compileScope.Collection; {
	case len(qualifiedNames) > 1:
		return c.setError(diag.Errorf(diag.CodeExpressionAmbiguous, location, "%q could mean more than one thing here", name).WithHint("write " + schema.JoinWithOr(qualifiedNames)))
	case len(qualifiedNames) == 1:
		section, _, _ := strings.Cut(qualifiedNames[0], ".")
		return c.compileEntry(section, name)
	case name == "game":
		return newConstantNode(c.game.resolveMetadata())
	case collection != nil && name == "item":
		c.readsItem = true
		return compiledNode{eval: func(r *evaluation) Value { return ItemValue(r.scope.Item) }, needsScope: true}
	case name == "values", name == "components", name == "tables":
		return c.compileSection(name)
	case collection != nil && slices.Contains(builtinFieldNames, name):
		return c.compileEntry("item", name)
	}
	return c.setError(c.newUnknownNameError(name, location))
}

// builtinFieldNames are defined for every item, even without a column.
var builtinFieldNames = []string{"id", "name", "number", "count"}

func (c *compiler) hasEntry(section, name string) bool {
	if section == "item" {
		return c.compileScope.Collection != nil && c.compileScope.Collection.GetField(name) != nil
	}
	return c.game.root.Get(section).Get(name) != nil
}

// compileQualifiedName compiles item.x, values.x and the like.
func (c *compiler) compileQualifiedName(n *ast.MemberNode) (compiledNode, bool) {
	qualifier, isName := n.Node.(*ast.IdentifierNode)
	key, isLiteralKey := n.Property.(*ast.StringNode)
	if !isName || !isLiteralKey || c.isLocal(qualifier.Value) {
		return compiledNode{}, false
	}
	section, name, location := qualifier.Value, key.Value, c.toLocation(key.Location())
	switch {
	case section == "game" && schema.GameMetadata.FindKey(name) != nil:
		v := c.game.resolveMetadata().GetField(name)
		return compiledNode{eval: func(r *evaluation) Value { return r.checkValue(v) }}, true
	case section != "game" && !slices.Contains(sections, section):
		return compiledNode{}, false
	case section == "item" && c.compileScope.Collection != nil && slices.Contains(builtinFieldNames, name) || section != "game" && c.hasEntry(section, name):
		return c.compileEntry(section, name), true
	case slices.ContainsFunc(sections, func(other string) bool { return c.hasEntry(other, section) }): // A user-defined name, such as "dice" or "item", shadows the section.
		return compiledNode{}, false
	case n.Optional:
		return newConstantNode(Value{}), true
	case section == "item" && c.compileScope.Collection != nil:
		return c.setError(c.compileScope.Collection.newUnknownFieldError(name, location)), true
	case section == "item":
		return c.setError(diag.Errorf(diag.CodeItemNotFound, c.toLocation(qualifier.Location()), "there is no item here").WithHint(`name one, as in lookup(cards, "dragon").` + name)), true
	case section == "game":
		return c.setError(diag.Errorf(diag.CodeNameNotFound, location, "there is no game.%s", name).WithHint(diag.SuggestName(name, schema.GameMetadata.Names()))), true
	}
	return c.setError(diag.Errorf(diag.CodeNameNotFound, location, "there is no %q under [%s]", name, section).WithHint(diag.SuggestName(name, c.game.root.Get(section).Keys()))), true
}

// compileEntry compiles a reference to name, which must exist in section.
func (c *compiler) compileEntry(section, name string) compiledNode {
	g := c.game
	switch section {
	case "item":
		c.readsItem = true
		if field := c.compileScope.Collection.GetField(name); field != nil {
			c.evaluator.usedFields.addMember(field)
			return compiledNode{eval: func(r *evaluation) Value {
				r.evaluator.markFieldRead(r.scope.Item.Collection, field, r.isInCondition)
				return r.checkValue(r.scope.Item.getCell(field))
			}, needsScope: true}
		}
		return compiledNode{eval: func(r *evaluation) Value {
			if name == "name" {
				r.evaluator.markNameRead(r.scope.Item.Collection, name, r.isInCondition)
			}
			return r.checkValue(r.scope.Item.GetField(name))
		}, needsScope: true}
	case "values":
		c.evaluator.MarkValueUsed(name)
		path := new(name)
		return compiledNode{valuePath: path, eval: func(r *evaluation) Value {
			if reads := r.evaluator.reads; reads != nil {
				reads.values.addMember(*path)
			}
			return r.checkValue(g.resolveValue(name))
		}}
	case "dice":
		die := g.GetDie(name)
		return compiledNode{eval: func(r *evaluation) Value { return r.checkValue(die.Value()) }}
	}
	collection := g.collections[name]
	if collection == nil { // declareCollections rejected the name as a duplicate.
		return newConstantNode(Value{})
	}
	return compiledNode{eval: func(r *evaluation) Value { return r.checkValue(collection.getListValue()) }}
}

// compileSection compiles section as a Record, so that it can be indexed by a computed name.
func (c *compiler) compileSection(section string) compiledNode {
	names := c.game.root.Get(section).Keys()
	nodes := make([]compiledNode, len(names))
	for i, name := range names {
		nodes[i] = c.compileEntry(section, name)
	}
	return compiledNode{eval: func(r *evaluation) Value { return newRecordValue(names, r.evalAll(nodes)...) }}
}

func (c *compiler) newUnknownNameError(name string, location diag.Location) *diag.Diagnostic {
	candidates := slices.Concat(c.letNames, c.compileScope.Locals, c.compileScope.Keys, []string{"game", "true", "false"})
	hint := "a name is a field, a value, a table, a component or a die; text goes in quotes"
	if collection := c.compileScope.Collection; collection != nil {
		candidates = append(candidates, collection.listFieldNames()...)
		hint = "it is no column of " + collection.Name + ", and no value, table, component or die; text goes in quotes"
	}
	if c.isLocal("it") {
		hint = "a field of what is repeated is written it." + name + "; text goes in quotes"
	}
	for _, section := range sections[1:] {
		candidates = append(candidates, c.game.root.Get(section).Keys()...)
	}
	if _, ok := functions[name]; ok {
		hint = "the function is written " + name + "(…)"
	}
	if c.loopDepth > 0 {
		hint = "for each entry's field, write ." + name
	}
	diagnostic := diag.Errorf(diag.CodeUnknownName, location, "unknown name %q", name).WithHint(hint).WithHint(diag.SuggestName(name, candidates))
	if c.loopDepth > 0 && slices.ContainsFunc(c.game.listCollections(), func(collection *Collection) bool { return collection.GetField(name) != nil }) {
		diagnostic.Hint = hint // An exact column match is more likely than a typo.
	}
	if strings.TrimSpace(c.text) != name {
		return diagnostic.WithHint(c.getHeaderHint(c.text))
	}
	return diagnostic
}
