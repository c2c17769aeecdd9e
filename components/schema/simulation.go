package schema

// Simulation describes [simulation].
var Simulation = &Table{Name: "[simulation]", Doc: "How `punchboard simulate` plays the game.", Keys: []Key{
	{Name: "script", Type: Text, Required: true, Doc: "The Starlark file that plays the game, such as \"play.star\"."},
	{Name: "max_turns", Type: Number, Doc: "A game that gets this far counts as unfinished. By default, 500."},
	{Name: "cooperative", Type: Bool, Doc: "The players win or lose together: they win where `compute_score` is above 0."},
	{Name: "checks", Type: List, RecordSchema: SimulationCheck, Doc: "Rules that the results must obey, for each player count. Only `punchboard simulate` runs them."},
}}

// SimulationCheck describes one entry of [[simulation.checks]].
var SimulationCheck = &Table{Name: "a simulation check", Doc: "A rule that the results of a simulation must obey.", Keys: []Key{
	{Name: "that", Type: Text, Required: true, Doc: "An expression that must be true. It reads the results by their names in `--json`, such as `seats` and `tie_rate`."},
	{Name: "message", Type: Text, Doc: "What to say when it fails. It may hold {…}."},
	{Name: "severity", Type: Text, Enum: []string{"error", "warning"}, Doc: "An error, the default, makes the command fail."},
}}
