package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxSimilarCount is the number of similar diagnostics in one file above which a common cause, such as a wrong column, is
// assumed.
const maxSimilarCount = 20

// maxIdenticalCount is the same threshold for identical messages, such as a missing font.
const maxIdenticalCount = 4

// collapseSimilar merges each group of more than maxCount diagnostics with equal file, severity and kind into its first member.
// Kind "" is never merged.
func collapseSimilar(diagnostics []*Diagnostic, maxCount int, getKind func(*Diagnostic) string) []*Diagnostic {
	type groupKey struct {
		file, kind string
		code       Code
		severity   Severity
	}
	groups := map[groupKey][]*Diagnostic{}
	for _, diagnostic := range diagnostics {
		if kind := getKind(diagnostic); kind != "" {
			key := groupKey{diagnostic.Position().File, kind, diagnostic.Code, diagnostic.Severity}
			groups[key] = append(groups[key], diagnostic)
		}
	}
	for _, members := range groups {
		if len(members) <= maxCount {
			continue
		}
		first := members[0]
		first.Message += fmt.Sprintf(" (and %d more like it%s)", len(members)-1, formatOtherLocations(members))
		first.format = ""
		for _, diagnostic := range members[1:] {
			first.Pieces, diagnostic.Message = append(first.Pieces, diagnostic.Pieces...), ""
		}
	}
	return slices.DeleteFunc(diagnostics, func(diagnostic *Diagnostic) bool { return diagnostic.Message == "" })
}

// formatOtherLocations lists the lines or cells of the first few members after members[0].
func formatOtherLocations(members []*Diagnostic) string {
	const maxCount = 8
	var labels []string
	for _, diagnostic := range members {
		position := diagnostic.Position()
		if labels = slices.Compact(append(labels, cmp.Or(position.Cell, "line "+strconv.Itoa(position.Line)))); len(labels) > maxCount+1 {
			labels[maxCount+1] = "…"
			break
		}
	}
	if len(labels) == 1 {
		return ""
	}
	return ", at " + strings.ReplaceAll(strings.Join(labels[1:], ", "), ", line ", ", ")
}

// stripMessageValues returns the message without digits and quoted values. Column names remain, so each column forms a separate
// group.
func stripMessageValues(diagnostic *Diagnostic) string {
	isQuoted, isEscaped := false, false
	return strings.Map(func(r rune) rune {
		if r == '"' && !isEscaped {
			isQuoted = !isQuoted
		}
		if isEscaped = r == '\\' && !isEscaped; isQuoted || r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, diagnostic.Message)
}

// getMessageFormat groups messages that differ only in their arguments. It returns "" for the pass-through format "%s".
func getMessageFormat(diagnostic *Diagnostic) string {
	if diagnostic.format == "%s" {
		return ""
	}
	return diagnostic.format
}

var notFoundCodes = []Code{CodeFileNotFound, CodeComponentNotFound, CodeItemNotFound, CodeTemplateNotFound, CodeFontNotFound, CodeIconNotFound, CodeNameNotFound}

// getNotFoundMessage returns the message if it reports a missing file or name, and "" otherwise.
func getNotFoundMessage(diagnostic *Diagnostic) string {
	if slices.Contains(notFoundCodes, diagnostic.Code) {
		return diagnostic.Message
	}
	return ""
}
