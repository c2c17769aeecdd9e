// Package simulation plays a game's script for the command line and the browser page.
package simulation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/simulate"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

// A Request says what to simulate. Its zero value, with a Source, gives the default report with seed 0.
type Request struct {
	simulate.Options
	Source pipeline.Source
	// PlayerCount is 0 for every count that the game allows.
	PlayerCount int
	// Ablate is a component or a table, and Sweep is as in "values.hull=3..7".
	Ablate, Sweep string
	// Since is a git revision to compare with. IsChanged compares with the print record.
	Since     string
	IsChanged bool
}

// A Report is the result of a Request.
type Report struct {
	Game string          `json:"game"`
	Seed uint64          `json:"seed"`
	Runs []*simulate.Run `json:"runs"`
	// Baseline names the version that Comparisons start from.
	Baseline      string       `json:"baseline,omitempty"`
	Comparisons   []Comparison `json:"comparisons,omitempty"`
	SweepTarget   string       `json:"sweep_target,omitempty"`
	Sweep         []SweepPoint `json:"sweep,omitempty"`
	IsInterrupted bool         `json:"is_interrupted,omitempty"`
}

// A Comparison is what changed for one player count.
type Comparison struct {
	Players int               `json:"players"`
	Changes []simulate.Change `json:"changes"`
}

// A SweepPoint is the runs for one value, and what changed from the game as it is.
type SweepPoint struct {
	Value       string          `json:"value"`
	Runs        []*simulate.Run `json:"runs"`
	Comparisons []Comparison    `json:"comparisons"`
}

// A RequestError is an invalid Request.
type RequestError struct{ error }

func newRequestErrorf(format string, args ...any) error {
	return RequestError{fmt.Errorf(format, args...)}
}

// Simulate plays the game in files. Errors in the game go to diagnostics, and the report is then nil, unless only a check
// failed. If ctx is done, it returns the games played so far with ctx's error.
func Simulate(ctx context.Context, files *gamefs.FS, request Request, diagnostics *diag.List) (*Report, error) {
	report, err := request.computeReport(ctx, files, diagnostics)
	if failure := (*simulate.GameError)(nil); errors.As(err, &failure) {
		diagnostics.AddDiagnostics(request.describeFailure(failure))
		return nil, nil
	}
	if report != nil {
		report.IsInterrupted = ctx.Err() != nil
	}
	return report, err
}

// ReplayGame returns game number, counted from 1, of the request's first player count. If the script fails, in that game or in one
// that the request needs first, it returns the failing game up to the error.
func ReplayGame(ctx context.Context, files *gamefs.FS, request Request, number int, diagnostics *diag.List) (*simulate.Replay, error) {
	replay, err := request.computeReplay(ctx, files, number, diagnostics)
	if failure := (*simulate.GameError)(nil); errors.As(err, &failure) {
		diagnostics.AddDiagnostics(request.describeFailure(failure))
		return &simulate.Replay{Game: failure.Game, Players: failure.PlayerCount, Moves: failure.Moves}, nil
	}
	return replay, err
}

func (r Request) computeReplay(ctx context.Context, files *gamefs.FS, number int, diagnostics *diag.List) (*simulate.Replay, error) {
	if number < 1 {
		return nil, newRequestErrorf("--replay must be 1 or more, and is %d", number)
	}
	rules := loadRules(files, r.Source.Variant, nil, diagnostics)
	if rules == nil {
		return nil, nil
	}
	counts, err := r.listPlayerCounts(rules)
	if err != nil {
		return nil, err
	}
	table, err := simulate.NewTable(ctx, rules, counts[0], r.Options)
	if err != nil {
		return nil, err
	}
	replay, err := table.ReplayGame(ctx, number)
	if err == nil && r.GameCount != 0 {
		// A failure outside the report's own games is reproduced by playing all that the request plays.
		r.PlayerCount = counts[0]
		_, err = r.computeReport(ctx, files, &diag.List{})
	}
	return replay, err
}

func loadRules(files *gamefs.FS, variant string, overrides *diag.Source, diagnostics *diag.List) *engine.Rules {
	loadDiagnostics := &diag.List{}
	game := components.LoadWithOverrides(files, variant, overrides, loadDiagnostics)
	if diagnostics.AddDiagnostics(loadDiagnostics.All()...); game == nil || loadDiagnostics.HasErrors() {
		return nil
	}
	return engine.Compile(game, diagnostics)
}

func (r Request) listPlayerCounts(rules *engine.Rules) (counts []int, err error) {
	for _, name := range r.Bots {
		if !slices.Contains(simulate.BotNames, name) {
			return nil, newRequestErrorf("there is no bot %q; it is one of %s", name, schema.JoinWithOr(simulate.BotNames))
		}
	}
	if r.GameCount < 0 || r.GameCount > limits.MaxSimulatedGames {
		return nil, newRequestErrorf("--games must be from 1 to %d, and is %d", limits.MaxSimulatedGames, r.GameCount)
	}
	count := r.PlayerCount
	if len(r.Bots) > 1 {
		if count = cmp.Or(count, len(r.Bots)); count != len(r.Bots) {
			return nil, newRequestErrorf("--bots names %d bots for %s; name one for all seats, or one for each", len(r.Bots), units.FormatCount(count, "player"))
		}
	}
	first, last := cmp.Or(count, rules.MinPlayers), cmp.Or(count, rules.MaxPlayers)
	if first < 1 || last < first || last > limits.MaxSimulatedPlayers {
		return nil, newRequestErrorf("a simulation has from 1 to %d players; choose a number with --players", limits.MaxSimulatedPlayers)
	}
	if rules.Game.Config.Info.Players.IsSet() && (first < rules.MinPlayers || last > rules.MaxPlayers) {
		return nil, newRequestErrorf("game.players allows %d to %d players, not %d", rules.MinPlayers, rules.MaxPlayers, count)
	}
	for count := first; count <= last; count++ {
		counts = append(counts, count)
	}
	return counts, nil
}

func (r Request) computeReport(ctx context.Context, files *gamefs.FS, diagnostics *diag.List) (*Report, error) {
	rules := loadRules(files, r.Source.Variant, nil, diagnostics)
	if rules == nil {
		return nil, nil
	}
	counts, err := r.listPlayerCounts(rules)
	if err != nil {
		return nil, err
	}
	ablated := rules.Game.GetCollection(r.Ablate)
	if r.Ablate != "" && ablated == nil {
		return nil, newRequestErrorf("--ablate: there is no component or table %q; the components are %s", r.Ablate, strings.Join(rules.Game.Config.Components.Keys(), ", "))
	}
	report := &Report{Game: rules.Game.Name, Seed: r.Seed, Runs: []*simulate.Run{}}
	versions, err := r.loadVersions(ctx, files, rules.Game, report, diagnostics)
	if err != nil || diagnostics.HasErrors() {
		return nil, err
	}
	for _, count := range counts {
		table, err := simulate.NewTable(ctx, rules, count, r.Options)
		if err != nil {
			return report, err
		}
		run, err := table.PlayRun(ctx)
		if run != nil {
			report.Runs = append(report.Runs, run)
		}
		if err == nil && ablated != nil {
			err = table.AblateItems(ctx, run, ablated)
		}
		if err == nil {
			err = r.compareVersions(ctx, versions, run, report)
		}
		if err != nil {
			return report, err
		}
		simulate.WarnOfUnreliableRun(rules, run, diagnostics)
		simulate.CheckRun(rules.Game, run, diagnostics)
	}
	return report, nil
}

// describeFailure adds the seed, the game and the command that shows it to a script's error.
func (r Request) describeFailure(failure *simulate.GameError) *diag.Diagnostic {
	args := []string{"--players", strconv.Itoa(failure.PlayerCount), "--seed", strconv.FormatUint(r.Seed, 10)}
	if len(r.Bots) > 0 {
		args = append(args, "--bots", strings.Join(r.Bots, ","))
	}
	game := "game " + strconv.Itoa(failure.Game)
	if failure.Phase != "" {
		game += " of " + failure.Phase
		for _, flag := range [][2]string{{"--ablate", r.Ablate}, {"--sweep", r.Sweep}, {"--since", r.Since}} {
			if flag[1] != "" {
				args = append(args, flag[:]...)
			}
		}
		if r.IsChanged {
			args = append(args, "--changed")
		}
		if failure.Phase != "tuning" {
			args = append(args, "--games", strconv.Itoa(max(r.GameCount, failure.Game)))
		}
	}
	hint := fmt.Sprintf("in %s, with seed %d and %s; `%s` shows it", game, r.Seed, units.FormatCount(failure.PlayerCount, "player"),
		r.Source.FormatCommand("simulate", append(args, "--replay", strconv.Itoa(failure.Game))...))
	if failure.Diagnostic.Hint != "" {
		hint = failure.Diagnostic.Hint + " (" + hint + ")"
	}
	return failure.Diagnostic.WithHint(hint)
}
