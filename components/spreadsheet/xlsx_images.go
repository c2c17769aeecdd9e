package spreadsheet

import (
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/limits"
)

// drawingAnchor holds the numbers of a DrawingML anchor, by paths such as "from/row" and "to/rowOff".
type drawingAnchor map[string]float64

func (d drawingAnchor) selectIndex(axis, extent string) int {
	return selectAnchorIndex(int(d["from/"+axis]), int(d["to/"+axis]), d["to/"+axis+"Off"], d[extent])
}

// readAnchoredImages lists the images in the drawing of the worksheet sheetPart.
func (x *xlsxReader) readAnchoredImages(sheetPart, drawingID string) ([]anchoredImage, error) {
	sheetRelations, err := x.readOptionalRelations(sheetPart)
	drawing := sheetRelations[drawingID].part
	if err != nil || drawing == "" {
		return nil, err
	}
	media, err := x.readOptionalRelations(drawing)
	if err != nil {
		return nil, err
	}
	var images []anchoredImage
	var corner, field, part string
	anchor := drawingAnchor{}
	err = x.walkPart(drawing, xmlVisitor{start: func(e xmlElement) error {
		switch field = e.Name.Local; field {
		case "absoluteAnchor", "grpSp", "sp", "extLst":
			return errSkip
		case "from", "to":
			corner = field
		case "ext":
			anchor["cx"], _ = strconv.ParseFloat(e.getAttribute("cx"), 64)
			anchor["cy"], _ = strconv.ParseFloat(e.getAttribute("cy"), 64)
		case "blip":
			part = media[e.getAttribute("embed")].part
		}
		return nil
	}, text: func(data []byte) {
		if slices.Contains([]string{"row", "col", "rowOff", "colOff"}, field) {
			number, _ := strconv.ParseUint(strings.TrimSpace(string(data)), 10, 30)
			anchor[corner+"/"+field] = float64(number)
		}
	}, end: func(name string) error {
		if field = ""; name == "oneCellAnchor" || name == "twoCellAnchor" {
			if column := anchor.selectIndex("col", "cx"); part != "" && column < limits.MaxColumns {
				images = append(images, anchoredImage{anchor.selectIndex("row", "cy") + 1, column, part})
			}
			clear(anchor)
			part = ""
		}
		return nil
	}})
	return images, err
}

// A record is the attribute values or texts that an element's descendants hold.
type record struct {
	key    string
	values []string
}

// recordQuery selects each element named parent, its attribute parentAttribute, and from its descendants named child
// the attribute childAttribute, or their text if that is "".
type recordQuery struct{ parent, parentAttribute, child, childAttribute string }

func (a *archive) readRecords(part string, query recordQuery) (records []record, err error) {
	if part == "" {
		return nil, nil
	}
	inParent, inChild, count := false, false, 0
	err = a.walkPart(part, xmlVisitor{start: func(e xmlElement) error {
		if e.Name.Local == query.parent {
			records, inParent = append(records, record{key: e.getAttribute(query.parentAttribute)}), true
		} else if inChild = inParent && e.Name.Local == query.child; inChild {
			last := &records[len(records)-1]
			last.values = append(last.values, e.getAttribute(query.childAttribute))
		}
		if count++; count > limits.MaxCells {
			return newCellLimitError(workbookTab{file: a.file})
		}
		return nil
	}, text: func(data []byte) {
		if inChild && query.childAttribute == "" {
			values := records[len(records)-1].values
			values[len(values)-1] = string(data)
		}
	}, end: func(name string) error {
		inChild, inParent = false, inParent && name != query.parent
		return nil
	}})
	return records, err
}

// lookUpIndex returns the element at a decimal index, or the zero value if there is none.
func lookUpIndex[T any](list []T, indexText string) (element T) {
	if index, err := strconv.Atoi(indexText); err == nil && index >= 0 && index < len(list) {
		return list[index]
	}
	return element
}

// readCellImages returns the image part, or "", for each value metadata index: a cell's vm attribute less 1.
// Excel's chain is value metadata → future metadata → rich value → relationship → image.
func (x *xlsxReader) readCellImages() (parts []string, err error) {
	read := func(kind string, query recordQuery) (records []record) {
		if err == nil {
			records, err = x.readRecords(findPartByKind(x.workbookRelations, kind), query)
		}
		return records
	}
	resolveParts := func(kind string, ids []record) (targets []string) {
		if err != nil || len(ids) == 0 {
			return nil
		}
		var relations map[string]relation
		relations, err = x.readOptionalRelations(findPartByKind(x.workbookRelations, kind))
		for _, id := range ids {
			targets = append(targets, relations[id.key+lookUpIndex(id.values, "0")].part)
		}
		return targets
	}
	partsByKey := map[string][]string{
		"_rvRel:LocalImageIdentifier": resolveParts("richValueRel", read("richValueRel", recordQuery{parent: "rel", parentAttribute: "id"})),
		"WebImageIdentifier":          resolveParts("rdRichValueWebImage", read("rdRichValueWebImage", recordQuery{"webImageSrd", "", "blip", "id"})),
	}
	structures := read("rdRichValueStructure", recordQuery{"s", "", "k", "n"})
	var imagesByRichValue []string
	for _, richValue := range read("rdRichValue", recordQuery{"rv", "s", "v", ""}) {
		part, keys := "", lookUpIndex(structures, richValue.key).values
		for i := range min(len(keys), len(richValue.values)) {
			part = max(part, lookUpIndex(partsByKey[keys[i]], richValue.values[i]))
		}
		imagesByRichValue = append(imagesByRichValue, part)
	}
	var richValueIndexes []string
	for _, future := range read("sheetMetadata", recordQuery{"futureMetadata", "name", "rvb", "i"}) {
		richValueIndexes = append(richValueIndexes, future.values...)
	}
	for _, index := range lookUpIndex(read("sheetMetadata", recordQuery{"valueMetadata", "", "rc", "v"}), "0").values {
		if richValueIndexes != nil { // some writers omit the future metadata, and index the rich values directly
			index = lookUpIndex(richValueIndexes, index)
		}
		parts = append(parts, lookUpIndex(imagesByRichValue, index))
	}
	return parts, err
}
