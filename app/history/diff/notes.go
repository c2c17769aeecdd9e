package diff

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Section is a titled list of notes.
type Section struct {
	Title string
	Notes []Note
}

// A Note describes one change in plain text.
type Note struct {
	Kind            Kind
	Subject, Detail string
	Lines           []string // detail lines, shown indented
}

const (
	maxListedOutcomes = 12 // per roll
	maxUngroupedNotes = 4  // above this count, pieces with only a face change share one note
)

// Sections describes the changes as plain text, independent of the report format.
func (c *Changes) Sections() []Section {
	var sections []Section
	addSection := func(title string, notes []Note) {
		if len(notes) > 0 {
			sections = append(sections, Section{title, notes})
		}
	}
	for _, g := range c.Components {
		addSection(g.formatHeading(), g.buildNotes())
	}
	var values []Note
	for _, value := range c.Values {
		values = append(values, Note{Kind: Changed, Subject: value.Name, Detail: value.formatChange()})
	}
	addSection("Values", values)
	for _, g := range c.Tables {
		addSection(g.formatHeading(), g.buildNotes())
	}
	addSection("Odds", mapToNotes(c.Odds, Odds.buildNote))
	addSection("Rules", mapToNotes(c.Rules, Rule.buildNote))
	return sections
}

func mapToNotes[T any](changes []T, buildNote func(T) Note) (notes []Note) {
	for _, change := range changes {
		notes = append(notes, buildNote(change))
	}
	return notes
}

func (g Group) formatHeading() string {
	if g.OldName != "" {
		return fmt.Sprintf("%s (was %s)", cmp.Or(g.Title, g.Name), g.OldName)
	}
	return cmp.Or(g.Title, g.Name)
}

// buildNotes groups the pieces with only a face change, because a template edit changes a whole deck.
func (g Group) buildNotes() (notes []Note) {
	namesBySummary := map[string][]string{}
	for _, item := range g.Items {
		if item.isAppearanceOnly() {
			namesBySummary[item.Summary()] = append(namesBySummary[item.Summary()], item.formatSubject())
		}
	}
	for _, item := range g.Items {
		summary := item.Summary()
		switch names, isGrouped := namesBySummary[summary]; {
		case !isGrouped || len(names) > 0 && len(names) <= maxUngroupedNotes:
			notes = append(notes, Note{Kind: item.Kind, Subject: item.formatSubject(), Detail: summary})
		case names != nil:
			notes = append(notes, Note{item.Kind, fmt.Sprintf("%d pieces", len(names)), summary, []string{strings.Join(names, ", ")}})
			namesBySummary[summary] = nil
		}
	}
	return notes
}

func (i *Item) isAppearanceOnly() bool {
	return i.Kind == Changed && i.OldName == "" && i.OldCount == i.Count && len(i.Fields) == 0
}

func (i *Item) formatSubject() string {
	if i.hasDuplicateName {
		return fmt.Sprintf("%s (%s)", i.Name, i.ID)
	}
	return i.Name
}

// Summary describes the change without the item's name, such as "speed 1 → 2; count 2 → 3".
func (i *Item) Summary() string {
	var parts []string
	switch i.Kind {
	case Removed:
		return "removed" + formatCopyCount(i.OldCount)
	case Added:
		parts = append(parts, "added"+formatCopyCount(i.Count))
		for _, field := range i.Fields {
			parts = append(parts, field.Name+" "+formatValue(field.New))
		}
		return strings.Join(parts, "; ")
	}
	if i.OldName != "" {
		parts = append(parts, "renamed from "+i.OldName)
	}
	for _, field := range i.Fields {
		parts = append(parts, field.Name+" "+field.formatChange())
	}
	if faceChange := i.describeFaceChange(); parts == nil && faceChange != "" {
		parts = append(parts, faceChange)
	}
	if i.OldCount != i.Count {
		parts = append(parts, fmt.Sprintf("count %d → %d", i.OldCount, i.Count))
	}
	return strings.Join(parts, "; ")
}

func (i *Item) describeFaceChange() string {
	switch {
	case i.Front && i.Back:
		return "new front and back"
	case i.Front:
		return "new front"
	case i.Back && i.New.Back == nil:
		return "no back"
	case i.Back:
		return "new back"
	}
	return ""
}

func formatCopyCount(n int) string {
	if n == 1 {
		return ""
	}
	return fmt.Sprintf(", %d copies", n)
}

func (f Field) formatChange() string { return formatValue(f.Old) + " → " + formatValue(f.New) }

// formatValue returns value on one line, quoted if it contains separators or ends with a period.
func formatValue(value string) string {
	switch {
	case value == "":
		return "(blank)"
	case strings.ContainsAny(value, " \n\t;") || strings.HasSuffix(value, "."):
		return "“" + strings.ReplaceAll(value, "\n", " / ") + "”"
	}
	return value
}

func (o Odds) buildNote() Note {
	note := Note{Kind: o.Kind, Subject: o.Title, Detail: string(o.Kind)}
	if o.Kind != Changed {
		return note
	}
	for _, figure := range o.Figures {
		note.Detail = strings.TrimPrefix(figure.Name+" "+figure.formatChange(), "figure ")
	}
	for i, outcome := range o.Outcomes {
		if i == maxListedOutcomes && len(o.Outcomes) > i+1 {
			note.Lines = append(note.Lines, fmt.Sprintf("and %d more outcomes", len(o.Outcomes)-i))
			break
		}
		note.Lines = append(note.Lines, formatValue(outcome.Result)+": "+outcome.formatChange())
	}
	return note
}

// formatChange uses the minimum precision at which Old and New differ, up to maxPrecision.
func (o Outcome) formatChange() string {
	const maxPrecision = 6
	formatPercent := func(probability float64, precision int) string {
		if probability == 0 {
			return "0%"
		}
		return strconv.FormatFloat(100*probability, 'f', precision, 64) + "%"
	}
	precision := 1
	for precision < maxPrecision && fmt.Sprintf("%.*f", precision, 100*o.Old) == fmt.Sprintf("%.*f", precision, 100*o.New) {
		precision++
	}
	return formatPercent(o.Old, precision) + " → " + formatPercent(o.New, precision)
}

func (r Rule) buildNote() Note {
	note := Note{Kind: r.Kind, Subject: cmp.Or(r.Heading, "Introduction"), Detail: string(r.Kind)}
	if r.OldHeading != "" {
		note.Detail = "renamed from " + r.OldHeading
	} else if r.Reordered {
		note.Detail = "the order changed"
	}
	for _, side := range []struct {
		label     string
		sentences []string
	}{{"Was: ", r.Was}, {"Now: ", r.Now}} {
		for _, sentence := range side.sentences {
			note.Lines = append(note.Lines, side.label+sentence)
		}
	}
	return note
}
