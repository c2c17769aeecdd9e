package components

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr/ast"

	"punchboard/components/dice"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A Die is an entry of [dice]: a roll of one or more identical dice.
type Die struct {
	Name  string
	Roll  int
	Faces []Value
	// HasError is true if the settings are invalid. The error has been reported.
	HasError bool

	node              *tomltree.Node
	game              *Game
	value             Value
	result            *resultFormula // result is nil unless the result key is set.
	distributionCache sync.Map       // Maps a dice count to its *dice.Distribution.
}

// Value returns the die as an Odds value for the distribution of its roll.
func (d *Die) Value() Value {
	return d.game.resolveOnce(&d.value, d.node, "the die "+d.Name, func() Value {
		if diagnostic := d.readSettings(); diagnostic != nil {
			d.HasError = true
			return Value{}.withError(d.game.reportLoadError(diagnostic))
		}
		return Value{kind: Odds, text: d.Name, location: d.node, payload: &valuePayload{die: d}}
	})
}

func (d *Die) readSettings() *diag.Diagnostic {
	parseCount := func(key string, v Value, fallback, maxValue int) (int, *diag.Diagnostic) {
		n, ok := v.Number()
		switch {
		case v.getError() != nil:
			return 0, v.getError()
		case d.node.Get(key) == nil:
			return fallback, nil
		case !ok || n < 1 || n != math.Trunc(n) || n > float64(maxValue):
			return 0, diag.Errorf(diag.CodeOutOfRange, d.node.Get(key), "%s must be a whole number from 1 to %d, and this is %s", key, maxValue, v.Describe())
		}
		return int(n), nil
	}
	var diagnostic *diag.Diagnostic
	if d.Roll, diagnostic = parseCount("roll", d.game.evaluator.interpolateNode(d.node.Get("roll")), 1, limits.MaxDice); diagnostic != nil {
		return diagnostic
	}
	if faces := d.game.evaluator.interpolateNode(d.node.Get("faces")); faces.kind == List {
		if d.Faces = faces.List(); len(d.Faces) == 0 || len(d.Faces) > limits.MaxDieFaces {
			return diag.Errorf(diag.CodeLimitExceeded, d.node.Get("faces"), "a die has from 1 to %d faces", limits.MaxDieFaces)
		}
	} else {
		sideCount, diagnostic := parseCount("faces", faces, 6, limits.MaxDieFaces)
		if diagnostic != nil {
			return diagnostic
		}
		d.Faces = newNumberedFaces(sideCount)
	}
	if formula := d.node.Get("result"); formula != nil {
		d.result, diagnostic = d.game.compileResult(formula)
	}
	return diagnostic
}

func newNumberedFaces(sideCount int) []Value {
	faces := make([]Value, sideCount)
	for i := range faces {
		faces[i] = NumberValue(float64(i + 1))
	}
	return faces
}

const rollsName = "rolls"

// A resultFormula is a die's compiled result expression, with the static analysis that selects the algorithm for its
// distribution.
type resultFormula struct {
	*Expr
	dependsOnOrder bool // True if the result may depend on the order of the dice.
	// Set if rolls is read by a single sum, count, max or min call: its name, the call, and the enclosing expression with the call's
	// value bound to rolls.
	aggregateName            string
	aggregate, postAggregate compiledNode
}

func (g *Game) compileResult(n *tomltree.Node) (*resultFormula, *diag.Diagnostic) {
	expr, diagnostic := g.evaluator.CompileExpr(n.Text(), n, CompileScope{Locals: []string{rollsName}})
	if diagnostic != nil {
		return nil, diagnostic
	}
	var foldCall *ast.BuiltinNode
	readCount, hasLet := 0, false
	isRolls := func(node ast.Node) bool {
		identifier, ok := node.(*ast.IdentifierNode)
		return ok && identifier.Value == rollsName
	}
	visitNodes(expr.tree, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.VariableDeclaratorNode:
			hasLet = true // The aggregate may reference the bound name.
		case *ast.BuiltinNode:
			isAdditive, isExtremum := n.Name == "sum" || n.Name == "count", (n.Name == "max" || n.Name == "min") && len(n.Arguments) == 1
			if (isAdditive || isExtremum) && len(n.Arguments) > 0 && isRolls(n.Arguments[0]) {
				foldCall = n
			}
		}
		if isRolls(node) {
			readCount++
		}
	})
	readsOrder, isUnsortedList := analyzeOrder(expr.tree, isRolls)
	r := &resultFormula{Expr: expr, dependsOnOrder: readsOrder || isUnsortedList}
	if readCount == 1 && foldCall != nil && !r.dependsOnOrder {
		inner := compiler{source: &expr.source}
		r.aggregate = inner.compileNode(foldCall)
		total := compiledNode{eval: func(r *evaluation) Value { return r.scope.getLocal(rollsName) }, needsScope: true}
		outer := compiler{source: &expr.source, substitutions: map[ast.Node]compiledNode{foldCall: total}}
		if r.postAggregate = outer.compileNode(expr.tree); inner.err == nil && !hasLet {
			r.aggregateName = foldCall.Name
		}
	}
	return r, nil
}

// getDistribution returns the cached distribution of n dice, or nil after an error.
func (d *Die) getDistribution(r *evaluation, n int, location diag.Location) *dice.Distribution {
	if cached, ok := d.distributionCache.Load(n); ok {
		return cached.(*dice.Distribution)
	}
	odds, err := d.computeDistribution(r, n)
	if err != nil {
		if n == d.Roll && d.node != nil {
			location = d.node
		}
		r.setError(diag.FromError(diag.CodeLimitExceeded, location, err))
	}
	if r.err != nil {
		return nil
	}
	d.distributionCache.Store(n, odds)
	return odds
}

func (d *Die) computeDistribution(r *evaluation, n int) (*dice.Distribution, error) {
	evalResult := func(t compiledNode, rolls Value) (dice.Outcome, error) {
		return r.evalOutcome(d.result.location, func() Value { return r.evalNested(t, Scope{}.WithLocal(rollsName, rolls), d.result.location) })
	}
	faces := make([]dice.Outcome, len(d.Faces))
	for i, face := range d.Faces {
		if faces[i] = toOutcome(face); d.result != nil && d.result.aggregateName != "" {
			var err error
			if faces[i], err = evalResult(d.result.aggregate, ListValue(d.Faces[i:i+1])); err != nil {
				return nil, err
			}
		}
	}
	switch hasTextFaces := slices.ContainsFunc(faces, func(o dice.Outcome) bool { return o.Kind == dice.KindText }); {
	case d.result == nil && !hasTextFaces:
		return dice.NewDie(faces...).SumRolls(n)
	case d.result == nil:
		return d.enumerateRolls(n, dice.EnumerateUnorderedRolls, joinFaceTexts)
	case d.result.dependsOnOrder:
		return d.enumerateRolls(n, dice.EnumerateOrderedRolls, func(rolls Value) (dice.Outcome, error) { return evalResult(d.result.root, rolls) })
	case d.result.aggregateName == "":
		return d.enumerateRolls(n, dice.EnumerateUnorderedRolls, func(rolls Value) (dice.Outcome, error) { return evalResult(d.result.root, rolls) })
	}
	odds, err := aggregateRolls(dice.NewDie(faces...), n, d.result.aggregateName)
	if err != nil {
		return nil, err
	}
	return odds.MapOutcomes(func(o dice.Outcome) (dice.Outcome, error) { return evalResult(d.result.postAggregate, OutcomeValue(o)) })
}

func aggregateRolls(die *dice.Distribution, n int, aggregateName string) (*dice.Distribution, error) {
	switch aggregateName {
	case "max":
		return die.FoldRolls(n, math.Max)
	case "min":
		return die.FoldRolls(n, math.Min)
	}
	return die.SumRolls(n)
}

// joinFaceTexts returns the outcome of dice with text faces: the non-blank faces, sorted and comma-separated.
func joinFaceTexts(rolls Value) (dice.Outcome, error) {
	var words []string
	for _, face := range slices.SortedFunc(slices.Values(rolls.List()), CompareValues) {
		if face.Text() != "" {
			words = append(words, face.Text())
		}
	}
	if words == nil {
		return blankOutcome, nil
	}
	return dice.NewTextOutcome(strings.Join(words, ", ")), nil
}

// sortIfUnsorted sorts v if isUnsortedList is set, so that permutations of a hand are one outcome.
func sortIfUnsorted(v Value, isUnsortedList bool) Value {
	if !isUnsortedList || v.kind != List {
		return v
	}
	return ListValue(slices.SortedFunc(slices.Values(v.List()), CompareValues))
}

type enumerateFunc func(copyCounts []int, n int, result dice.ScoreFunc) (*dice.Distribution, error)

func (d *Die) enumerateRolls(n int, enumerate enumerateFunc, result func(Value) (dice.Outcome, error)) (*dice.Distribution, error) {
	return enumerateOutcomes(d.Faces, slices.Repeat([]int{1}, len(d.Faces)), n, enumerate, result)
}

// enumerateOutcomes evaluates result for every roll or hand of size n. Entries with the same identity key are merged.
func enumerateOutcomes(entries []Value, copyCounts []int, n int, enumerate enumerateFunc, result func(Value) (dice.Outcome, error)) (*dice.Distribution, error) {
	var kinds []Value
	var totals []int
	index := map[string]int{}
	for i, entry := range entries {
		key := getIdentityKey(entry)
		kind, exists := index[key]
		if !exists {
			if entry.payload != nil {
				entry = entry.withCopyInfo(singleCopy)
			}
			kind, index[key] = len(kinds), len(kinds)
			kinds, totals = append(kinds, entry), append(totals, 0)
		}
		totals[kind] += copyCounts[i]
	}
	return enumerate(totals, n, func(picks []int) (dice.Outcome, error) {
		picked := make([]Value, len(picks))
		for i, pick := range picks {
			picked[i] = kinds[pick]
		}
		return result(ListValue(picked))
	})
}
