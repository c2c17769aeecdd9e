package components

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/expr-lang/expr/ast"

	"punchboard/components/schema"
	"punchboard/internal/diag"
)

// A function is declared by its signature, as in "total(list, [#worth])". A parameter in [brackets] is optional, one with # is
// evaluated per entry, and … is variadic.
type function struct {
	signature      string
	implementation func(callContext) Value
}

var functions map[string]function

func init() {
	functions = map[string]function{}
	for _, definition := range slices.Concat(newListFunctions(), newScalarFunctions(), newRuleFunctions(), newBoardFunctions(), newOddsFunctions()) {
		name, _, _ := strings.Cut(definition.signature, "(")
		functions[name] = definition
	}
}

// FunctionNames returns the sorted names of the expression functions.
func FunctionNames() []string { return slices.Sorted(maps.Keys(functions)) }

func (f function) listParameters() []string {
	_, list, _ := strings.Cut(strings.TrimSuffix(f.signature, ")"), "(")
	return strings.Split(list, ", ")
}

// A callSite is a compiled function call.
type callSite struct {
	name         string
	location     diag.Location
	args         []compiledNode
	argLocations []diag.Location
	cachedResult atomic.Pointer[Value] // Set only if the call is a constant expression.

	hasWarned atomic.Bool
	// Set only for hands(); see analyzeOrder.
	readsOrder, isUnsortedList bool
	// Set only for hands(); see findHandProbes.
	cardProbes    []compiledNode
	canGroupCards bool

	query     *listQuery                    // See planListQuery.
	distances atomic.Pointer[distanceTable] // Set only for distance().
}

func (c *compiler) compileCall(node ast.Node, name string, args []ast.Node) compiledNode {
	s := &callSite{name: name, location: c.toLocation(node.Location())}
	definition, ok := functions[name]
	if slices.Contains([]string{"now", "date", "duration", "timezone"}, name) {
		return c.setError(diag.Errorf(diag.CodeInvalidArgument, s.location, "expressions have no clock, so that a game prints the same every day").WithHint("put the date under [values]"))
	}
	if !ok {
		return c.setError(diag.Errorf(diag.CodeUnknownName, s.location, "unknown function %q", name).WithHint(diag.SuggestName(name, FunctionNames())).WithHint(getFormulaFunctionHint(name)))
	}
	parameters := definition.listParameters()
	minArgCount := slices.IndexFunc(append(slices.Clip(parameters), "…"), func(p string) bool { return p == "…" || p[0] == '[' })
	if len(args) < minArgCount || len(args) > len(parameters) && parameters[len(parameters)-1] != "…" {
		return c.setError(diag.Errorf(diag.CodeInvalidArgument, s.location, "wrong number of arguments for %s", name).WithHint("it is written " + strings.ReplaceAll(definition.signature, "#", "")))
	}
	if diagnostic := c.checkOutcomeRange(name, args); diagnostic != nil {
		return c.setError(diagnostic)
	}
	var t compiledNode
	for i, node := range args {
		isPerEntry := i < len(parameters) && strings.Contains(parameters[i], "#")
		outer := c.loopDepth
		if isPerEntry {
			if diagnostic := c.checkPerEntryArgument(name, parameters[i], node); diagnostic != nil {
				return c.setError(diagnostic)
			}
			c.loopDepth++
		}
		arg := c.compileNode(node)
		c.loopDepth = outer
		s.args, s.argLocations = append(s.args, arg), append(s.argLocations, c.toLocation(node.Location()))
		t.needsScope, t.needsEntry = t.needsScope || arg.needsScope, t.needsEntry || arg.needsEntry && !isPerEntry
	}
	if c.err != nil {
		return newConstantNode(Value{})
	}
	s.query = c.planListQuery(s, args)
	if name == "hands" {
		s.cardProbes, s.canGroupCards = c.findHandProbes(args[2])
		freePointers := findFreePointers(args[2])
		s.readsOrder, s.isUnsortedList = analyzeOrder(args[2], func(node ast.Node) bool {
			pointer, ok := node.(*ast.PointerNode)
			return ok && freePointers[pointer]
		})
	}
	isConstant := !t.needsScope && !t.needsEntry
	t.eval = func(r *evaluation) Value {
		if cached := s.cachedResult.Load(); cached != nil {
			return *cached
		}
		if !r.consumeSteps(1) {
			return Value{}
		}
		v := definition.implementation(callContext{r, s})
		if isConstant && r.err == nil {
			cached := v
			s.cachedResult.Store(&cached)
		}
		return v
	}
	c.lastSite = s
	return t
}

// A callContext is the evaluation state of one function invocation.
type callContext struct {
	*evaluation
	site *callSite
}

func (c callContext) hasArg(i int) bool { return i < len(c.site.args) }

func (c callContext) evalArg(i int) Value {
	if !c.hasArg(i) {
		return Value{}
	}
	v := c.site.args[i].eval(c.evaluation)
	if v.kind == Odds {
		return c.rejectOdds(v, i)
	}
	return v
}

func (c callContext) getArgLocation(i int) diag.Location {
	if !c.hasArg(i) {
		return c.site.location
	}
	return c.site.argLocations[i]
}

func (c callContext) setErrorf(format string, args ...any) Value {
	return c.setError(diag.Errorf(diag.CodeInvalidArgument, c.site.location, format, args...))
}

func (c callContext) evalNumberArg(i int) float64 {
	return c.toNumber(c.evalArg(i), c.getArgLocation(i))
}

func (c callContext) evalIntArg(i int) int {
	return c.toNonNegativeInt(c.evalArg(i), c.getArgLocation(i))
}

func (r *evaluation) toNonNegativeInt(v Value, location diag.Location) int {
	n := r.toNumber(v, location)
	if n != math.Trunc(n) || n < 0 || n > math.MaxInt32 {
		r.setError(diag.Errorf(diag.CodeTypeMismatch, location, "a whole number from 0 is needed here, and this is %s", v.Describe()))
		return 0
	}
	return int(n)
}

func (c callContext) evalTextArg(i int) string {
	if v := c.evalArg(i); c.consumeNonOddsReadSteps(v) {
		return v.Text()
	}
	return ""
}

func (c callContext) evalListArg(i int) []Value { return c.toList(c.evalArg(i), c.getArgLocation(i)) }

func (r *evaluation) toList(v Value, location diag.Location) []Value {
	if v.kind == Odds || v.kind == Record || v.kind == Bool {
		r.setError(diag.Errorf(diag.CodeTypeMismatch, location, "a list is needed here, and this is %s", v.Describe()))
	}
	if list := v.List(); r.consumeSteps(len(list)) {
		return list
	}
	return nil
}

// evalForEntry evaluates argument i with # bound to entry. It returns entry if that argument is omitted.
func (c callContext) evalForEntry(i int, entry Value, index int) Value {
	if !c.hasArg(i) || !c.consumeSteps(1) {
		return entry
	}
	outer := c.iterationState
	c.entry, c.index = entry, index
	v := c.evalArg(i)
	c.iterationState = outer
	return v
}

// testEntry evaluates argument i for one entry, as a condition.
func (c callContext) testEntry(i int, entry Value, index int) bool {
	return c.toBoolean(c.evalForEntry(i, entry, index), c.getArgLocation(i))
}

// evalForEntries evaluates argument i for every entry of list.
func (c callContext) evalForEntries(i int, list []Value) []Value {
	results := make([]Value, len(list))
	for n, entry := range list {
		results[n] = c.evalForEntry(i, entry, n)
	}
	return results
}

// computeKey returns v.Key() and consumes the steps for reading v.
func (c callContext) computeKey(v Value) string {
	if c.consumeNonOddsReadSteps(v) {
		return v.Key()
	}
	return ""
}

// getIdentityKey is like Value.Key, but differs for items of two collections that share an id.
func getIdentityKey(v Value) string {
	if item := v.Item(); item != nil {
		return item.Collection.Name + "\x00" + item.ID
	}
	return v.Key()
}

// failCondition returns false, and records reason() if this call site is being explained.
func (c callContext) failCondition(reason func() string) Value {
	if c.explainedSite == c.site {
		c.failureReason = reason()
	}
	return BoolValue(false)
}

// summarizeValues describes the first maxListed values and the number of remaining ones.
func summarizeValues(values []Value) string {
	const maxListed = 4
	var descriptions []string
	for _, v := range values[:min(len(values), maxListed)] {
		descriptions = append(descriptions, v.Describe())
	}
	if len(values) > maxListed {
		descriptions = append(descriptions, fmt.Sprintf("%d more", len(values)-maxListed))
	}
	return schema.JoinWithAnd(descriptions)
}
