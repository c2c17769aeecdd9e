package svgin

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"punchboard/internal/limits"
	"punchboard/internal/render/filter"
	"punchboard/internal/scene"
)

// passThrough is the operation of a disabled primitive.
var passThrough = filter.Offset{}

// buildOperation converts the current primitive. It may reorder inputs.
func (f *filterReader) buildOperation(inputs []int, subregion scene.Rect) filter.Operation {
	switch e := f.element; e.name {
	case "feFlood":
		f.colorUsage.recordColor(f.readFloodColor())
		return filter.Flood{Color: f.readFloodColor()}
	case "feGaussianBlur":
		return filter.Blur{Deviation: f.readRadius("stdDeviation", 0)}
	case "feOffset":
		return filter.Offset{Delta: f.scaleToUserSpace(scene.Point{X: f.readNumber("dx", 0), Y: f.readNumber("dy", 0)})}
	case "feMerge":
		return filter.Merge{}
	case "feMorphology":
		if radius := f.readRadius("radius", 0); radius != (scene.Point{}) {
			return filter.Morphology{Radius: radius, IsDilation: e.attrs["operator"] == "dilate"}
		}
		return passThrough
	case "feTile":
		return filter.Tile{Cell: f.graph[inputs[0]].Subregion}
	case "feImage":
		return f.buildDrawing(subregion)
	case "feDisplacementMap":
		getChannel := func(name string) int { return (slices.Index([]string{"R", "G", "B"}, e.attrs[name]) + 4) % 4 }
		scale := f.checkRadius(f.scaleToUserSpace(scene.Point{X: 1, Y: 1}.Mul(f.readNumber("scale", 0))))
		return filter.Displacement{Scale: scale, XChannel: getChannel("xChannelSelector"), YChannel: getChannel("yChannelSelector")}
	case "feBlend":
		if mode, _ := scene.ParseBlendMode(e.attrs["mode"]); mode != scene.BlendNormal {
			return filter.Blend{Mode: mode}
		}
		slices.Reverse(inputs)
		return filter.Merge{}
	case "feComposite":
		if composite, ok := filter.CompositeOperators[e.attrs["operator"]]; ok {
			return composite
		}
		if e.attrs["operator"] != "arithmetic" {
			slices.Reverse(inputs)
			return filter.Merge{}
		}
	}
	f.colorUsage.hasColor = true
	switch f.element.name {
	case "feComposite":
		return filter.Arithmetic{K1: f.readNumber("k1", 0), K2: f.readNumber("k2", 0), K3: f.readNumber("k3", 0), K4: f.readNumber("k4", 0)}
	case "feColorMatrix":
		return f.buildColorMatrix()
	case "feComponentTransfer":
		return f.buildComponentTransfer()
	case "feConvolveMatrix":
		return f.buildConvolution()
	case "feTurbulence":
		return f.buildTurbulence(subregion)
	}
	return f.buildLighting()
}

// buildDrawing draws the element or file that an <feImage> references.
func (f *filterReader) buildDrawing(subregion scene.Rect) filter.Operation {
	e, s := f.element, newInitialStyle(f.style.viewport)
	s.toRoot, s.page.side = f.style.toRoot, f.style.page.side
	var content drawResult
	if file, _, _ := strings.Cut(e.attrs["href"], "#"); file != "" && (file == e.attrs["href"] || strings.HasPrefix(file, "data:")) {
		if content = f.drawLinkedFile(e); !content.box.Empty() && !subregion.Empty() {
			content = content.applyTransform(fitViewBox(e, content.box, subregion))
		}
	} else if original := f.findElement(e, e.attrs["href"]); original == nil {
		f.warnDanglingReference(e, e.attrs["href"])
	} else if f.enterReference(e, original) {
		content = f.drawElement(original, f.computeDocumentStyle(original.parent, s), nil).applyTransform(scene.Translate(subregion.X, subregion.Y))
		f.leaveReference(original)
	}
	return filter.Drawing{Nodes: content.nodes}
}

func (f *filterReader) buildColorMatrix() filter.Operation {
	var matrix filter.ColorMatrix
	switch f.element.attrs["type"] {
	case "saturate":
		return filter.NewSaturateMatrix(max(0, f.readNumber("values", 1)))
	case "hueRotate":
		return filter.NewHueRotateMatrix(f.readNumber("values", 0))
	case "luminanceToAlpha":
		copy(matrix.Values[15:], []float64{0.2125, 0.7154, 0.0721})
		return matrix
	}
	values := f.readNumberList(f.element, "values")
	if len(values) != len(matrix.Values) {
		if len(values) > 0 {
			f.warnInvalidAttribute("values")
		}
		return passThrough
	}
	matrix.Values = [20]float64(values)
	return matrix
}

func (f *filterReader) buildComponentTransfer() (transfer filter.ComponentTransfer) {
	names := []string{"feFuncR", "feFuncG", "feFuncB", "feFuncA"}
	for _, e := range selectChildren(f.element, names...) {
		if !f.consumeBudget(e, 0, stepCost*e.drawCost) {
			break
		}
		var function filter.TransferFunction
		switch kind := e.attrs["type"]; kind {
		case "table", "discrete":
			function.Table, function.IsDiscrete = f.readNumberList(e, "tableValues"), kind == "discrete"
		case "linear":
			intercept := f.readNumberAttribute(e, "intercept", 0)
			function.Table = []float64{intercept, intercept + f.readNumberAttribute(e, "slope", 1)}
		case "gamma":
			function = filter.TransferFunction{
				IsGamma: true, Amplitude: f.readNumberAttribute(e, "amplitude", 1), Exponent: f.readNumberAttribute(e, "exponent", 1), Offset: f.readNumberAttribute(e, "offset", 0),
			}
		}
		transfer.Functions[slices.Index(names, e.name)] = function
	}
	return transfer
}

// buildConvolution returns a transparent result for an invalid matrix, as browsers do.
func (f *filterReader) buildConvolution() filter.Operation {
	e, order := f.element, f.readPair("order", 3)
	c := filter.Convolution{
		Kernel: f.readNumberList(e, "kernelMatrix"), Order: image.Pt(int(order.X), int(order.Y)), Bias: f.readNumber("bias", 0),
		EdgeMode:       filter.EdgeMode(max(0, slices.Index([]string{"duplicate", "wrap", "none"}, e.attrs["edgeMode"]))),
		PreservesAlpha: e.attrs["preserveAlpha"] == "true", UnitLength: f.readRadius("kernelUnitLength", 0),
	}
	c.Target = image.Pt(int(f.readNumber("targetX", float64(c.Order.X/2))), int(f.readNumber("targetY", float64(c.Order.Y/2))))
	if !f.checkLimit(float64(len(c.Kernel)), limits.MaxSVGFilterKernel, "this filter's matrix has more than the limit of %d values") {
		return filter.Flood{}
	}
	if !c.Target.In(image.Rectangle{Max: c.Order}) || math.Trunc(order.X)*math.Trunc(order.Y) != float64(len(c.Kernel)) {
		f.warnInvalidAttribute("kernelMatrix")
		return filter.Flood{}
	}
	sum := 0.0
	for _, value := range c.Kernel {
		sum += value
	}
	if f.readNumber("divisor", 1) == 0 {
		f.warnInvalidAttribute("divisor")
	}
	c.Divisor = cmp.Or(f.readNumber("divisor", 0), math.Round(sum*1e9)/1e9, 1)
	return c
}

func (f *filterReader) buildTurbulence(subregion scene.Rect) filter.Operation {
	noise := filter.Turbulence{
		Frequency: f.readPair("baseFrequency", 0), OctaveCount: int(f.readNumber("numOctaves", 1)), Seed: int64(f.readNumber("seed", 0)),
		IsFractalNoise: f.element.attrs["type"] == "fractalNoise",
	}
	if noise.Frequency.X < 0 || noise.Frequency.Y < 0 {
		f.warnInvalidAttribute("baseFrequency")
		noise.Frequency = scene.Point{}
	}
	if f.element.attrs["stitchTiles"] == "stitch" {
		noise.StitchTile = subregion
	}
	return noise
}

func (f *filterReader) buildLighting() filter.Operation {
	sources := selectChildren(f.element, "feDistantLight", "fePointLight", "feSpotLight")
	if len(sources) == 0 || !f.consumeBudget(sources[0], 0, sources[0].drawCost) {
		return filter.Flood{}
	}
	lighting := filter.Lighting{
		Light: f.readLight(sources[0]), Color: f.readColor("lighting-color", "white"), SurfaceScale: f.readNumber("surfaceScale", 1),
		Constant: f.readNumber("diffuseConstant", 1), UnitLength: f.readRadius("kernelUnitLength", 0),
	}
	if f.element.name == "feSpecularLighting" {
		const minExponent, maxExponent = 1, 128
		exponent := f.readNumber("specularExponent", 1)
		lighting.IsSpecular, lighting.Constant, lighting.SpecularExponent = true, f.readNumber("specularConstant", 1), max(minExponent, min(exponent, maxExponent))
		if lighting.SpecularExponent != exponent {
			f.warnInvalidAttribute("specularExponent")
		}
	}
	return lighting
}

func (f *filterReader) readLight(e *element) filter.Light {
	readRadians := func(name string, fallback float64) float64 {
		return f.readNumberAttribute(e, name, fallback) * math.Pi / 180
	}
	if e.name == "feDistantLight" {
		y, x := math.Sincos(readRadians("azimuth", 0))
		z, horizontal := math.Sincos(readRadians("elevation", 0))
		return filter.Light{IsDistant: true, Position: filter.Vector{X: x * horizontal, Y: y * horizontal, Z: z}}
	}
	readPosition := func(x, y, z string) filter.Vector {
		v := filter.Vector{X: f.readNumberAttribute(e, x, 0), Y: f.readNumberAttribute(e, y, 0), Z: f.readNumberAttribute(e, z, 0)}
		if f.hasBoxUnits {
			v = filter.Vector{X: f.box.X + v.X*f.box.W, Y: f.box.Y + v.Y*f.box.H, Z: v.Z * computeNormalizedDiagonal(f.box.Size())}
		}
		return v
	}
	light := filter.Light{Position: readPosition("x", "y", "z")}
	if e.name == "feSpotLight" {
		light.IsSpot, light.PointsAt = true, readPosition("pointsAtX", "pointsAtY", "pointsAtZ")
		light.MinCosine = math.Cos(readRadians("limitingConeAngle", 90))
		if light.SpotExponent = f.readNumberAttribute(e, "specularExponent", 1); light.SpotExponent <= 0 {
			light.SpotExponent = 1
		}
	}
	return light
}
