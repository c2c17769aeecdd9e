package simulation

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"punchboard/app/history/gitfs"
	"punchboard/components"
	"punchboard/components/simulate"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// A version is another state of the game, to play on the same seeds.
type version struct {
	rules      *engine.Rules
	name       string
	sweepIndex int // -1 for the baseline
}

func (r Request) loadVersions(ctx context.Context, files *gamefs.FS, game *components.Game, report *Report, diagnostics *diag.List) (versions []version, err error) {
	if r.Since != "" || r.IsChanged {
		var rules *engine.Rules
		if report.Baseline = cmp.Or(r.Since, "the printed version"); r.Since != "" {
			rules, err = r.loadRevision(ctx, r.Since, diagnostics)
		} else {
			rules = r.loadPrinted(files, game, diagnostics)
		}
		if rules == nil {
			return nil, err
		}
		versions = append(versions, version{rules, report.Baseline, -1})
	}
	if r.Sweep == "" {
		return versions, nil
	}
	target, list, _ := strings.Cut(r.Sweep, "=")
	report.SweepTarget = strings.TrimSpace(target)
	path, err := resolveTarget(game, report.SweepTarget)
	if err != nil {
		return nil, err
	}
	values, err := parseSweepValues(list)
	for i, value := range values {
		changes := overrides{}
		changes.setCell(path, value)
		rules := loadRules(files, r.Source.Variant, changes.encode("--sweep"), diagnostics)
		versions, report.Sweep = append(versions, version{rules, report.SweepTarget + "=" + value, i}), append(report.Sweep, SweepPoint{Value: value})
	}
	return versions, err
}

func (r Request) loadRevision(ctx context.Context, ref string, diagnostics *diag.List) (*engine.Rules, error) {
	revision, err := gitfs.Open(ctx, r.Source.Dir, r.Source.Root, ref)
	if err != nil {
		return nil, RequestError{errors.New(r.Source.CompleteCommands(err.Error()))}
	}
	defer revision.Close()
	revisionDiagnostics := &diag.List{}
	rules := loadRules(revision.Files, r.Source.Variant, nil, revisionDiagnostics)
	for _, cause := range revisionDiagnostics.All() {
		if rules == nil && cause.Severity == diag.Error {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRevisionUnusable, diag.NewFileLocation(components.MainFile), "the game as it was at %s can't be simulated", ref).WithHint(cause.Error()))
			break
		}
	}
	return rules, nil
}

// compareVersions plays each version with the games of run. Each tunes its own bots.
func (r Request) compareVersions(ctx context.Context, versions []version, run *simulate.Run, report *Report) error {
	r.GameCount = run.Games
	for _, v := range versions {
		var other *simulate.Run
		table, err := simulate.NewTable(ctx, v.rules, run.Players, r.Options)
		if err == nil {
			other, err = table.PlayRun(ctx)
		}
		if failure := (*simulate.GameError)(nil); errors.As(err, &failure) {
			failure.Phase = strings.TrimPrefix(failure.Phase+" with "+v.name, " with ")
		}
		if err != nil {
			return err
		}
		if v.sweepIndex < 0 {
			report.Comparisons = append(report.Comparisons, Comparison{run.Players, simulate.CompareRuns(other, run)})
		} else {
			point := &report.Sweep[v.sweepIndex]
			point.Runs, point.Comparisons = append(point.Runs, other), append(point.Comparisons, Comparison{run.Players, simulate.CompareRuns(run, other)})
		}
	}
	return nil
}

// resolveTarget converts values.NAME, dice.NAME.KEY or COMPONENT.ID.FIELD to its path in a variant.
func resolveTarget(game *components.Game, target string) ([]string, error) {
	path := strings.Split(target, ".")
	if len(path) == 4 && (path[0] == "components" || path[0] == "tables") {
		path = path[1:]
	} else if !game.GetValue(path[0]).IsBlank() {
		path = append([]string{"values"}, path...)
	}
	c := game.GetCollection(path[0])
	switch {
	case path[0] == "values" && len(path) > 1:
		v := game.GetValue(path[1])
		for _, key := range path[2:] {
			v = v.GetField(key)
		}
		if !v.IsBlank() {
			return path, nil
		}
	case path[0] == "dice" && len(path) == 3 && game.GetDie(path[1]) != nil:
		return path, nil
	case c != nil && len(path) == 3:
		if item := c.FindItem(path[1]); item != nil && (c.GetField(path[2]) != nil || path[2] == "count") {
			return append(getCollectionPath(c), "change", item.ID, path[2]), nil
		}
	}
	return nil, newRequestErrorf("--sweep: the game has no %q; name a value or a cell, as in values.hull=3..7 or cards.gold.cost=5,6,7", target)
}

func getCollectionPath(c *components.Collection) []string {
	if c.Kind == "" {
		return []string{"tables", c.Name}
	}
	return []string{"components", c.Name}
}

// parseSweepValues reads values and ranges of whole numbers, with commas between them.
func parseSweepValues(list string) (values []string, err error) {
	for part := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), "..")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if from == "" || isRange && (firstErr != nil || lastErr != nil || last < first) {
			return nil, newRequestErrorf("--sweep: %q is neither a value nor a rising range of whole numbers, such as 3..7", part)
		}
		if !isRange {
			values = append(values, from)
		}
		for n := first; isRange && n <= last && len(values) <= limits.MaxSweepValues; n++ {
			values = append(values, strconv.Itoa(n))
		}
	}
	if len(values) > limits.MaxSweepValues {
		return nil, newRequestErrorf("--sweep has more than %d values, which is the limit", limits.MaxSweepValues)
	}
	return values, nil
}

// overrides is a variant's TOML table.
type overrides map[string]any

func (o overrides) getTable(path []string) overrides {
	for _, key := range path {
		if _, exists := o[key].(overrides); !exists {
			o[key] = overrides{}
		}
		o = o[key].(overrides)
	}
	return o
}

// setCell stores text as the number or the boolean that it spells, if any.
func (o overrides) setCell(path []string, text string) {
	table, key := o.getTable(path[:len(path)-1]), path[len(path)-1]
	if n, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
		if table[key] = n; n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			table[key] = int64(n)
		}
	} else if table[key] = text; text == "true" || text == "false" {
		table[key] = text == "true"
	}
}

func (o overrides) encode(name string) *diag.Source {
	text, _ := toml.Marshal(overrides{"variants": overrides{name: o}}) // it holds only types that TOML has
	return &diag.Source{Name: name, Text: string(text)}
}
