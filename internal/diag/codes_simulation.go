package diag

// The comment beside each code is its description in the manual.
const (
	CodeScriptSyntax         Code = "script-syntax"         // a simulation script can't be compiled
	CodeScriptFailed         Code = "script-failed"         // a simulation script stops with an error while it plays
	CodeSimulationUnreliable Code = "simulation-unreliable" // the bots play badly or many games don't finish, so the report may mislead
)
