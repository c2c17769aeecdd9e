package autodesign

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"punchboard/components/markup"
	"punchboard/internal/locale"
)

// A Segment is a piece of text. If Column is set, Text is that column's whole cell.
type Segment struct{ Text, Column string }

// A Text is a sequence of segments. It is nil where there is nothing to show.
type Text []Segment

func (t Text) String() string {
	var joined strings.Builder
	for _, segment := range t {
		joined.WriteString(segment.Text)
	}
	return joined.String()
}

func (t Text) countRunes() int { return utf8.RuneCountInString(t.String()) }

func newLiteral(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Text: text}}
}

// A Stat is a labelled short value, or a labelled image.
type Stat struct {
	Label        string
	Value, Image Text
	locale       *locale.Locale
}

func (s Stat) formatParagraph() Text {
	return append(append(newLiteral("**"+s.locale.AppendColon(s.Label)+"** "), s.Value...), s.Image...)
}

// formatInline is formatParagraph with no line break between the label and the value.
func (s Stat) formatInline() Text {
	text := s.formatParagraph()
	text[0].Text = "**" + strings.ReplaceAll(s.locale.AppendColon(s.Label), " ", "\u00a0") + "**\u00a0"
	return text
}

// A Warning reports that a cell of Column is not displayed as intended.
type Warning struct{ Column, Message, Hint string }

// A Face is the content of one item. FitCard sets the fields from StatRows on.
type Face struct {
	Title, Cost, Kind, Flavor, Image, Icon, Color Text
	Initial, Summary                              string
	Paragraphs                                    []Text

	StatRows    [][]Stat
	ArtFraction float64 // of the card's inner height; 1 means all that remains
	MinFontSize float64 // of the paragraphs, in points

	Warnings []Warning

	costColumn string
	localizer  *Localizer
	stats      []Stat
	images     map[int]Stat // by index in Paragraphs: cells that name a further image
}

const (
	maxStatRuneCount   = 9
	maxStatHeaderBytes = 16
)

// PlanFace returns the content of the item called itemName. It reads no other item, so editing one reprints one.
func (r *Roles) PlanFace(itemName string, getCell func(column string) string, localizer *Localizer) *Face {
	readCell := func(column string) Text {
		if column == "" || getCell(column) == "" {
			return nil
		}
		return Text{{Text: getCell(column), Column: column}}
	}
	face := &Face{
		Title: readCell(r.Title), Cost: readCell(r.Cost), Kind: readCell(r.Kind), Flavor: readCell(r.Flavor),
		Image: readCell(r.Image), Icon: readCell(r.Icon), Color: readCell(r.Color), costColumn: r.Cost, localizer: localizer, images: map[int]Stat{},
	}
	if r.Title == "" && !r.IsSpaces && len(r.Details) == 0 {
		face.Title = newLiteral(itemName)
	}
	details := r.Details
	if face.Color != nil && !r.IsColor(face.Color.String()) { // such as "Colorless" among "Red" and "Blue"
		face.Color, details = nil, append(slices.Clone(details), Column{Name: r.Color, Header: r.Color})
	}
	if face.Icon != nil && !r.IsIcon(face.Icon.String()) {
		face.Warnings = append(face.Warnings, Warning{r.Icon, "this cell names no icon, so it prints as text", "search the built-in icons with punchboard icons WORD, or add an SVG file to icons/"})
		face.Icon, details = nil, append(slices.Clone(details), Column{Name: r.Icon, Header: r.Icon})
	}
	if face.Icon == nil && face.Image == nil {
		face.Icon = newLiteral(ChooseIcon(face.Title.String(), face.Kind.String()))
	}
	if face.Color == nil {
		// Spaces are coloured by their legend name.
		face.Color = newLiteral(ChooseColor(r.Name, readCell(cmp.Or(r.Kind, r.Title)).String(), r.Kind != "" || r.IsSpaces))
	}
	face.Title, face.Cost, face.Flavor = localizer.translateText(face.Title), localizer.translateText(face.Cost), localizer.translateText(face.Flavor)
	if localizer != nil && localizer.PrintsKind {
		face.Kind = localizer.translateText(face.Kind)
	}
	face.Initial = GetInitial(face.Title.String())

	var summary []string
	if face.Cost != nil {
		summary = append(summary, localizer.getLocale().Format("Cost {cost}", face.Cost.String()))
	}
	for _, column := range details {
		value := readCell(column.Name)
		if value == nil {
			continue
		} else if markup.IsJSONObject(value.String()) {
			face.Warnings = append(face.Warnings, Warning{column.Name, "this cell holds JSON, so the built-in design leaves it out", "start the column's header with _ to say that it does not print"})
			continue
		} else if IsBodyColumn(column.Name) && !column.IsNumeric {
			face.Paragraphs = append(face.Paragraphs, localizer.translateText(value))
			continue
		}
		stat := Stat{Label: localizer.formatLabel(column.Header), Value: value, locale: localizer.getLocale()}
		isImage := r.IsImage(value.String()) && !isURL(value.String()) && len(column.Header) <= maxStatHeaderBytes
		if !isImage {
			stat.Value = localizer.translateText(value)
		}
		switch {
		case isImage:
			face.images[len(face.Paragraphs)] = Stat{Label: stat.Label, Image: stat.Value, locale: stat.locale}
			face.Paragraphs = append(face.Paragraphs, stat.formatParagraph())
		case stat.Value.countRunes() <= maxStatRuneCount && len(column.Header) <= maxStatHeaderBytes:
			face.stats, summary = append(face.stats, stat), append(summary, stat.Label+" "+stat.Value.String())
		default:
			face.Paragraphs = append(face.Paragraphs, stat.formatParagraph())
		}
	}
	face.Summary = strings.Join(summary, " · ")
	return face
}

// CountLetters estimates the length of the paragraphs and flavor text, counting 20 letters for each ragged line end.
func (f *Face) CountLetters() int {
	count := f.Flavor.countRunes()
	for _, paragraph := range f.Paragraphs {
		count += paragraph.countRunes() + 20*(1+strings.Count(paragraph.String(), "\n"))
	}
	return count
}

// FormatLabel converts header to a heading: victory_points becomes "Victory points".
func FormatLabel(header string) string {
	label := strings.TrimSpace(strings.ReplaceAll(header, "_", " "))
	_, size := utf8.DecodeRuneInString(label)
	return strings.ToUpper(label[:size]) + label[size:]
}
