package guide

import (
	"math"
	"slices"
	"strings"

	"punchboard/internal/scene"
	"punchboard/layout/sheet"
	"punchboard/layout/text"
)

const minLabelWidth = 20.0

// measureLabelWidth returns the width of the label column, which grows for a language with longer labels.
func (a *pageBuilder) measureLabelWidth() float64 {
	const labelGap, maxLabelWidth = 2.0, 32.0
	width := minLabelWidth
	if a.locale == nil {
		return width
	}
	labels := []string{"Size", "Card", "Paper", "Label paper", "Labels", "Tip", "Scale", "Fronts", "Backs", "Two-sided", "Folded", "One-sided", "Rules"}
	for _, step := range assemblyInstructions {
		if a.assemblyKinds[step.kind] && step.label != "" {
			labels = append(labels, step.label)
		}
	}
	for _, label := range labels {
		wordWidth, _ := a.typesetter.MeasureWidths(text.Paragraph{Runs: []text.Run{newBoldRun(a.locale.Format(label), textColor)}, Size: bodySize})
		width = max(width, wordWidth+labelGap)
	}
	return min(width, maxLabelWidth)
}

// joinColumns puts first, of firstWidth, before second within width, in the language's direction.
func (a *pageBuilder) joinColumns(first block, firstWidth, secondOffset, width float64, second block) block {
	if a.locale.IsRightToLeft() {
		return joinHorizontally(second, width-firstWidth, first)
	}
	return joinHorizontally(first, secondOffset, second)
}

var assemblyInstructions = []struct {
	kind           assemblyKind
	label, content string
}{
	{assemblyJoinParts, "Boards", "In the order of their numbers, glue each part over its neighbours’ pale strips. Match the short marks."},
	{assemblyFootedStandee, "Standees", "Fold at the top, glue the two faces back to back, and bend the feet outward."},
	{assemblyTentStandee, "Standees", "Fold those without feet at the top, and stand them like tents or in plastic stands."},
	{assemblyDieNet, "Dice", "Crease every fold, and glue the grey tabs inside. Close the face without tabs last."},
	{assemblyFourSidedDie, "", "A four-sided die counts the face that it lands on."},
	{assemblyDieStickers, "Stickers", "Stick one of a set on each face of a blank die."},
	{assemblyBox, "Boxes", "Glue the long grey tab inside the far side. Fold in the small flaps, and glue the grey flap to close the bottom."},
	{assemblyTwoPieceBox, "Boxes", "Fold the four walls of a lid or base away from the print, and glue each grey tab inside the next wall. The larger tray is the lid."},
	{assemblyFold, "Folds", "Score each fold with a blunt point and a ruler before you bend it."},
}

// drawNotes lays out the sections in two columns, split to minimize the height.
func (a *pageBuilder) drawNotes(width float64) block {
	columnWidth := (width - gutter) / 2
	var sections []block
	addSection := func(title string, rows []block) {
		if len(rows) > 0 {
			sections = append(sections, stackVertically(2, a.drawHeading(title, columnWidth), stackVertically(1.1, rows...)))
		}
	}
	addSection(a.locale.Format("Print on"), a.drawStockInstructions(columnWidth))
	addSection(a.locale.Format("Print {file}", a.File), a.drawPrintInstructions(columnWidth))
	addSection(a.locale.Format("Cut"), a.drawLegend(columnWidth))
	addSection(a.locale.Format("Put together"), a.drawAssemblyInstructions(columnWidth))
	addSection(a.locale.Format("Also bring"), a.drawRequiredItems(columnWidth))
	best := block{height: math.Inf(1)}
	for i := range sections {
		if b := a.joinColumns(stackVertically(sectionGap*0.75, sections[:i+1]...), columnWidth, columnWidth+gutter, width, stackVertically(sectionGap*0.75, sections[i+1:]...)); b.height < best.height {
			best = b
		}
	}
	return best
}

// drawLabeledRow translates label. content is already translated.
func (a *pageBuilder) drawLabeledRow(label, content string, width float64) block {
	if label != "" {
		label = a.locale.Format(label)
	}
	return a.joinColumns(a.drawText(bodySize, a.labelWidth, newBoldRun(label, textColor)), a.labelWidth, a.labelWidth, width, a.drawText(bodySize, width-a.labelWidth, newPlainRun(content, textColor)))
}

func (a *pageBuilder) drawLegend(width float64) (rows []block) {
	hasCutMarks := !a.Options.HidesCutMarks && slices.ContainsFunc(a.Plan.Sheets, func(s sheet.Sheet) bool { return s.Labels == nil })
	for _, sample := range sheet.BuildLegend(minLabelWidth - 4) {
		if sample.IsCut && hasCutMarks || !sample.IsCut && a.lineKinds[sample.Kind] {
			line := block{nodes: []scene.Node{block{nodes: sample.Nodes}.translateTo(0, bodySize*0.68)}}
			rows = append(rows, a.joinColumns(line, minLabelWidth-4, a.labelWidth, width, a.drawText(bodySize, width-a.labelWidth, a.formatLegend(sample)...)))
		}
	}
	if !hasCutMarks {
		return rows
	}
	return append(rows, a.drawLabeledRow("Tip", a.locale.Format("Cut from the front. Stop straight cuts short of the paper’s edge, so that the marks stay on until the last one."), width))
}

func (a *pageBuilder) drawAssemblyInstructions(width float64) (rows []block) {
	for _, step := range assemblyInstructions {
		if a.assemblyKinds[step.kind] {
			rows = append(rows, a.drawLabeledRow(step.label, a.locale.Format(step.content), width))
		}
	}
	return rows
}

func (a *pageBuilder) drawRequiredItems(width float64) (rows []block) {
	const indent, maxBulletCount = 3.5, 6
	if len(a.RequiredItems) > maxBulletCount {
		return []block{a.drawText(bodySize, width, newPlainRun(a.locale.JoinClauses(a.RequiredItems), textColor))}
	}
	for _, item := range a.RequiredItems {
		rows = append(rows, a.joinColumns(a.drawText(bodySize, indent, newBoldRun("•", accentColor)), indent, indent, width, a.drawText(bodySize, width-indent, newPlainRun(item, textColor))))
	}
	return rows
}

// formatLegend returns the sentence of a legend's entry, in bold up to its colon.
func (a *pageBuilder) formatLegend(entry sheet.LegendEntry) []text.Run {
	sentence := a.locale.Format(entry.Name + ": " + entry.Meaning + ".")
	if name, meaning, hasColon := strings.Cut(sentence, ": "); hasColon {
		return []text.Run{newBoldRun(name+": ", textColor), newPlainRun(meaning, textColor)}
	}
	return []text.Run{newPlainRun(sentence, textColor)}
}
