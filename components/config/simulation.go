package config

// Simulation is [simulation].
type Simulation struct {
	Origin
	Script      Text        `toml:"script"`
	MaxTurns    Number      `toml:"max_turns"`
	Cooperative Bool        `toml:"cooperative"`
	Checks      List[Check] `toml:"checks"`
}
