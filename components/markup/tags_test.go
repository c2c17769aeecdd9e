package markup

import (
	"strings"
	"testing"
	"unicode/utf8"

	"punchboard/internal/diag"
)

// describeSpans writes each styled span as [styles:text].
func describeSpans(spans []Span) string {
	var out strings.Builder
	for _, span := range spans {
		var styles []string
		if span.Bold {
			styles = append(styles, "b")
		}
		if span.Italic {
			styles = append(styles, "i")
		}
		for tag := span.Tags; tag != nil; tag = tag.Outer {
			styles = append(styles, tag.Name)
		}
		content := span.Text
		if span.Icon != "" {
			content = "@" + span.Icon
		}
		if styles != nil {
			content = "[" + strings.Join(styles, ",") + ":" + content + "]"
		}
		out.WriteString(content)
	}
	return out.String()
}

func parseWithTags(text string) []Span {
	return ApplyTags(AppendSpans(nil, text, nil, Span{}), func(name string, _ diag.Location) bool { return name == "fire" })
}

func TestOnlyMatchedPairsOfKnownTagsAreMarkup(t *testing.T) {
	for input, expected := range map[string]string{
		"<b>a<I>b</b>c</i>d":           "[b:a][b,i:b][i:c]d",
		"<fire>**x** :flame:</fire>":   "[b,fire:x][fire: ][fire:@flame]",
		"**<u>x<sup>2</sup></u>**":     "[b,u:x][b,sup,u:2]",
		"a<br>b<BR/>c":                 "a\u2028b\u2028c",
		"<#f00>x</#f00>":               "[#f00:x]",
		"<b>open, x < 3 > 2, </u> <3":  "<b>open, x < 3 > 2, </u> <3",
		"<name> hits <ice>hard</ice>":  "<name> hits <ice>hard</ice>",
		`\<b>typed</b> \<br> \<other>`: `<b>typed</b> <br> \<other>`,
	} {
		if actual := describeSpans(parseWithTags(input)); actual != expected {
			t.Errorf("%q gives %q, expected %q", input, actual, expected)
		}
	}
}

func TestQuotesFollowTheLanguage(t *testing.T) {
	for _, c := range []struct{ language, input, expected string }{
		{"en", `"It's 'mine'," she said`, "“It’s ‘mine’,” she said"},
		{"en", `Move 6" or "draw 2"; the players' '90s`, `Move 6" or “draw 2”; the players’ ’90s`},
		{"en", `"**Run**"`, "“[b:Run]”"},
		{"de-at", `"Geht's 'gut'?"`, "„Geht’s ‚gut‘?“"},
		{"fr", `"l'eau"`, "«\u00a0l’eau\u00a0»"},
		{"pl", `"tak"`, "„tak”"},
	} {
		if actual := describeSpans(CurlQuotes(parseWithTags(c.input), c.language)); actual != c.expected {
			t.Errorf("%s: %q gives %q, expected %q", c.language, c.input, actual, c.expected)
		}
	}
}

func newTestGlossary() *Glossary {
	g := NewGlossary()
	for name, keyword := range map[string]*Keyword{
		"Flying": {Reminder: []Span{{Text: " (F)"}}}, "Burn": {Style: "fire", Reminder: []Span{{Text: " (B)"}}},
		"First strike": {}, "Charge": {}, "Trample": {}, "Überfall": {}, "飛行": {},
	} {
		keyword.Name = name
		g.AddForm(name, keyword)
	}
	g.AddName("Flying Fortress")
	return g
}

func TestKeywordsMatchWholeWordsAndAddEachReminderOnce(t *testing.T) {
	for input, expected := range map[string]string{
		"Flyingfish is not flying":        "Flyingfish is not [b:flying] (F)",
		"Flying, Burn 2\nBurn 1.":         "[b:Flying], [fire:Burn] 2 (F) (B)\n[fire:Burn] 1.",
		"Burn 1.5 now. Then gain flying.": "[fire:Burn] 1.5 now. (B) Then gain [b:flying]. (F)",
		"Flying (Typed by hand.)":         "[b:Flying] (Typed by hand.)",
		"First strikes, first strike":     "First strikes, [b:first strike]",
		"Flying Fortress: ÜBERFALL":       "Flying Fortress: [b:ÜBERFALL]",
		"これは飛行する":                         "これは[b:飛行]する",
	} {
		if actual := describeSpans(newTestGlossary().ApplyKeywords(parseWithTags(input), true, nil)); actual != expected {
			t.Errorf("%q gives %q, expected %q", input, actual, expected)
		}
	}
}

func TestNearMissesExcludeOrdinaryWords(t *testing.T) {
	var actual []string
	text := "Flyng, Flyign, Brun, trampel, Tramples. Change the lying, frying Barn; Turn, burns, charges, Born."
	newTestGlossary().ApplyKeywords(parseWithTags(text), false, func(word string, _ *Keyword, _ diag.Location) { actual = append(actual, word) })
	if expected := "Flyng Flyign Brun trampel Tramples"; strings.Join(actual, " ") != expected {
		t.Errorf("near misses are %q, expected %q", actual, expected)
	}
}

func FuzzRichText(f *testing.F) {
	for _, seed := range []string{`<b>"Flying</b>" \<i>x</i><br>- 'Burn' (2).`, "<fire>:flame:<u>**a</fire>**</u>"} {
		f.Add(seed)
	}
	glossary := newTestGlossary()
	f.Fuzz(func(t *testing.T, text string) {
		spans := glossary.ApplyKeywords(parseWithTags(text), true, func(string, *Keyword, diag.Location) {})
		for _, span := range CurlQuotes(ReplaceDashMarkers(spans), "fr") {
			if utf8.ValidString(text) && !utf8.ValidString(span.Text) {
				t.Errorf("%q gives the invalid span %q", text, span.Text)
			}
		}
	})
}
