package limits

// Simulation.
const (
	MaxTurnSteps        = 100_000_000 // of one call of a script's function
	MaxTurnBytes        = 128 << 20   // allocated by one such call, garbage included
	MaxTurnChoices      = 2_000       // made in one turn
	MaxStateBytes       = 32 << 20    // kept between turns
	MaxScriptDepth      = 200         // of calls, and of nested values
	MaxChoiceOptions    = 10_000      // offered by one choice
	MaxSimulatedPlayers = 32
	MaxSimulatedTurns   = 100_000    // the largest max_turns
	MaxSimulatedGames   = 10_000_000 // the largest --games
	MaxSweepValues      = 100
)
