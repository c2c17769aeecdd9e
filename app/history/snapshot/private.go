package snapshot

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"punchboard/internal/cache"
)

// Visibility reports which of a game's data is printed. All other data is private.
type Visibility interface {
	HasCollection(name string) bool
	HasField(collection, field string) bool
	HasValue(path string) bool
}

// PrivateText is the placeholder in reports for a text of which only the digest is known.
const PrivateText = "(private)"

const digestPrefix = "sha256:"

var digestPattern = cache.CompileRegexpLazily(`^` + digestPrefix + `[0-9a-f]{16}$`)

func isDigest(text string) bool {
	return strings.HasPrefix(text, digestPrefix) && digestPattern().MatchString(text)
}

func computeDigest(text string) string {
	return digestPrefix + FormatFingerprint(sha256.Sum256([]byte(text)))
}

// RedactPrivateText returns a copy with a digest in place of each private name and text.
func (r *Record) RedactPrivateText(visibility Visibility) *Record {
	redacted, isPrivate := r.mapPrivateText(visibility, computeDigest), r.FindPrivateOutcomes(visibility)
	redacted.Odds = mapOutcomes(r.Odds, func(result string) string {
		if isPrivate[result] {
			return computeDigest(result)
		}
		return result
	})
	return redacted
}

// RestorePrivateText returns a copy of a stored record that is comparable with current, which is not redacted.
// A digest of a text in current becomes that text, and any other becomes PrivateText.
func (r *Record) RestorePrivateText(current *Record) *Record {
	if r.Format == 1 {
		restored := *r
		restored.Rules = upgradeChances(stripComments(r.Rules, current.Rules), current.Rules)
		return &restored
	}
	texts := sync.OnceValue(func() map[string]string {
		byDigest := map[string]string{}
		addText := func(text string) string {
			byDigest[computeDigest(text)] = text
			return text
		}
		current.mapPrivateText(nothingVisible{}, addText)
		mapOutcomes(current.Odds, addText)
		return byDigest
	})
	restoreText := func(text string) string {
		if !isDigest(text) {
			return text
		}
		return cmp.Or(texts()[text], PrivateText)
	}
	restored := r.mapPrivateText(nothingVisible{}, restoreText)
	restored.Odds = mapOutcomes(r.Odds, restoreText)
	for _, table := range restored.Tables {
		for i := range table.Items {
			if row := &table.Items[i]; row.Name == PrivateText { // rows are matched by name
				row.Name = fmt.Sprintf("(private row %d)", i+1)
			}
		}
	}
	return restored
}

type nothingVisible struct{}

func (nothingVisible) HasCollection(string) bool    { return false }
func (nothingVisible) HasField(string, string) bool { return false }
func (nothingVisible) HasValue(string) bool         { return false }

// mapPrivateText returns a copy in which convert has replaced each private name and text. Pieces keep their ids and names.
func (r *Record) mapPrivateText(visibility Visibility, convert func(string) string) *Record {
	mapFields := func(fields Fields, isVisible func(name string) bool) Fields {
		mapped := make(Fields, len(fields))
		for name, text := range fields {
			if !isVisible(name) {
				name, text = convert(name), convert(text)
			}
			mapped[name] = text
		}
		return mapped
	}
	mapGroups := func(groups []Group, areTables bool) []Group {
		groups = slices.Clone(groups)
		for i, group := range groups {
			isPrivate, items := areTables && !visibility.HasCollection(group.Name), slices.Clone(group.Items)
			for j, item := range items {
				items[j].Fields = mapFields(item.Fields, func(name string) bool { return visibility.HasField(group.Name, name) })
				if isPrivate {
					items[j].ID, items[j].Name = convert(item.ID), convert(item.Name)
				}
			}
			if groups[i].Items = items; isPrivate {
				groups[i].Name, groups[i].Title = convert(group.Name), convert(group.Title)
			}
		}
		return groups
	}
	mapped := *r
	mapped.Values, mapped.Components, mapped.Tables = mapFields(r.Values, visibility.HasValue), mapGroups(r.Components, false), mapGroups(r.Tables, true)
	return &mapped
}

var commentPattern = cache.CompileRegexpLazily(`(?s)<!--.*?-->`)

// stripComments removes the Markdown comments that format 1 stored as rules text, which may span paragraphs and headings.
// It keeps those that current prints, as it does in code.
func stripComments(rules, current []Rule) (stripped []Rule) {
	const separator = "\x00"
	joinRules := func(rules []Rule) string {
		var text strings.Builder
		for _, rule := range rules {
			text.WriteString(separator + rule.Heading + "\n" + strings.Join(rule.Text, "\n") + "\n")
		}
		return text.String()
	}
	isPrinted := map[string]bool{}
	for _, comment := range commentPattern().FindAllString(joinRules(current), -1) {
		isPrinted[comment] = true
	}
	original := joinRules(rules)
	text := commentPattern().ReplaceAllStringFunc(original, func(comment string) string {
		if isPrinted[comment] {
			return comment
		}
		return ""
	})
	if text == original {
		return rules
	}
	for _, section := range strings.Split(text, separator)[1:] {
		heading, body, _ := strings.Cut(section, "\n")
		if rule := (Rule{strings.Join(strings.Fields(heading), " "), SplitParagraphs(body)}); rule.Heading != "" || len(rule.Text) > 0 {
			stripped = append(stripped, rule)
		}
	}
	return stripped
}
