package components

import (
	"punchboard/components/dice"
	"punchboard/internal/diag"
)

// ComputeDistribution returns the exact distribution of the result of diceCount dice.
func (d *Die) ComputeDistribution(diceCount int) (*dice.Distribution, *diag.Diagnostic) {
	r := evaluation{source: &source{game: d.game, evaluator: d.game.NewEvaluator(&diag.List{}), location: d.node}}
	distribution := d.getDistribution(&r, diceCount, d.node)
	return distribution, r.err
}
