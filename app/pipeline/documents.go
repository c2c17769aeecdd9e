package pipeline

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"punchboard/internal/output"
	"punchboard/internal/parallel"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/sheet"
)

// A Document is a PDF that a build writes.
type Document struct {
	Name string
	pdf.Document
}

// Documents returns the build's PDFs.
func (k *Result) Documents() []Document {
	if k.Plan == nil || k.Plan.PageCount() == 0 {
		return k.listRulebookDocuments()
	}
	guide := k.newDocument("guide.pdf", k.Game.Locale.Format("{game}: guide", k.Engine.Evaluator.LocalizeGameName()), k.guidePage)
	guide.HasDraftImages = true
	return slices.Concat(k.NewSheetDocuments("kit.pdf", k.Plan), []Document{guide}, k.listRulebookDocuments())
}

// NewSheetDocuments returns the PDF of plan's sheets, followed by the PDF of its manual backs if it has any.
func (k *Result) NewSheetDocuments(name string, plan *sheet.Plan) []Document {
	newDocument := func(name, title string, firstPage, pageCount int) Document {
		return Document{name, pdf.Document{
			Title: title, Author: k.getDesigner(), PageCount: pageCount,
			Page:         func(i int) scene.Page { return plan.DrawPage(firstPage + i) },
			PageMetadata: func(i int) scene.Page { return plan.GetPageMetadata(firstPage + i) },
		}}
	}
	documents := []Document{newDocument(name, k.Engine.Evaluator.LocalizeGameName(), 0, plan.PageCount())}
	if plan.SupportsFullDuplex() {
		documents[0].Duplex = getDuplexMode(k.Settings.Sheet.Flip)
	}
	if plan.ManualBackCount() > 0 {
		documents = append(documents, newDocument(FormatBacksFileName(name), k.Game.Locale.Format("{game}: backs", k.Engine.Evaluator.LocalizeGameName()), plan.PageCount(), plan.ManualBackCount()))
	}
	return documents
}

// FormatBacksFileName returns the name of the PDF with the manual backs of the PDF called name.
func FormatBacksFileName(name string) string { return strings.TrimSuffix(name, ".pdf") + "-backs.pdf" }

// DescribeSides returns a sentence on how to print the backs of plan, whose PDF is called name. It is "" if there are none.
func DescribeSides(name string, plan *sheet.Plan) string {
	switch ranges := plan.Ranges(); {
	case plan.ManualBackCount() == 1:
		return fmt.Sprintf("Print it one-sided. Then turn over the first sheet, and print %s on the blank side.", FormatBacksFileName(name))
	case plan.ManualBackCount() > 1:
		return fmt.Sprintf("Print it one-sided. Then turn over the first %s, and print %s on the blank side.", units.FormatCount(plan.ManualBackCount(), "sheet"), FormatBacksFileName(name))
	case plan.SupportsFullDuplex():
		return "Print it on both sides."
	case plan.IsTwoSided():
		return fmt.Sprintf("Print pages 1-%d on both sides, and pages %d-%d on one side.", ranges[0].Last, ranges[0].Last+1, plan.PageCount())
	}
	return ""
}

func (k *Result) newDocument(name, title string, pages ...scene.Page) Document {
	document := Document{name, pdf.NewDocument(title, pages...)}
	document.Author = k.getDesigner()
	return document
}

func getDuplexMode(flip sheet.Flip) pdf.Duplex {
	if flip == sheet.ShortEdge {
		return pdf.ShortEdge
	}
	return pdf.LongEdge
}

// WriteDocuments writes documents to batch, and adds their page counts to counter.Total.
func WriteDocuments(ctx context.Context, batch *output.Batch, documents []Document, counter *ProgressCounter) error {
	for _, document := range documents {
		counter.Total += document.PageCount
	}
	// A short document cannot saturate the cores, so documents are written in parallel.
	return parallel.RunJobs(ctx, len(documents), func() func(int) error {
		return func(i int) error {
			return batch.WriteFile(documents[i].Name, func(w io.Writer) error { return pdf.Write(ctx, w, counter.trackPages(documents[i].Document)) })
		}
	})
}
