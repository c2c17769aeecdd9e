package simulation

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"punchboard/components/simulate"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

// A textWriter aligns the cells of each block of rows.
type textWriter struct{ *tabwriter.Writer }

func newTextWriter(w io.Writer) textWriter {
	return textWriter{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
}

func (w textWriter) writeLine(format string, args ...any) {
	fmt.Fprintln(w, diag.ReplaceControlChars(fmt.Sprintf(format, args...)))
}

func (w textWriter) writeHeading(format string, args ...any) {
	fmt.Fprintln(w)
	w.writeLine(format, args...)
}

func (w textWriter) writeRow(cells ...string) {
	for i := range cells {
		cells[i] = diag.ReplaceControlChars(strings.ReplaceAll(cells[i], "\t", " "))
	}
	fmt.Fprintln(w, "  "+strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func formatRate(rate float64) string { return fmt.Sprintf("%5.1f%%", 100*rate) }

func formatNumber(n float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(n, 'f', 2, 64), "0"), ".")
}

func formatBar(fraction float64) string {
	const width = 24
	filled := int(fraction*width + 0.5)
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

func describeNoise(d simulate.Difference) string {
	if d.IsNoise {
		return "within the noise"
	}
	return ""
}

func formatChange(change simulate.Change, n float64) string {
	if change.IsRate {
		return strings.TrimSpace(formatRate(n))
	}
	return formatNumber(n)
}

// WriteReport writes report as text with bars.
func WriteReport(output io.Writer, report *Report) error {
	w := newTextWriter(output)
	for i, run := range report.Runs {
		if i > 0 {
			w.writeLine("")
		}
		w.writeLine("== %s, %s: %s, seed %d ==", report.Game, units.FormatCount(run.Players, "player"), units.FormatCount(run.Games, "game"), report.Seed)
		w.writeResults(run)
		w.writeChoices(run)
		w.writePieces(run)
		w.writeAblations(run)
		if i < len(report.Comparisons) {
			w.writeHeading("Since %s, on the same seeds", report.Baseline)
			for _, change := range report.Comparisons[i].Changes {
				w.writeRow(change.Label, formatChange(change, change.Before)+" → "+formatChange(change, change.After), describeNoise(change.Difference))
			}
		}
		w.writeSweep(report, i)
	}
	if report.IsInterrupted && len(report.Runs) > 0 {
		w.writeHeading("Interrupted: this covers only the games that were finished.")
	}
	return w.Flush()
}

func (w textWriter) writeResults(run *simulate.Run) {
	names := run.Bots
	if distinct := slices.Compact(slices.Clone(names)); len(distinct) == 1 {
		names = distinct
	}
	w.writeLine("Bots: %s", strings.Join(names, ", "))
	for _, skill := range run.Skills {
		format := "  Against random rivals, %s wins %.0f%%, where random wins %.0f%%."
		if run.TableWinRate != nil {
			format = "  A %s table wins %.0f%%, and a random one %.0f%%."
		}
		w.writeLine(format, skill.Bot, 100*skill.After, 100*skill.Before)
	}
	w.writeHeading("Wins, with 95%% intervals")
	for i, seat := range run.Seats {
		label := "seat " + strconv.Itoa(i+1)
		if run.TableWinRate != nil {
			if label = "table"; i > 0 {
				break
			}
		}
		w.writeRow(label, formatBar(seat.WinRate), formatRate(seat.WinRate), fmt.Sprintf("%.1f–%.1f%%", 100*seat.Interval[0], 100*seat.Interval[1]),
			fmt.Sprintf("score %s (%s to %s)", formatNumber(seat.MeanScore), formatNumber(seat.MinScore), formatNumber(seat.MaxScore)))
	}
	if run.TableWinRate == nil {
		w.writeRow("ties", formatBar(run.TieRate), formatRate(run.TieRate))
	}
	w.writeRow("unfinished", formatBar(run.UnfinishedRate), formatRate(run.UnfinishedRate))
	if run.TableWinRate == nil && !run.SeatsDiffer {
		w.writeLine("  The differences between the seats are within the noise.")
	}
	w.writeHeading("Turns: mean %s, median %d", formatNumber(run.Turns.Mean), run.Turns.Median)
	for _, bin := range run.Turns.Histogram {
		label := strconv.Itoa(bin.From)
		if bin.To > bin.From {
			label += "–" + strconv.Itoa(bin.To)
		}
		w.writeRow(label, formatBar(bin.Rate), formatRate(bin.Rate))
	}
	if len(run.Metrics) > 0 {
		w.writeHeading("Metrics")
	}
	for _, name := range slices.Sorted(maps.Keys(run.Metrics)) {
		metric := run.Metrics[name]
		w.writeRow(name, "mean "+formatNumber(metric.Mean), formatNumber(metric.Min)+" to "+formatNumber(metric.Max), "recorded "+units.FormatCount(metric.Count, "time"))
	}
}

func (w textWriter) writeChoices(run *simulate.Run) {
	const shownAtEachEnd, maxPrompts = 6, 20
	for _, choice := range run.Choices[:min(len(run.Choices), maxPrompts)] {
		if len(choice.Options) == 0 && choice.PassRate == 0 {
			continue
		}
		w.writeHeading("%q: taken when offered", choice.Prompt)
		for i, option := range choice.Options {
			if hiddenCount := len(choice.Options) - 2*shownAtEachEnd; hiddenCount < 2 || i < shownAtEachEnd || i >= shownAtEachEnd+hiddenCount {
				w.writeRow(option.Label, formatBar(option.Rate), formatRate(option.Rate), "of "+strconv.Itoa(option.Offered))
			} else if i == shownAtEachEnd {
				w.writeRow("…", strconv.Itoa(hiddenCount)+" more in --json")
			}
		}
		if choice.PassRate > 0 {
			w.writeRow("(pass)", formatBar(choice.PassRate), formatRate(choice.PassRate), "of "+strconv.Itoa(choice.Asked))
		}
	}
	var names []string
	for _, item := range run.NeverPlayed {
		names = append(names, item.Name)
	}
	if names != nil {
		w.writeHeading("Never chosen: %s", strings.Join(names, ", "))
	}
}

func (w textWriter) writePieces(run *simulate.Run) {
	if len(run.Pieces) > 0 {
		w.writeHeading("Pieces")
	}
	for _, usage := range run.Pieces {
		verdict := "enough"
		if usage.ShortRate > 0 {
			verdict = fmt.Sprintf("RAN OUT in %.3g%% of games", 100*usage.ShortRate)
		} else if usage.EmptyRate > 0 {
			verdict = fmt.Sprintf("none left after %.3g%% of games", 100*usage.EmptyRate)
		}
		w.writeRow(usage.Name, strconv.Itoa(usage.Printed)+" printed", "up to "+strconv.Itoa(usage.MaxUsed)+" used", verdict)
	}
}

func (w textWriter) writeAblations(run *simulate.Run) {
	for i, ablation := range run.Ablations {
		if i == 0 {
			w.writeHeading("Wins when barred from an item, against %s otherwise (%s each)", strings.TrimSpace(formatRate(ablation.Before)), units.FormatCount(ablation.Games, "game"))
		}
		note := describeNoise(ablation.Difference)
		if !ablation.IsOffered {
			note = "never offered in a choice"
		}
		w.writeRow(ablation.Item.Name, formatBar(ablation.After), formatRate(ablation.After), fmt.Sprintf("%+5.1f", 100*(ablation.After-ablation.Before)), note)
	}
}

func (w textWriter) writeSweep(report *Report, runIndex int) {
	var labels []string
	for _, point := range report.Sweep {
		if runIndex >= len(point.Comparisons) {
			break
		}
		changes := point.Comparisons[runIndex].Changes
		if labels == nil {
			w.writeHeading("Sweep (~ is within the noise of the game as it is)")
			for _, change := range changes {
				labels = append(labels, change.Label)
			}
			w.writeRow(append([]string{report.SweepTarget}, labels...)...)
		}
		cells := append([]string{point.Value}, make([]string, len(labels))...)
		for _, change := range changes {
			if column := slices.Index(labels, change.Label) + 1; column > 0 {
				if cells[column] = formatChange(change, change.After); change.IsNoise {
					cells[column] += " ~"
				}
			}
		}
		w.writeRow(cells...)
	}
}

// WriteReplay writes replay as text.
func WriteReplay(output io.Writer, replay *simulate.Replay) error {
	w, turn := newTextWriter(output), -1
	w.writeLine("== Game %d, %s ==", replay.Game, units.FormatCount(replay.Players, "player"))
	for _, move := range replay.Moves {
		if move.Turn != turn {
			if turn = move.Turn; turn == 0 {
				w.writeHeading("Set-up")
			} else {
				w.writeHeading("Turn %d", turn)
			}
		}
		w.writeRow(fmt.Sprintf("line %-3d", move.Line), move.Text)
	}
	if replay.IsFinished {
		w.writeHeading("The game ends after %s.", units.FormatCount(replay.Turns, "turn"))
	} else if replay.Scores != nil {
		w.writeHeading("The game is unfinished after %s.", units.FormatCount(replay.Turns, "turn"))
	}
	for seat, score := range replay.Scores {
		verdict := ""
		if slices.Contains(replay.Winners, seat) {
			verdict = "wins"
		}
		w.writeRow(fmt.Sprintf("seat %d (%s)", seat+1, replay.Bots[seat]), "score "+formatNumber(score), verdict)
	}
	return w.Flush()
}
