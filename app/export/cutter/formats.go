package cutter

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// flattenTolerance is the maximum distance in millimetres between a DXF polyline and its curve.
const flattenTolerance = 0.005

func formatNumber(v float64) string { return strconv.FormatFloat(math.Round(v*1e4)/1e4+0, 'f', -1, 64) }

// encodeSVG targets Cricut's software, which treats a user unit as a point, misreads transforms and is slow with many paths.
func encodeSVG(paper scene.Size, layers []layer) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="%smm" height="%smm" viewBox="0 0 %s %s">
`, formatNumber(paper.W), formatNumber(paper.H), formatNumber(paper.W/units.Point), formatNumber(paper.H/units.Point))
	commands := [...]byte{scene.MoveTo: 'M', scene.LineTo: 'L', scene.QuadTo: 'Q', scene.CubeTo: 'C', scene.Close: 'Z'}
	for _, l := range layers {
		if l.path.Len() == 0 {
			continue
		}
		fmt.Fprintf(&b, `<g id="%s" inkscape:groupmode="layer" inkscape:label="%[1]s"><path %s d="`, l.name, l.svgPaint)
		for op, points := range l.path.Segments() {
			b.WriteByte(commands[op])
			for _, p := range points {
				fmt.Fprintf(&b, "%s %s ", formatNumber(p.X/units.Point), formatNumber(p.Y/units.Point))
			}
		}
		b.WriteString("\"/></g>\n")
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}

type dxfWriter struct{ bytes.Buffer }

func (d *dxfWriter) writeTag(code int, value string) *dxfWriter {
	fmt.Fprintf(d, "%3d\r\n%s\r\n", code, value)
	return d
}

func (d *dxfWriter) writePoint(x, y float64) *dxfWriter {
	return d.writeTag(10, formatNumber(x)).writeTag(20, formatNumber(y)).writeTag(30, "0")
}

// encodeDXF writes DXF R12, the most widely supported version. The origin is the paper's bottom left corner, and y increases
// upward.
func encodeDXF(paper scene.Size, layers []layer) []byte {
	const millimetres, metric = "4", "1"
	d := &dxfWriter{}
	d.writeTag(0, "SECTION").writeTag(2, "HEADER").writeTag(9, "$ACADVER").writeTag(1, "AC1009")
	d.writeTag(9, "$INSUNITS").writeTag(70, millimetres).writeTag(9, "$MEASUREMENT").writeTag(70, metric)
	d.writeTag(9, "$EXTMIN").writePoint(0, 0).writeTag(9, "$EXTMAX").writePoint(paper.W, paper.H).writeTag(0, "ENDSEC")

	d.writeTag(0, "SECTION").writeTag(2, "TABLES").writeTag(0, "TABLE").writeTag(2, "LTYPE").writeTag(70, "1")
	d.writeTag(0, "LTYPE").writeTag(2, "CONTINUOUS").writeTag(70, "0").writeTag(3, "Solid line").writeTag(72, "65").writeTag(73, "0").writeTag(40, "0").writeTag(0, "ENDTAB")
	d.writeTag(0, "TABLE").writeTag(2, "LAYER").writeTag(70, strconv.Itoa(len(layers)))
	for _, l := range layers {
		d.writeTag(0, "LAYER").writeTag(2, l.name).writeTag(70, "0").writeTag(62, strconv.Itoa(l.dxfColor)).writeTag(6, "CONTINUOUS")
	}
	d.writeTag(0, "ENDTAB").writeTag(0, "ENDSEC")

	d.writeTag(0, "SECTION").writeTag(2, "ENTITIES")
	for _, l := range layers {
		for _, line := range l.path.Flatten(flattenTolerance) {
			closed := "0"
			if last := len(line) - 1; line[0] == line[last] {
				closed, line = "1", line[:last]
			}
			d.writeTag(0, "POLYLINE").writeTag(8, l.name).writeTag(62, strconv.Itoa(l.dxfColor)).writeTag(66, "1").writePoint(0, 0).writeTag(70, closed)
			for _, p := range line {
				d.writeTag(0, "VERTEX").writeTag(8, l.name).writePoint(p.X, paper.H-p.Y)
			}
			d.writeTag(0, "SEQEND").writeTag(8, l.name)
		}
	}
	return d.writeTag(0, "ENDSEC").writeTag(0, "EOF").Bytes()
}
