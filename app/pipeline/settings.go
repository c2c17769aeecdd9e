package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout"
	"punchboard/layout/sheet"
)

// Format is an output file format.
type Format string

// Output formats.
const (
	PDF Format = "pdf"
	SVG Format = "svg"
	PNG Format = "png"
)

// Settings holds the resolved print settings.
type Settings struct {
	Sheet       sheet.Options
	DPI         float64
	InkSaver    bool
	Formats     []Format
	Trim        bool     // faces end at the cut
	EmbedImages bool     // SVG files never link to shared images
	Only        []string // selectors from [print]
	Stamp       string   // "" for none, "true" for the game's version, or a label
}

// A Flag is a [print] key with a command-line value, which overrides the game's.
type Flag struct{ Key, Value string }

// NewSettings applies flags to the defaults. An error is a usage error.
func NewSettings(flags []Flag) (Settings, error) {
	s := newDefaultSettings()
	for _, flag := range flags {
		if err := s.setValue(flag.Key, flag.Value); err != nil {
			return s, fmt.Errorf("--%s: %w", strings.ReplaceAll(flag.Key, "_", "-"), err)
		}
	}
	return s, nil
}

const DefaultDPI = 300

func newDefaultSettings() Settings {
	return Settings{Sheet: sheet.Options{Paper: scene.Size{W: 210, H: 297}}, DPI: DefaultDPI, Formats: []Format{PDF, SVG}}
}

// resolveSettings reads [print] and overrides it with flags, which NewSettings must have validated.
func resolveSettings(game *components.Game, flags []Flag, diagnostics *diag.List) Settings {
	s, printTable := newDefaultSettings(), game.Config.Print
	for _, key := range printTable.Keys() {
		updated := s // an invalid setting keeps the default, to avoid cascading diagnostics
		if err := updated.setValue(key, formatSetting(key, printTable.Get(key))); err == nil {
			s = updated
		} else if schemaKey := schema.Print.FindKey(key); schemaKey.Enum == nil && printTable.Get(key).HasValidType(schemaKey) {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, printTable.Get(key).Location(), "%s", err))
		}
	}
	for _, flag := range flags {
		_ = s.setValue(flag.Key, flag.Value)
	}
	s.Sheet.Labels = resolveLabels(game, s.Sheet.Paper, diagnostics)
	if diagnostic := s.Sheet.Check(); diagnostic != nil && printTable.IsSet() {
		diagnostic.Location = printTable.Location()
		diagnostics.AddDiagnostics(diagnostic)
	} else {
		diagnostics.AddDiagnostics(diagnostic)
	}
	return s
}

func formatSetting(key string, option config.Option) string {
	var parts []string
	for _, item := range option.Parts.Entries() {
		parts = append(parts, item.Text())
	}
	if key == "paper" {
		return strings.Join(parts, "x")
	}
	return strings.Join(parts, ",")
}

// HasFormat reports whether format is requested.
func (s *Settings) HasFormat(format Format) bool { return slices.Contains(s.Formats, format) }

func (s *Settings) setValue(key, value string) (err error) {
	switch key {
	case "paper":
		s.Sheet.Paper, err = sheet.ParsePaper(value)
	case "backs":
		s.Sheet.Backs, err = parseEnum(value, map[string]sheet.Backs{"duplex": sheet.Duplex, "manual": sheet.Manual, "fold": sheet.Fold, "none": sheet.NoBacks}, key)
	case "flip":
		s.Sheet.Flip, err = parseEnum(value, map[string]sheet.Flip{"long": sheet.LongEdge, "short": sheet.ShortEdge}, key)
	case "offset":
		s.Sheet.Offset, err = parseOffset(value)
	case "margin":
		s.Sheet.Margin, err = parseAxisLengths(value)
	case "gap":
		s.Sheet.Gap, err = parseAxisLengths(value)
	case "cut_marks":
		isOn, isValid := map[string]bool{"on": true, "true": true, "off": false, "false": false}[strings.ToLower(value)]
		if s.Sheet.HidesCutMarks = !isOn; !isValid {
			err = fmt.Errorf("%q is not on or off", value)
		}
	case "blank_backs":
		s.Sheet.HasBlankBacks = value == "true"
	case "trim":
		s.Trim = value == "true"
	case "embed_images":
		s.EmbedImages = value == "true"
	case "only":
		s.Only = []string{value}
	case "bleed":
		s.Sheet.Bleed, err = ParseNonNegativeLength(value)
	case "dpi":
		s.DPI, err = ParseDPI(value)
	case "ink_saver":
		s.InkSaver = value == "true"
	case "stamp":
		if s.Stamp = value; value == "false" {
			s.Stamp = ""
		}
	case "format":
		s.Formats, err = parseFormats(value)
	}
	return err
}

func parseEnum[T comparable](name string, values map[string]T, key string) (T, error) {
	value, ok := values[strings.ToLower(name)]
	if !ok {
		return value, fmt.Errorf("%q is not %s", name, schema.JoinWithOr(schema.Print.FindKey(key).Enum))
	}
	return value, nil
}

func ParseDPI(text string) (float64, error) {
	const minValue, maxValue = 10, 2400
	dpi, err := strconv.ParseFloat(text, 64)
	if err != nil || !(dpi >= minValue && dpi <= maxValue) {
		return dpi, fmt.Errorf("%q is not a resolution from %d to %d DPI", text, minValue, maxValue)
	}
	return dpi, nil
}

func ParseNonNegativeLength(text string) (*float64, error) {
	const maxValue = 100
	mm, err := units.ParseMM(text)
	if err == nil && (mm < 0 || mm > maxValue) {
		err = fmt.Errorf("%q is not from 0 to %d mm", text, maxValue)
	}
	if err != nil {
		return nil, err
	}
	return &mm, nil
}

// parseAxisLengths parses "X,Y", or one length for both axes.
func parseAxisLengths(text string) (*scene.Point, error) {
	across, down, isPair := strings.Cut(text, ",")
	if !isPair {
		down = across
	}
	x, errX := ParseNonNegativeLength(across)
	y, errY := ParseNonNegativeLength(down)
	if err := cmp.Or(errX, errY); err != nil {
		return nil, err
	}
	return &scene.Point{X: *x, Y: *y}, nil
}

func parseOffset(text string) (scene.Point, error) {
	right, down, _ := strings.Cut(text, ",")
	x, errX := units.ParseMM(right)
	y, errY := units.ParseMM(down)
	if errors.Join(errX, errY) != nil {
		return scene.Point{}, fmt.Errorf("%q is not two lengths, right and down, such as 0.5,-1", text)
	}
	offset := scene.Point{X: x, Y: y}
	if diagnostic := (sheet.Options{Paper: newDefaultSettings().Sheet.Paper, Offset: offset}).Check(); diagnostic != nil {
		return scene.Point{}, fmt.Errorf("%s; %s", diagnostic.Message, diagnostic.Hint)
	}
	return offset, nil
}

func parseFormats(text string) ([]Format, error) {
	var formats []Format
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		format := Format(strings.TrimSpace(name))
		if !slices.Contains([]Format{PDF, SVG, PNG}, format) {
			return nil, fmt.Errorf("%q is not pdf, svg or png", format)
		}
		formats = append(formats, format)
	}
	return formats, nil
}

// FaceBleed returns the bleed of SVG and PNG face files, in millimetres.
func (s *Settings) FaceBleed() float64 {
	if s.Sheet.Bleed != nil {
		return *s.Sheet.Bleed
	}
	return layout.StandardBleed
}
