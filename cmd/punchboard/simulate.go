package main

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"punchboard/app/simulation"
	"punchboard/components/simulate"
	"punchboard/internal/diag"
)

func newSimulateCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var request simulation.Request
	var replayNumber int
	var asJSON bool
	command := &cobra.Command{
		Use:     "simulate [GAME]",
		Short:   "Have bots play the game's script thousands of times, and report on its balance",
		Example: "  punchboard simulate mine\n  punchboard simulate mine --ablate cards\n  punchboard simulate mine --sweep values.hull=3..7\n  punchboard simulate mine --replay 1",
	}
	games.registerFlags(command)
	flags := command.Flags()
	flags.IntVar(&request.GameCount, "games", 0, "play `N` games for each player count; by default 10,000, or fewer of a slow game")
	flags.IntVar(&request.PlayerCount, "players", 0, "play only with `N` players")
	flags.StringSliceVar(&request.Bots, "bots", nil, "random, tuned (the default) or search; a `LIST` gives one to each seat")
	flags.Uint64Var(&request.Seed, "seed", 1, "the `NUMBER` that decides all rolls and shuffles")
	flags.StringVar(&request.Ablate, "ablate", "", "measure each item of this `COMPONENT` by barring one seat from it")
	flags.StringVar(&request.Sweep, "sweep", "", "try each value of a number or a cell: `TARGET=VALUES`, as in cards.gold.cost=5..7")
	flags.BoolVar(&request.IsChanged, "changed", false, "compare with the data as it was printed")
	flags.StringVar(&request.Since, "since", "", "compare with the game at this git `REF`")
	flags.IntVar(&replayNumber, "replay", 0, "print game `N` move by move")
	flags.BoolVar(&asJSON, "json", false, "print JSON, one document for each game")
	_ = command.RegisterFlagCompletionFunc("bots", cobra.FixedCompletions(simulate.BotNames, cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("games") && request.GameCount == 0 || flags.Changed("players") && request.PlayerCount == 0 {
			return newUsageErrorf("--games and --players must be 1 or more")
		}
		return games.forEachGame(term, args, func(g game) (err error) {
			diagnostics := &diag.List{}
			var finishProgress func()
			request.Source = g.source
			request.Progress, finishProgress = term.startSimulationProgress()
			if flags.Changed("replay") {
				replay, playErr := simulation.ReplayGame(command.Context(), g.files, request, replayNumber, diagnostics)
				finishProgress()
				err = errors.Join(playErr, writeSimulation(term.out, replay, asJSON, simulation.WriteReplay))
			} else {
				report, playErr := simulation.Simulate(command.Context(), g.files, request, diagnostics)
				finishProgress()
				err = errors.Join(playErr, writeSimulation(term.out, report, asJSON, simulation.WriteReport))
			}
			if errors.As(err, &simulation.RequestError{}) {
				return usageError{err}
			}
			if diagnosticsErr := term.reportDiagnostics(g.dir, diagnostics, false); err == nil {
				return diagnosticsErr
			}
			return err
		})
	}
	return command
}

func writeSimulation[T simulation.Report | simulate.Replay](w io.Writer, result *T, asJSON bool, writeText func(io.Writer, *T) error) error {
	if result == nil {
		return nil
	}
	if !asJSON {
		return writeText(w, result)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
