package markup

import (
	"strings"
	"testing"
)

func renderAsTags(text string) string {
	var out strings.Builder
	for _, s := range AppendSpans(nil, text, nil, Span{}) {
		word := s.Text
		if s.Icon != "" {
			word = "[" + s.Icon + "]"
		}
		if s.Italic {
			word = "<i>" + word + "</i>"
		}
		if s.Bold {
			word = "<b>" + word + "</b>"
		}
		out.WriteString(word)
	}
	return out.String()
}

func TestMarkupParsesToStyledSpans(t *testing.T) {
	for text, expected := range map[string]string{
		"**Flying.** Draw *two*.":                    "<b>Flying.</b> Draw <i>two</i>.",
		"**Start: **draw one.\n** Start** draw one.": "<b>Start: </b>draw one.\n<b> Start</b> draw one.",
		"**Start: **draw. **End**: stop":             "<b>Start: </b>draw. <b>End</b>: stop",
		"**Has **Flying** now** only":                "<b>Has </b><b>Flying</b><b> now</b> only",
		"****Flying**: dodge** it":                   "<b>Flying</b><b>: dodge</b> it",
		"**Has **Flying**** now":                     "<b>Has </b><b>Flying</b> now",
		"****Flying**** now":                         "<b>Flying</b> now",
		"**a****b**":                                 "<b>a</b><b>b</b>",
		"**a\nb.** and **c\nd**":                     "<b>a\nb.</b> and <b>c\nd</b>",
		"*red*/*blue* **+** *3+* *...and so*":        "<i>red</i>/<i>blue</i> <b>+</b> <i>3+</i> <i>...and so</i>",
		"**Power** */* and *fast*":                   "<b>Power</b> */* and <i>fast</i>",
		"**2*3**":                                    "<b>2*3</b>",
		"2 */turn*":                                  "2 <i>/turn</i>",
		"***both***":                                 "<b><i>both</i></b>",
		"**a *b* c**":                                "<b>a </b><b><i>b</i></b><b> c</b>",
		"*a **b** c*":                                "<i>a </i><b><i>b</i></b><i> c</i>",
		"**a *b***":                                  "<b>a </b><b><i>b</i></b>",
		"**Cost:**5 and **2**3":                      "<b>Cost:</b>5 and <b>2</b>3",
		"Pay 2:coin:, then :a::b:":                   "Pay 2[coin], then [a][b]",
		"Gain:coin: 2:coin:3:gem:":                   "Gain[coin] 2[coin]3[gem]",
		"**:sword:** :3d-glasses:":                   "<b>[sword]</b> [3d-glasses]",
		`\*not\* \:this\: \\ \{ \d`:                  `*not* :this: \ { \d`,
		"这是*重要*的:coin:牌":                             "这是<i>重要</i>的[coin]牌",
	} {
		if actual := renderAsTags(text); actual != expected {
			t.Errorf("%q: actual %q, expected %q", text, actual, expected)
		}
	}
}

func TestNonMarkupTextIsUnchanged(t *testing.T) {
	for _, text := range []string{
		"2 * 3", "2*3*4", "2**3**4", "a*b*c", "10:30:45", "10:30am: wake", "<5", "R&D", "#1", "{2}", "Note: this: that", "a:b:c",
		"*unclosed", "**unclosed", "5* or 6*", "* a\n* b", "*****", "https://example.com:80/a", `C:\art`, ":", "::", ":-:",
		"*/*", "*/*+1", "*+1/*+1", "1+*/1+*", "**/**", "*-*", "*.*", "2/*, then 3/*", "(*) or (*)", "(a+b)*(c+d)*(e)", "2 ** 3 ** 4",
		"10:30:00", "1:2:3", "a_b_c", "_a_", "Draw 2*.\n*Only at night", "Flying**, Haste**", "Cost* and Power**\n*one\n**two",
		"(fast)*. (slow)*.", "https://example.com/*/a_b/*", "see:https://example.com", `\\server\share`, `¯\_(ツ)_/¯`, `a\`,
	} {
		if actual := renderAsTags(text); actual != text {
			t.Errorf("%q gives %q", text, actual)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"**a *b***", `\\*:x:\`, "{a:'}'}", "2:c:3*\x1a*"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, s := range append(Parse(text), Token{Start: len(text), End: len(text) + 1}) {
			if s.Start < end || s.End <= s.Start || strings.Trim(text[end:s.Start], `*:\`) != "" {
				t.Fatalf("%q loses more than marks before %+v", text, s)
			}
			end = s.End
		}
		if end := FindBraceEnd("{"+text, 0); end > 0 && text[end-2] != '}' {
			t.Fatalf("a brace before %q closes at %d", text, end)
		}
	})
}
