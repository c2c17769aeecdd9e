package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

const oddsHint = "odds give a number as in mean(attack) or chance(attack, # >= 7), where # is the result"

func newOddsError(usage string, location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeTypeMismatch, location, "a set of odds can't be used %s", usage).WithHint(oddsHint)
}

// CheckCondition returns an error at location if v is a set of odds, which would be true whatever is rolled.
func CheckCondition(v Value, location diag.Location) *diag.Diagnostic {
	if v.kind == Odds {
		return newOddsError("as a condition", location)
	}
	return nil
}

// toBoolean is v.Truth, but fails for odds, which would be true whatever is rolled.
func (r *evaluation) toBoolean(v Value, location diag.Location) bool {
	r.setError(CheckCondition(v, location))
	return v.IsTruthy()
}

// checkOperands rejects the pairs of values for which n's operator would give one result whatever they hold.
func checkOperands(n *ast.BinaryNode, a, b Value, location diag.Location) *diag.Diagnostic {
	if a.kind < List && b.kind < List && n.Operator != "in" {
		return nil
	}
	isContainer := func(v Value) bool { return v.kind == List || v.kind == Record }
	switch n.Operator {
	case "==", "!=":
		if a.kind == Blank || b.kind == Blank {
			return nil
		}
		if a.kind != Odds && b.kind != Odds {
			if diagnostic := checkEquality(n.Right, b, a, location); diagnostic != nil {
				return diagnostic
			}
			return checkEquality(n.Left, a, b, location)
		}
	case "in":
		if a.kind != Odds && b.kind != Odds {
			return checkMembership(b, a, location)
		}
	case "contains", "startsWith", "endsWith", "matches":
		switch {
		case a.kind == Odds || b.kind == Odds:
		case n.Operator == "contains" && isContainer(a):
			return checkMembership(a, b, location)
		case a.kind == Record && a.text == "":
			return diag.Errorf(diag.CodeTypeMismatch, location, "%s needs text on its left, and this is %s", n.Operator, a.Describe())
		case isContainer(b) && len(b.List()) > 1 || b.kind == Record:
			return diag.Errorf(diag.CodeTypeMismatch, location, "%s needs text on its right, and this is %s", n.Operator, b.Describe()).
				WithHint("to try each entry, write any(list, text " + n.Operator + " #)")
		default:
			return nil
		}
	case "+":
		if a.kind != Odds && b.kind != Odds {
			return nil
		}
	default: // The other operators report non-numeric operands themselves.
		return nil
	}
	return newOddsError("with "+n.Operator, location)
}

// checkEquality rejects comparing a list, whose syntax is node, or a range of players with a single value.
func checkEquality(node ast.Node, container, other Value, location diag.Location) *diag.Diagnostic {
	if container.kind == Record && container.text != "" && !container.isNumeric && other.kind == Number {
		return diag.Errorf(diag.CodeTypeMismatch, location, "%s is a range, so it can't equal %s", container.Text(), other.Describe()).WithHint("compare its .min or .max")
	}
	if container.kind != List || other.kind == List || other.kind == Text && strings.Contains(other.text, ",") {
		return nil
	}
	hasManyEntries := len(container.payload.list) > 1
	if container.payload.collection != nil || hasManyEntries && (isListLiteral(node) || other.kind == Number || other.kind == Bool) {
		return diag.Errorf(diag.CodeTypeMismatch, location, "%s is a list, so it can't equal the single value %s", container.Describe(), other.Describe()).
			WithHint("to test for an entry, write x in [a, b]; total(…) counts a list's pieces, len(…) its rows, and sum(…) adds it up")
	}
	return nil
}

// checkMembership rejects looking for a list among single values, or for anything in true or false.
func checkMembership(container, entry Value, location diag.Location) *diag.Diagnostic {
	mayBeList := func(v Value) bool { return v.kind == List || strings.Contains(v.text, ",") }
	switch {
	case container.kind == Bool:
		return diag.Errorf(diag.CodeTypeMismatch, location, "a list is needed here, and this is %s", container.Describe())
	case entry.kind == List && len(entry.payload.list) > 1 && !container.IsBlank() && !slices.ContainsFunc(container.List(), mayBeList):
		return diag.Errorf(diag.CodeTypeMismatch, location, "%s is a list, so it can't be an entry of %s", entry.Describe(), container.Describe()).
			WithHint("to test each of its entries, write any(list, # in other) or all(list, # in other)")
	}
	return nil
}
