package diff

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rendering "github.com/yuin/goldmark/renderer/html"

	"punchboard/app/history/snapshot"
)

// newTestRecord parses rows such as "Crab 2 speed=1". Faces depend on everything except the count and the field "note".
func newTestRecord(component string, rows ...string) *snapshot.Record {
	group, seen := snapshot.Group{Name: component}, map[string]int{}
	for _, row := range rows {
		tokens := strings.Fields(row)
		item := snapshot.Item{ID: strings.ToLower(tokens[0]), Name: strings.ReplaceAll(tokens[0], "_", " "), Fields: snapshot.Fields{}}
		if seen[item.ID]++; seen[item.ID] > 1 {
			item.ID += "-" + strconv.Itoa(seen[item.ID])
		}
		item.Count, _ = strconv.Atoi(tokens[1])
		faceContent := item.Name
		for _, field := range tokens[2:] {
			name, value, _ := strings.Cut(field, "=")
			if item.Fields[name] = value; name != "note" {
				faceContent += field
			}
		}
		item.Front = &snapshot.Face{Look: "look " + faceContent, Recipe: "recipe " + faceContent}
		group.Items = append(group.Items, item)
	}
	return &snapshot.Record{Game: "Reef", Components: []snapshot.Group{group}}
}

func formatNotes(c *Changes) string {
	var lines []string
	for _, section := range c.Sections() {
		for _, note := range section.Notes {
			lines = append(append(lines, note.Subject+": "+note.Detail), note.Lines...)
		}
	}
	return strings.Join(lines, " | ")
}

func formatCopies(entries []Copies) string {
	var tokens []string
	for _, copies := range entries {
		tokens = append(tokens, fmt.Sprintf("%d %s", copies.CopyCount, copies.ID))
	}
	return strings.Join(tokens, ", ")
}

func TestCompareMatchesItems(t *testing.T) {
	for _, c := range []struct{ name, old, current, notes, print, pull string }{
		{"a field", "Big_Crab 2 speed=1; Gull 1", "Big_Crab 2 speed=2; Gull 1", "Big Crab: speed 1 → 2", "2 big_crab", "2 big_crab"},
		{"a higher count", "Crab 2", "Crab 3", "Crab: count 2 → 3", "1 crab", ""},
		{"a lower count", "Crab 3", "Crab 1", "Crab: count 3 → 1", "", "2 crab"},
		{"reordered duplicate names", "Crab 1 speed=1; Crab 2 speed=2; Gull 1", "Gull 1; Crab 2 speed=2; Crab 1 speed=1", "", "", ""},
		{"a duplicate name moved and changed", "Crab 1 a=1 b=1; Crab 1 a=5 b=5", "Crab 1 a=5 b=6; Crab 1 a=1 b=2", "Crab (crab): b 5 → 6 | Crab (crab-2): b 1 → 2", "1 crab, 1 crab-2", "1 crab, 1 crab-2"},
		{"the first duplicate name removed", "Crab 1 a=1; Crab 1 a=2", "Crab 1 a=2", "Crab (crab): removed", "", "1 crab"},
		{"copies moved between identical items", "Crab 1; Crab 3", "Crab 2; Crab 2", "Crab (crab): count 1 → 2 | Crab (crab-2): count 3 → 2", "", ""},
		{"a rename", "Crab 1 a=1 b=2; Eel 1", "Eel 1; Lobster 1 a=1 b=2", "Lobster: renamed from Crab", "1 lobster", "1 crab"},
		{"a rename with a change", "Big_Crab 1 a=1 b=2", "Giant_Crab 1 a=1 b=3", "Giant Crab: renamed from Big Crab; b 2 → 3", "1 giant_crab", "1 big_crab"},
		{"a replacement", "Crab 2 a=1 b=2; Eel 1", "Gull 1 a=3 b=2; Eel 1", "Gull: added; a 3; b 2 | Crab: removed, 2 copies", "1 gull", "2 crab"},
		{"a note", "Crab 1 note=weak", "Crab 1 note=fine", "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			changes := Compare(newTestRecord("cards", strings.Split(c.old, ";")...), newTestRecord("cards", strings.Split(c.current, ";")...))
			swap := changes.ComputeSwap(true)
			if actual, expected := []string{formatNotes(changes), formatCopies(swap.Print), formatCopies(swap.Pull)}, []string{c.notes, c.print, c.pull}; !slices.Equal(actual, expected) {
				t.Errorf("actual   %q\nexpected %q", actual, expected)
			}
			if changes.IsEmpty() != (c.notes == "") {
				t.Errorf("Empty is %v", changes.IsEmpty())
			}
		})
	}
}

func TestFaceChangeRequiresBothFingerprintsToDiffer(t *testing.T) {
	for face, expected := range map[snapshot.Face]string{
		{Look: "redrawn", Recipe: "recipe Crab"}: "", {Look: "look Crab", Recipe: "retyped"}: "", {Look: "redrawn", Recipe: "retyped"}: "1 crab",
	} {
		current := newTestRecord("cards", "Crab 1")
		current.Components[0].Items[0].Front = &face
		if c := Compare(newTestRecord("cards", "Crab 1"), current); formatCopies(c.ComputeSwap(true).Print) != expected || c.IsEmpty() != (expected == "") {
			t.Errorf("%v: %s", face, formatNotes(c))
		}
	}
}

func TestSwapIgnoresBacksUnlessIncluded(t *testing.T) {
	rows := []string{"A 1", "B 1", "C 1", "D 1", "E 1"}
	current := newTestRecord("cards", rows...)
	for i := range rows {
		current.Components[0].Items[i].Back = &snapshot.Face{Look: "waves", Recipe: "waves"}
	}
	c := Compare(newTestRecord("cards", rows...), current)
	if formatNotes(c) != "5 pieces: new back | A, B, C, D, E" || len(c.ComputeSwap(true).Print) != 5 || len(c.ComputeSwap(false).Print) != 0 {
		t.Errorf("%s; prints %s, and without backs %s", formatNotes(c), formatCopies(c.ComputeSwap(true).Print), formatCopies(c.ComputeSwap(false).Print))
	}
}

func TestRenamedComponentMatchesItsItems(t *testing.T) {
	c := Compare(newTestRecord("cards", "Crab 1 a=1", "Eel 1"), newTestRecord("raiders", "Crab 1 a=2", "Eel 1"))
	if formatNotes(c) != "Crab: a 1 → 2" || c.Sections()[0].Title != "raiders (was cards)" || formatCopies(c.ComputeSwap(true).Print) != "1 crab" {
		t.Error(c.FormatText(false))
	}
}

func TestMarkdownOmitsInvisibleFields(t *testing.T) {
	c := Compare(newTestRecord("cards", "Crab 1 note=weak"), newTestRecord("cards", "Crab 1 note=secret"))
	if !strings.Contains(c.FormatText(false), "note weak → secret") || strings.Contains(c.Markdown(), "secret") {
		t.Error(c.FormatText(false), c.Markdown())
	}
}

func TestCompareOddsValuesAndRules(t *testing.T) {
	old := &snapshot.Record{
		Values: snapshot.Fields{"rows": "7", "hand": "5"},
		Odds: []snapshot.Odds{
			{Title: "dig", Mean: "1.5", Outcomes: []snapshot.Outcome{{Result: "1", Chance: 0.5}, {Result: "2", Chance: 0.5}}},
			{Title: "duel", Figure: "58%"},
		},
		Rules: []snapshot.Rule{
			{Heading: "Set-up", Text: []string{"1. Shuffle. Deal 5 cards. Begin."}},
			{Heading: "Ties", Text: []string{"Roll again."}},
			{Heading: "Turns", Text: []string{"Draw. Play."}},
			{Heading: "End", Text: []string{"Count up.", "Win."}},
		},
	}
	current := &snapshot.Record{
		Values: snapshot.Fields{"rows": "9", "hand": "5"},
		Odds: []snapshot.Odds{
			{Title: "dig", Mean: "2.5", Outcomes: []snapshot.Outcome{{Result: "2", Chance: 0.5001}, {Result: "3", Chance: 0.4999}}},
			{Title: "duel", Figure: "72%"},
		},
		Rules: []snapshot.Rule{
			{Heading: "Set-up", Text: []string{"1. Shuffle. Deal 6 cards. Begin."}},
			{Heading: "Draws", Text: []string{"Roll again."}},
			{Heading: "Turns", Text: []string{"Play. Draw."}},
			{Heading: "End", Text: []string{"Count up. Win."}},
		},
	}
	const expected = "rows: 7 → 9 | dig: mean 1.5 → 2.5 | 1: 50.0% → 0% | 2: 50.00% → 50.01% | 3: 0% → 50.0% | duel: 58% → 72% | " +
		"Set-up: changed | Was: Deal 5 cards. | Now: Deal 6 cards. | Draws: renamed from Ties | Turns: the order changed"
	if actual := formatNotes(Compare(old, current)); actual != expected {
		t.Errorf("actual   %s\nexpected %s", actual, expected)
	}
	if c := Compare(current, current); !c.IsEmpty() {
		t.Error(formatNotes(c))
	}
}

func TestReportsEscapeUserText(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(rendering.WithUnsafe()))
	tagPattern := regexp.MustCompile(`</?(h1|h2|ul|li)>`)
	for _, name := range []string{
		"<b>Crab</b>", "*Crab* _x_ `y` ~~z~~", "[Crab](x) ![a](b)", "# Crab", "1. Crab", "2) Crab", "- Crab", "+ Crab", "> Crab", "[ ] Crab", "---", "    Crab",
		"R&amp;D", `a\*b\`, "www.example.org", "https://example.org", "a@example.org", "a | b", "Crab\n# Big\x1b[31m",
	} {
		current := newTestRecord("cards", "Crab 1")
		current.Game, current.Components[0].Title, current.Components[0].Items[0].Name = name, name, name
		c := Compare(&snapshot.Record{}, current)
		var page bytes.Buffer
		if err := markdown.Convert([]byte(c.Markdown()), &page); err != nil {
			t.Fatal(err)
		}
		plainText, expected := tagPattern.ReplaceAllString(page.String(), ""), strings.TrimSpace(strings.NewReplacer("\n", " ", "\x1b", " ").Replace(name))
		if strings.Contains(plainText, "<") || strings.Count(html.UnescapeString(plainText), expected) != 3 || strings.Count(page.String(), "<li>") != 1 {
			t.Errorf("%q became %s", name, &page)
		}
		if strings.Contains(c.FormatText(false), "\x1b") {
			t.Errorf("%q emits an escape code", name)
		}
	}
}

func BenchmarkCompare1000(b *testing.B) {
	var rows []string
	for i := range 1000 {
		rows = append(rows, fmt.Sprintf("Card%d 1 cost=%d speed=%d", i, i%7, i%3))
	}
	old := newTestRecord("cards", rows...)
	rows[500] += " health=1"
	current := newTestRecord("cards", rows...)
	for b.Loop() {
		Compare(old, current).ComputeSwap(true)
	}
}
