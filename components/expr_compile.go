package components

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

// A compiledNode is a compiled subexpression.
type compiledNode struct {
	valuePath *string // the path under [values] that eval logs as read; a member access extends it while compiling
	eval      func(*evaluation) Value
	// If both are false, the node is a constant.
	needsScope, needsEntry bool
}

func newConstantNode(v Value) compiledNode {
	return compiledNode{eval: func(*evaluation) Value { return v }}
}

// newCompositeNode returns a node that depends on the scope or entry if any of parts does.
func newCompositeNode(eval func(*evaluation) Value, parts ...compiledNode) compiledNode {
	t := compiledNode{eval: eval}
	for _, part := range parts {
		t.needsScope, t.needsEntry = t.needsScope || part.needsScope, t.needsEntry || part.needsEntry
	}
	return t
}

type compiler struct {
	*source
	letNames       []string
	loopDepth      int                       // The number of enclosing per-entry arguments.
	substitutions  map[ast.Node]compiledNode // Precompiled replacements for AST nodes.
	compiledByNode map[ast.Node]compiledNode // The nodes inside per-entry arguments.
	lastSite       *callSite
	readsItem      bool
	localsRead     []string
	err            *diag.Diagnostic
}

func (c *compiler) setError(diagnostic *diag.Diagnostic) compiledNode {
	if c.err == nil {
		c.err = diagnostic
	}
	return newConstantNode(Value{})
}

func (c *compiler) compileAll(nodes []ast.Node) []compiledNode {
	terms := make([]compiledNode, len(nodes))
	for i, node := range nodes {
		terms[i] = c.compileNode(node)
	}
	return terms
}

func (c *compiler) compileNode(node ast.Node) compiledNode {
	compiled := c.compileByType(node)
	if c.loopDepth > 0 {
		if c.compiledByNode == nil {
			c.compiledByNode = map[ast.Node]compiledNode{}
		}
		c.compiledByNode[node] = compiled
	}
	return compiled
}

func (c *compiler) compileByType(node ast.Node) compiledNode {
	if t, ok := c.substitutions[node]; ok {
		return t
	}
	switch n := node.(type) {
	case nil, *ast.NilNode:
		return newConstantNode(Value{})
	case *ast.IntegerNode:
		return newConstantNode(NumberValue(float64(n.Value)))
	case *ast.FloatNode:
		return newConstantNode(NumberValue(n.Value))
	case *ast.BoolNode:
		return newConstantNode(BoolValue(n.Value))
	case *ast.StringNode:
		return newConstantNode(TextValue(n.Value))
	case *ast.IdentifierNode:
		return c.compileIdentifier(n)
	case *ast.PointerNode:
		return c.compilePointer(n)
	case *ast.UnaryNode:
		return c.compileUnary(n)
	case *ast.BinaryNode:
		return c.compileBinary(n)
	case *ast.ChainNode:
		return c.compileNode(n.Node)
	case *ast.PredicateNode:
		return c.compileNode(n.Node)
	case *ast.MemberNode:
		return c.compileMember(n)
	case *ast.SliceNode:
		return c.compileSlice(n)
	case *ast.BuiltinNode:
		return c.compileCall(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.compileCall(n, callee.Value, n.Arguments)
		}
		return c.setError(diag.Errorf(diag.CodeExpressionSyntax, c.toLocation(n.Location()), "a function can't follow a dot").WithHint("write upper(name), and not name.upper()"))
	case *ast.ConditionalNode:
		condition, thenNode, elseNode := c.compileNode(n.Cond), c.compileNode(n.Exp1), c.compileNode(n.Exp2)
		return newCompositeNode(func(r *evaluation) Value {
			if r.evalCondition(condition) {
				return thenNode.eval(r)
			}
			return elseNode.eval(r)
		}, condition, thenNode, elseNode)
	case *ast.VariableDeclaratorNode:
		return c.compileLet(n)
	case *ast.ArrayNode:
		entries := c.compileAll(n.Nodes)
		return newCompositeNode(func(r *evaluation) Value { return ListValue(r.evalAll(entries)) }, entries...)
	case *ast.MapNode:
		return c.compileTable(n)
	}
	return c.setError(diag.Errorf(diag.CodeExpressionSyntax, c.toLocation(node.Location()), "this syntax is not supported in an expression"))
}

func (r *evaluation) evalAll(terms []compiledNode) []Value {
	values := make([]Value, len(terms))
	r.consumeSteps(len(terms))
	for i, t := range terms {
		values[i] = t.eval(r).withCopyInfo(copyInfo{})
	}
	return values
}

func (c *compiler) compileLet(n *ast.VariableDeclaratorNode) compiledNode {
	value := c.compileNode(n.Value)
	c.letNames = append(c.letNames, n.Name)
	body := c.compileNode(n.Expr)
	c.letNames = c.letNames[:len(c.letNames)-1]
	return newCompositeNode(func(r *evaluation) Value {
		outer := r.scope
		r.scope = outer.WithLocal(n.Name, value.eval(r))
		v := body.eval(r)
		r.scope = outer
		return v
	}, value, body)
}

func (c *compiler) compileTable(n *ast.MapNode) compiledNode {
	var keys, values []compiledNode
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		keys, values = append(keys, c.compileNode(pair.Key)), append(values, c.compileNode(pair.Value))
	}
	return newCompositeNode(func(r *evaluation) Value {
		names := make([]string, len(keys))
		for i, key := range r.evalAll(keys) {
			names[i] = key.Key()
		}
		return newRecordValue(names, r.evalAll(values)...)
	}, slices.Concat(keys, values)...)
}

func (c *compiler) compilePointer(n *ast.PointerNode) compiledNode {
	if c.loopDepth == 0 {
		return c.setError(diag.Errorf(diag.CodeExpressionSyntax, c.toLocation(n.Location()), "# and a leading dot mean each entry of a list, and there is no list here").
			WithHint("they belong in a function such as filter(cards, .cost > 2); an item's own field needs no dot"))
	}
	switch n.Name {
	case "":
		return compiledNode{eval: func(r *evaluation) Value { return r.entry }, needsEntry: true}
	case "index":
		return compiledNode{eval: func(r *evaluation) Value { return NumberValue(float64(r.index)) }, needsEntry: true}
	case "acc":
		return compiledNode{eval: func(r *evaluation) Value { return r.accumulator }, needsEntry: true}
	}
	return c.setError(diag.Errorf(diag.CodeUnknownName, c.toLocation(n.Location()), "unknown variable #%s", n.Name).WithHint("write ." + n.Name + " for each entry's field"))
}

func (c *compiler) compileMember(n *ast.MemberNode) compiledNode {
	if t, ok := c.compileQualifiedName(n); ok {
		return t
	}
	operand, key, location := c.compileNode(n.Node), c.compileNode(n.Property), c.toLocation(n.Property.Location())
	member := newCompositeNode(func(r *evaluation) Value {
		r.stepCount++
		container, name := operand.eval(r), key.eval(r)
		v, diagnostic := r.getMember(container, name, location)
		if diagnostic != nil && !n.Optional {
			return r.setError(diagnostic)
		}
		return r.checkValue(v)
	}, operand, key)
	if property, isLiteralKey := n.Property.(*ast.StringNode); isLiteralKey && operand.valuePath != nil {
		*operand.valuePath += "." + property.Value
		member.valuePath = operand.valuePath
	}
	return member
}

func (r *evaluation) getMember(operand, key Value, location diag.Location) (Value, *diag.Diagnostic) {
	switch name := key.Key(); {
	case operand.kind == Blank:
		return operand, nil
	case operand.kind == Reference:
		r.evaluator.markNameRead(operand.payload.item.Collection, name, r.isInCondition)
		if v, ok := operand.payload.item.lookupField(name); ok {
			return v, nil
		}
		return Value{}, operand.payload.item.Collection.newUnknownFieldError(name, location)
	case operand.kind == Record:
		if i := slices.Index(operand.payload.keys, name); i >= 0 {
			return operand.payload.list[i], nil
		}
		return Value{}, diag.Errorf(diag.CodeItemNotFound, location, "there is no %q in %s", name, operand.Describe()).WithHint(diag.SuggestName(name, operand.payload.keys))
	case operand.getPayload().die != nil && (name == "faces" || name == "roll"):
		if name == "roll" {
			return NumberValue(float64(operand.payload.die.Roll)), nil
		}
		return ListValue(operand.payload.die.Faces), nil
	case (key.kind == Number || key.kind == Blank) && operand.kind != Odds && operand.kind != Bool:
		return getEntryAtIndex(operand, key, location)
	case operand.getPayload().collection != nil:
		c := operand.payload.collection
		if name == "spaces" && c.Board != nil {
			return c.Board.Spaces.getListValue(), nil
		}
		if item := c.getItemCollection().FindItem(name); item != nil {
			return ItemValue(item), nil
		}
		diagnostic := r.evaluator.newUnknownItemError(c.getItemCollection(), name, location)
		if c.getItemCollection().GetField(name) != nil {
			diagnostic.Hint = "for that field of every item, write map(" + c.Name + ", ." + name + ")"
		}
		return Value{}, diagnostic
	}
	diagnostic := diag.Errorf(diag.CodeUnknownName, location, "%s has no fields, so there is no %q", operand.Describe(), key.Text())
	if operand.kind == Text {
		diagnostic.Hint = `if its column names items, say so: fields.NAME = { ref = "TABLE" }`
	}
	return Value{}, diagnostic
}

func getEntryAtIndex(operand, key Value, location diag.Location) (Value, *diag.Diagnostic) {
	list, index := operand.List(), key.number
	if index < 0 {
		index += float64(len(list))
	}
	if index < 0 || index >= float64(len(list)) || index != math.Trunc(index) {
		return Value{}, diag.Errorf(diag.CodeInvalidArgument, location, "%s has no entry %s", operand.Describe(), key.Text()).WithHint("entries are counted from 0")
	}
	return list[int(index)], nil
}

func (c *compiler) compileSlice(n *ast.SliceNode) compiledNode {
	operand, from, to, location := c.compileNode(n.Node), c.compileNode(n.From), c.compileNode(n.To), c.toLocation(n.Location())
	return newCompositeNode(func(r *evaluation) Value {
		bounds := func(length int) (int, int) {
			bound := func(t compiledNode) int {
				index := r.toNumber(t.eval(r), location)
				if index < 0 {
					index += float64(length)
				}
				return int(min(max(index, 0), float64(length)))
			}
			start, end := bound(from), length
			if n.To != nil {
				end = bound(to)
			}
			return min(start, end), end
		}
		v := operand.eval(r)
		if v.kind == List {
			start, end := bounds(len(v.payload.list))
			return ListValue(v.payload.list[start:end:end])
		}
		if v.kind == Odds || v.kind == Record || v.kind == Bool {
			return r.setError(diag.Errorf(diag.CodeTypeMismatch, location, "a slice needs a list or text, and this is %s", v.Describe()))
		}
		r.consumeReadSteps(v)
		runes := []rune(v.Text())
		start, end := bounds(len(runes))
		return TextValue(string(runes[start:end]))
	}, operand, from, to)
}
