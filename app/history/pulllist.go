package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/history/pulllist"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

func (r *Reprint) buildPullList() pipeline.Document {
	l := r.build.Game.Locale
	title := strings.Replace(r.Title(), r.Game, r.build.Engine.Evaluator.LocalizeGameName(), 1)
	list := pulllist.List{Title: l.Format("Take these out of the box"), Subtitle: l.Format("{game}: changes since it was printed.", title), Locale: l}
	if r.Since != "" {
		list.Subtitle = l.Format("{game}: changes since {revision}.", title, r.Since)
	}
	if r.Plan != nil {
		list.Subtitle += " " + l.Format("Then put in the pieces from {file}.", ReprintFile)
	}
	for _, pull := range r.Pulls {
		list.Entries = append(list.Entries, r.newPullListEntry(pull))
	}
	pages := list.LayOutPages(r.build.Settings.Sheet.Paper, r.build.Engine.Fonts)
	return pipeline.Document{Name: PullListFile, Document: pdf.NewDocument(l.Format("{game}: pull list", r.build.Engine.Evaluator.LocalizeGameName()), pages...)}
}

func (r *Reprint) newPullListEntry(pull Pull) pulllist.Entry {
	entry := pulllist.Entry{
		Group: cmp.Or(pull.Group.Title, pull.Group.Name), Name: pull.Name, RemoveCount: pull.CopyCount, TotalCount: pull.Count, Image: r.RenderFace(pull.Front),
	}
	l := r.build.Game.Locale
	if component := r.build.Game.GetCollection(pull.Group.Name); component != nil && r.build.Game.IsTranslated() {
		entry.Group = r.build.Engine.Evaluator.LocalizeTitle(component)
		entry.Name = component.FindTranslatedCell("name", pull.Name)
	}
	if pull.Parts != nil {
		cores, partNumbers := sheet.ComputePartCores(pull.board, r.build.Settings.Sheet), []string{}
		for _, part := range pull.Parts {
			area := scene.Scale(1/pull.board.Size.W, 1/pull.board.Size.H).MapRect(cores[part])
			entry.Parts, partNumbers = append(entry.Parts, pulllist.Part{Number: part + 1, Area: area}), append(partNumbers, strconv.Itoa(part+1))
		}
		message := "Keep the board. Cut any pale strips off the new part {number} of {total}, and glue over the old."
		if len(partNumbers) > 1 {
			message = "Keep the board. Cut any pale strips off the new parts {numbers} of {total}, and glue over the old."
		}
		entry.Notes = []string{l.Format(message, l.JoinList(partNumbers), fmt.Sprint(len(cores)))}
	}
	change := pull.Change
	if change != nil {
		publicChange := r.RedactItem(pull.Group.Name, *change)
		plainChange := publicChange.StripTags()
		summary := plainChange.Summary()
		if change.OldName != "" {
			summary = strings.Replace(summary, "renamed from "+change.OldName, "now called "+change.Name, 1)
		}
		if l != nil {
			summary = r.formatLocalizedSummary(pull.Group.Name, publicChange)
		}
		entry.Notes = append(entry.Notes, summary)
	}
	if entry.Image != nil {
		return entry
	}
	// Without an image of the old piece, identify it by its successor's image and its old fields.
	if change != nil && change.New != nil {
		entry.Image = r.RenderFace(change.New.Front)
		entry.Notes = slices.Insert(entry.Notes, 0, l.Format("The picture shows the new piece."))
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(pull.Fields)) {
		if r.Printed.HasField(pull.Group.Name, name) && r.WasPrinted(pull.Group.Name, name) && pull.Fields[name] != snapshot.PrivateText {
			fields = append(fields, r.build.Game.TranslateFieldName(name)+" "+r.translateCell(pull.Group.Name, name, pull.Fields[name]))
		}
	}
	if fields != nil {
		entry.Notes = append(entry.Notes, l.Format("The old one has {fields}", l.JoinClauses(fields)))
	}
	return entry
}
