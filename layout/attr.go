package layout

import (
	"slices"
	"strconv"
	"strings"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// An attr is one template attribute. A literal is parsed once; text with {…} is parsed for each piece. A nil attr is unset.
type attr[T any] struct {
	node         *tomltree.Node
	literal      T
	interpolated *components.InterpolatedString
	parse        parser[T]
}

func compileAttr[T any](c *compiler, n *tomltree.Node, parse parser[T]) *attr[T] {
	if n == nil {
		return nil
	}
	a := &attr[T]{node: n, parse: parse}
	if strings.Contains(n.Text(), "{") {
		if a.interpolated = c.compileInterpolation(n); a.interpolated == nil {
			return nil
		}
		return a
	}
	if strings.TrimSpace(n.Text()) == "" {
		return nil
	}
	var diagnostic *diag.Diagnostic
	if a.literal, diagnostic = parse(formatLiteral(n), n); !c.reportIfError(diagnostic) {
		return nil
	}
	return a
}

func compileAttrs[T any](c *compiler, n *tomltree.Node, parse parser[T]) []*attr[T] {
	var attrs []*attr[T]
	for _, item := range n.Entries() {
		attrs = append(attrs, compileAttr(c, item, parse))
	}
	return attrs
}

// resolve evaluates a in scope s. ok is false if the attribute is unset, blank or invalid.
func (a *attr[T]) resolve(p *faceRenderer, s components.Scope) (value T, ok bool) {
	if a == nil {
		return value, false
	}
	if a.interpolated == nil {
		return a.literal, true
	}
	v := p.evalInterpolation(a.interpolated, s)
	text := strings.TrimSpace(v.Text())
	if text == "" {
		return value, false
	}
	location := v.Location()
	if location == nil {
		location = a.node
	}
	value, diagnostic := a.parse(text, location)
	if number, isNumber := v.Number(); diagnostic != nil && isNumber { // retry with the normalized number, e.g. for a decimal comma
		if normalized, retryDiagnostic := a.parse(strconv.FormatFloat(number, 'f', -1, 64), location); retryDiagnostic == nil {
			return normalized, true
		}
	}
	return value, p.reportIfError(diagnostic)
}

func (a *attr[T]) resolveOrDefault(p *faceRenderer, s components.Scope, fallback T) T {
	if value, ok := a.resolve(p, s); ok {
		return value
	}
	return fallback
}

type lengthAttr = attr[units.Length]

// compileEnum compiles a key whose allowed values the schema enumerates.
func (c *compiler) compileEnum(table *schema.Table, n *tomltree.Node, key string) *attr[string] {
	allowedValues := table.FindKey(key).Enum
	return compileAttr(c, n.Get(key), func(text string, location diag.Location) (string, *diag.Diagnostic) {
		if normalized := strings.ToLower(text); slices.Contains(allowedValues, normalized) {
			return normalized, nil
		}
		return "", schema.NewEnumError(key, text, allowedValues, location)
	})
}

// A boolAttr is a boolean attribute. With {…}, its value is converted by the rules of `if`.
type boolAttr struct {
	location     diag.Location
	literal      bool
	interpolated *components.InterpolatedString
}

func (c *compiler) compileBool(n *tomltree.Node) *boolAttr {
	if value, ok := n.Bool(); ok {
		return &boolAttr{literal: value}
	}
	if n == nil {
		return nil
	}
	if !strings.Contains(n.Text(), "{") {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, n, "expected true or false, found %q", n.Text()).
			WithHint(`write true or false without quotes, or a condition in braces, such as "{cost > 3}"`))
		return nil
	}
	return &boolAttr{interpolated: c.compileInterpolation(n), location: n}
}

func (a *boolAttr) resolveOrDefault(p *faceRenderer, s components.Scope, fallback bool) bool {
	switch {
	case a == nil:
		return fallback
	case a.interpolated == nil:
		return a.literal
	}
	value := p.evalInterpolation(a.interpolated, s)
	return p.reportIfError(components.CheckCondition(value, a.location)) && value.IsTruthy()
}

// A pointAttr is a coordinate pair [x, y].
type pointAttr struct{ x, y *lengthAttr }

func (c *compiler) compilePoint(n *tomltree.Node) *pointAttr {
	if n == nil {
		return nil
	}
	if len(n.Items()) != 2 {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, n, "expected two numbers, such as [10, 20]"))
		return nil
	}
	return &pointAttr{compileAttr(c, n.Items()[0], parseLength), compileAttr(c, n.Items()[1], parseLength)}
}

// resolveInBox returns the point relative to box's origin. An unset coordinate defaults to fractionX or fractionY of box's size.
func (a *pointAttr) resolveInBox(p *faceRenderer, s components.Scope, box scene.Rect, fractionX, fractionY float64) scene.Point {
	x, y := units.Length{Fraction: fractionX}, units.Length{Fraction: fractionY}
	if a != nil {
		x, y = a.x.resolveOrDefault(p, s, x), a.y.resolveOrDefault(p, s, y)
	}
	return scene.Point{X: box.X + x.ResolveAgainst(box.W), Y: box.Y + y.ResolveAgainst(box.H)}
}

// resolveLength returns a in millimetres. Percentages are relative to referenceLength.
func (p *faceRenderer) resolveLength(a *lengthAttr, s components.Scope, referenceLength, fallback float64) float64 {
	return a.resolveOrDefault(p, s, units.Length{MM: fallback}).ResolveAgainst(referenceLength)
}
