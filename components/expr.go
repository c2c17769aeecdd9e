package components

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A CompileScope declares the names available to an expression, in addition to the game's global names.
type CompileScope struct {
	Collection *Collection // The collection whose fields are in scope, or nil.
	Locals     []string
	Keys       []string // The keys of the table in `it`, bound like locals. They shadow item fields, but not global names.
}

// A Scope binds the names of a CompileScope to values.
type Scope struct {
	Item   *Item
	locals *binding
}

type binding struct {
	name  string
	value Value
	outer *binding
}

// WithLocal returns a copy of s with name bound to v.
func (s Scope) WithLocal(name string, v Value) Scope {
	s.locals = &binding{name, v, s.locals}
	return s
}

func (s Scope) getLocal(name string) Value {
	for b := s.locals; b != nil; b = b.outer {
		if b.name == name {
			return b.value
		}
	}
	return Value{}
}

// An Expr is a compiled expression. expr-lang only parses it; this package evaluates the AST, so that blanks are 0, fractions
// stay exact and values keep their source location.
type Expr struct {
	source
	tree           ast.Node
	root           compiledNode
	readsItem      bool
	locals         []string
	stepLimitError atomic.Pointer[diag.Diagnostic] // Set once the step limit is exceeded, so that later evaluations fail immediately.
}

// source is an expression's text, location and compile scope.
type source struct {
	game         *Game
	evaluator    *Evaluator
	text         string
	location     diag.Location
	compileScope CompileScope
}

// The parser accepts # and .field only inside its builtin calls, so every expression is wrapped in one.
const (
	prologue = "map(0,("
	epilogue = "\n))"
)

func (s *source) toLocation(location file.Location) diag.Location {
	offset := 0
	for n := location.From - len(prologue); n > 0 && offset < len(s.text); n-- {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return diag.OffsetLocation(s.location, offset)
}

// CompileExpr compiles text, which starts at location. Evaluating it consumes the evaluator's step budget.
func (evaluator *Evaluator) CompileExpr(text string, location diag.Location, compileScope CompileScope) (*Expr, *diag.Diagnostic) {
	e := &Expr{source: source{evaluator.Game, evaluator, text, location, compileScope}}
	var diagnostic *diag.Diagnostic
	if e.tree, diagnostic = e.parseExpression(); diagnostic != nil {
		return nil, diagnostic
	}
	c := compiler{source: &e.source}
	if e.root = c.compileNode(e.tree); c.err != nil {
		return nil, c.err
	}
	e.readsItem, e.locals = c.readsItem, c.localsRead
	return e, nil
}

func (s *source) parseExpression() (ast.Node, *diag.Diagnostic) {
	if strings.TrimSpace(s.text) == "" {
		return nil, diag.Errorf(diag.CodeExpressionSyntax, s.location, "this expression is empty").WithHint(`put a name in it; a brace that should print is written \{`)
	}
	if len(s.text) > limits.MaxTextBytes {
		return nil, diag.Errorf(diag.CodeLimitExceeded, s.location, "this expression is longer than %d bytes, which is the limit", limits.MaxTextBytes)
	}
	parsed, err := parser.Parse(prologue + s.text + epilogue)
	var syntaxError *file.Error
	if errors.As(err, &syntaxError) {
		return nil, s.newSyntaxError(syntaxError)
	}
	if outer, ok := parsed.Node.(*ast.BuiltinNode); ok && outer.Location().From == 0 {
		return s.checkSyntax(outer.Arguments[1].(*ast.PredicateNode).Node)
	}
	return nil, diag.Errorf(diag.CodeExpressionSyntax, s.location, "this expression has unbalanced brackets")
}

func (s *source) newSyntaxError(err *file.Error) *diag.Diagnostic {
	runes, from := []rune(s.text), err.From-len(prologue)
	diagnostic := diag.Errorf(diag.CodeExpressionSyntax, s.toLocation(err.Location), "this expression is incomplete").WithHint("is a value or a closing bracket missing?")
	switch message := err.Message; {
	case strings.Contains(message, "not terminated"):
		diagnostic = diag.Errorf(diag.CodeExpressionSyntax, diagnostic.Location, "a quote in this expression is never closed")
	case strings.Contains(message, "exceeds"):
		diagnostic = diag.Errorf(diag.CodeLimitExceeded, s.location, "this expression exceeds the parser's size limit")
	case strings.HasPrefix(message, "expected at least"):
		diagnostic = diag.Errorf(diag.CodeExpressionSyntax, diagnostic.Location, "this function needs a list, a comma, and what to do with each entry").WithHint("as in filter(cards, .cost > 2)")
	case strings.Contains(message, "cannot be mixed"):
		diagnostic = diag.Errorf(diag.CodeExpressionSyntax, diagnostic.Location, "?? needs brackets around it here")
	case from >= 0 && from < len(runes):
		token := string(runes[from:min(max(err.To-len(prologue), from+1), len(runes))])
		diagnostic = diag.Errorf(diag.CodeExpressionSyntax, diagnostic.Location, "this expression can't be read at %q", token)
		switch {
		case token == "=":
			diagnostic.Hint = "to compare, write =="
		case strings.ContainsAny(token, "“”‘’"):
			diagnostic.Hint = "use straight quotes"
		}
	}
	errorOffset := min(max(from, 0), len(runes))
	before, rest := string(runes[:errorOffset]), string(runes[errorOffset:])
	diagnostic = diagnostic.WithHint(getFormulaHint(before, rest))
	if words, next := strings.Fields(before), nameTokenPattern().FindString(rest); len(words) > 0 && next != "" && strings.HasPrefix(rest, next) {
		diagnostic = diagnostic.WithHint(s.getHeaderHint(words[len(words)-1] + " " + next))
	}
	trimmed := strings.TrimSpace(s.text)
	if strings.HasPrefix(trimmed, "{") {
		return diagnostic.WithHint("this is already an expression, so it needs no braces")
	}
	return diagnostic.WithHint(s.getHeaderHint(s.text))
}

// getHeaderHint returns a hint if text is a column header that is not a valid identifier, such as "Hit Points".
func (s *source) getHeaderHint(text string) string {
	if s.compileScope.Collection == nil {
		return ""
	}
	field := s.compileScope.Collection.GetField(strings.TrimSpace(text))
	if field == nil {
		return ""
	}
	if first, _ := utf8.DecodeRuneInString(field.Name); field.Name == FieldName(field.Name) && (first < '0' || first > '9') && !slices.Contains(keywords, field.Name) {
		return "that column is written " + field.Name
	}
	return `that column is written item["` + field.Header + `"]`
}

var keywords = []string{"in", "or", "and", "not", "if", "else", "let", "matches", "contains"}

// ReadsItem reports whether the expression depends on Scope.Item.
func (e *Expr) ReadsItem() bool { return e.readsItem }

// Locals returns the local names that the expression reads.
func (e *Expr) Locals() []string { return e.locals }

// EvalValue evaluates the expression in scope. On error, the value is blank.
func (e *Expr) EvalValue(scope Scope) (Value, *diag.Diagnostic) {
	return e.runEvaluation(evaluation{source: &e.source, scope: scope})
}

var evaluationPool = sync.Pool{New: func() any { return new(evaluation) }}

func (e *Expr) runEvaluation(initial evaluation) (Value, *diag.Diagnostic) {
	if diagnostic := e.stepLimitError.Load(); diagnostic != nil {
		return Value{}, diagnostic
	}
	if diagnostic := e.evaluator.stepLimitError.Load(); diagnostic != nil {
		return Value{}, diagnostic
	}
	var r *evaluation
	if _, isName := e.tree.(*ast.IdentifierNode); isName { // the commonest expression, whose value never retains r
		r = evaluationPool.Get().(*evaluation)
		defer evaluationPool.Put(r)
	} else {
		r = new(evaluation)
	}
	*r = initial
	v := e.root.eval(r)
	if e.evaluator.reads != nil && !r.isInCondition && (v.kind == Reference || v.kind == List || v.kind == Record) {
		r.consumeReadSteps(v) // An item in the result prints as its label, which counts as a read.
	}
	if r.stepCount > limits.MaxExpressionSteps {
		e.stepLimitError.Store(r.err)
	}
	const maxUnchargedSteps = 50 // The total of shorter evaluations is bounded by the row and layer limits.
	if r.stepCount > maxUnchargedSteps {
		r.consumePassSteps(r.stepCount)
	}
	if r.err != nil {
		return Value{}, r.err
	}
	return v, nil
}
