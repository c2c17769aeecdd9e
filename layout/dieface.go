package layout

import (
	"math"
	"strconv"
	"strings"

	"punchboard/components"
	"punchboard/layout/autodesign"
	"punchboard/layout/nets"
)

// dieLocalNames are the locals of the built-in die template, in addition to face and n.
var dieLocalNames = []string{"pips", "legend", "sign", "underlined", "spot", "spot_left", "spot_top"}

// pipCellsByValue lists the cells of a 3 × 3 grid that have a pip, numbered from 1 in row-major order.
var pipCellsByValue = []string{1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}

func getPipCells(face components.Value) (pips []components.Value) {
	n, err := strconv.ParseUint(face.Text(), 10, 8)
	if err != nil || int(n) >= len(pipCellsByValue) {
		return nil
	}
	for _, cell := range pipCellsByValue[n] {
		pips = append(pips, components.NumberValue(float64(cell-'1')))
	}
	return pips
}

func (p *faceRenderer) bindDieLocals(s components.Scope, value components.Value, face nets.Face, safe float64, usePips bool) components.Scope {
	label, iconName := p.getFaceLabel(value)
	var pipCells []components.Value
	if usePips {
		label, pipCells = components.TextValue(""), getPipCells(value)
	}
	// contentSize is the side of a square inside the face's inscribed circle. A square face allows a larger one.
	radius := math.Abs(face.Center.Sub(face.Corners[0]).Dot(computeOutwardNormal(face.Corners[0], face.Corners[1])))
	contentSize := max(min(1.3*radius, 1.6*(radius-safe)), radius/2)
	if 2*radius > face.Size.W-toleranceMM {
		contentSize = 1.45 * radius
	}
	roundValue := func(n float64) components.Value { return components.NumberValue(math.Round(n*1000) / 1000) }
	return s.WithLocal("pips", components.ListValue(pipCells)).WithLocal("legend", label).WithLocal("sign", components.TextValue(iconName)).
		WithLocal("underlined", components.BoolValue(label.Text() == "6" || label.Text() == "9")).
		WithLocal("spot", roundValue(contentSize)).WithLocal("spot_left", roundValue(face.Center.X-contentSize/2)).WithLocal("spot_top", roundValue(face.Center.Y-contentSize/2))
}

// getFaceLabel returns the text and icon name of a face. A record lists each of its truthy fields.
func (p *faceRenderer) getFaceLabel(face components.Value) (label components.Value, iconName string) {
	if face.Kind() != components.Record {
		name := strings.Trim(face.Text(), ":")
		if face.Text() == ":"+name+":" && !strings.ContainsAny(name, ": ") {
			return components.TextValue(""), name
		} else if name == face.Text() && !strings.Contains(name, ":") {
			iconName = autodesign.FindIcon(strings.ReplaceAll(strings.ToLower(name), " ", "-"))
		}
		return face, iconName
	}
	var lines []string
	for _, key := range face.Keys() {
		switch v := face.GetField(key); {
		case !v.IsTruthy() || key == "id":
		case key == "icon":
			iconName = v.Text()
		case v.Kind() == components.Bool:
			lines = append(lines, p.Game.TranslateLabel(FormatLabel(key)))
		case v.Kind() == components.Number && key != "value":
			lines = append(lines, p.Evaluator.Localize(v).Text()+" "+p.Game.TranslateLabel(strings.ReplaceAll(key, "_", " ")))
		default:
			lines = append(lines, p.Evaluator.Localize(v).Text())
		}
	}
	return p.Game.MarkLocalized(components.TextValue(strings.Join(lines, "\n"))), iconName
}
