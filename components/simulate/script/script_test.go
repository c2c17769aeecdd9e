package script

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/internal/diag"
)

var sampleBodies = []string{
	"return [(a + b, a - b, a * b, a // b, a % b, a / b, a < b, a >= b, min(a, b), max(a, b)) for a in [-7, 0, 3, 2.5, 1 << 33] for b in [-2, 3]]",
	"return [[0, 1, 2, 3][a:b:c] for a in [None, -9, -1, 2, 9] for b in [None, -9, -2, 1, 9] for c in [None, 2, -1, -3]]",
	"def f(a, b=2, *c, d=4, **e): return a, b, c, d, e\n return f(1), f(1, 3, 5, d=6, x=7), f(*[1, 2, 3], **{'d': 0})",
	"n = 1\n f = lambda: [lambda: n + k for k in range(2)]\n n = 5\n return [g() for g in f()]",
	"x = [1]\n y = x\n y += (2,)\n x[-1] *= 4\n (a, b), c = x, {k: [k for _ in x] for k in x if k}\n return a, b, c, x.pop(), y",
	"out = []\n for i in range(9):\n  if i % 2: continue\n  while i > 3:\n   i -= 3\n   if i == 5: break\n  out.append(i)\n return out",
	"return 0 or 'a', 1 and [], not 2, (1, 2) in [(1, 2)], 'b' not in 'abc', sorted([3, 1], key=lambda n: -n), '%d' % 3, None == 0",
}

var (
	// limitPattern matches our limits, which the reference lacks.
	limitPattern = regexp.MustCompile(`64-bit integer|contains itself|too long`)
	// extensionPattern matches the reference's errors for what we allow, as Python does, and for its step limit.
	extensionPattern = regexp.MustCompile(`unknown (binary|unary) op: .*bool|got bool, want int|during iteration|too many steps`)
)

// assertMatchesReference runs body as a function, here and in the library's interpreter. It reports whether both returned a value.
func assertMatchesReference(t *testing.T, body string) bool {
	t.Helper()
	source := "def compute():\n " + body + "\n"
	program, diagnostics := Compile(&diag.Source{Text: source}, Host{HasName: func(string) bool { return false }})
	if diagnostics != nil || program.Initialize() != nil || program.GetFunction("compute") == nil {
		return false
	}
	var actual Value
	evaluator := program.NewThread()
	defer evaluator.ReleaseMemory()
	evaluator.ResetBudget()
	diagnostic := evaluator.Run(func() {
		actual = evaluator.Call(program.GetFunction("compute"))
		evaluator.Measure(actual)
	})
	if diagnostic != nil && (diagnostic.Code == diag.CodeLimitExceeded || limitPattern.MatchString(diagnostic.Message)) {
		return false
	}
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(100_000)
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	globals, err := starlark.ExecFileOptions(options, thread, "test.star", source, nil)
	if err != nil { // it lacks sum and the other added built-ins
		return false
	}
	expected, err := starlark.Call(thread, globals["compute"], nil, nil)
	if err == nil && (diagnostic != nil || actual.String() != expected.String()) {
		t.Errorf("%s\ngives %v (%v), expected %v", body, actual, diagnostic, expected)
	}
	if err != nil && diagnostic == nil && !extensionPattern.MatchString(err.Error()) {
		t.Errorf("%s\ngives %v, expected the error %v", body, actual, err)
	}
	return err == nil
}

func TestSamplesMatchTheReferenceInterpreter(t *testing.T) {
	for _, body := range sampleBodies {
		if !assertMatchesReference(t, body) {
			t.Errorf("%s\ndid not return a value", body)
		}
	}
}

// grammar maps S (statement), E (expression), V (variable), O (operator) and A (assignment operator) to their expansions.
// The last leafCount expansions of E contain no E.
var grammar = map[string][]string{
	"S": {"V A E", "V A E", "V[E] A E", "V, V = E, E", "V, V = E", "if E: V A E", "for k in E: V A k", "xs.append(E)", "V = [E, E]"},
	"E": {
		"(E O E)", "(E O E)", "(E O E)", "(E O E)", "(-E)", "(~E)", "(not E)", "(E if E else E)", "E[E]", "E[E:E]", "E[::E]", "[E, E]", "(E, E)",
		"{E: E}", "[E for k in E if E]", "{k: E for k in E}", "(lambda p, q=E: p O q)(E)", "len(E)", "min(E, E)", "max(E)", "abs(E)",
		"range(3)", "range(5, -2, -2)", "sorted(E)", "list(E)", "str(E)", "int(E)", "bool(E)", "xs.pop()", "d.get(E, E)", "any(E)", "zip(E, E)",
		"V", "V", "V", "0", "1", "2", "(-3)", "2.0", "0.5", "(1 << 31)", "(1 << 62)", "(-1 << 63)", "'ab'", "''", "True", "None", "[]",
	},
	"V": {"n", "m", "xs", "d", "s"},
	"O": {"+", "-", "*", "/", "//", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "and", "or", "in", "not in"},
	"A": {"=", "+=", "-=", "*=", "//=", "%=", "|="},
}

const leafCount = 17

var nonterminalPattern = regexp.MustCompile(`\b[SEVOA]\b`)

func expandTemplate(random *rand.Rand, template string, depth int) string {
	return nonterminalPattern.ReplaceAllStringFunc(template, func(symbol string) string {
		expansions := grammar[symbol]
		if symbol == "E" && depth <= 0 {
			expansions = expansions[len(expansions)-leafCount:]
		}
		return expandTemplate(random, expansions[random.IntN(len(expansions))], depth-1)
	})
}

func TestRandomProgramsMatchTheReferenceInterpreter(t *testing.T) {
	const template = "n, m, xs, d, s = 5, -2, [3, 1, 2], {1: 2, 'ab': [0]}, 'xy'\n S\n return E, n, m, xs, d, s"
	random, valueCount := rand.New(rand.NewPCG(1, 2)), 0
	for range 10_000 {
		if assertMatchesReference(t, expandTemplate(random, template, 2)) {
			valueCount++
		}
	}
	if valueCount < 500 {
		t.Errorf("only %d programs returned a value", valueCount)
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, body := range sampleBodies {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) { assertMatchesReference(t, body) })
}
