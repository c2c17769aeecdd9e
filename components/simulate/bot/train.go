package bot

import (
	"math"

	"punchboard/components/simulate/engine"
)

// A gradient is the sum, over one seat's choices in one game, of the gradient of their log-probability.
type gradient struct {
	values    [1 << weightBits]float32
	isTouched [1 << weightBits]bool
	touched   []uint32
}

func (g *gradient) addFeatures(features []feature, scale float32) {
	for _, f := range features {
		if g.values[f.index] += scale * f.value; !g.isTouched[f.index] {
			g.isTouched[f.index], g.touched = true, append(g.touched, f.index)
		}
	}
}

// A movingAverage tracks the mean and the variance of recent numbers.
type movingAverage struct{ mean, variance, count float64 }

// standardize adds n, and returns its distance from the earlier mean in standard deviations.
func (a *movingAverage) standardize(n float64) float64 {
	const window = 200
	a.count = min(a.count+1, window)
	deviation := n - a.mean
	if a.mean += deviation / a.count; a.count == 1 {
		return 0
	}
	a.variance += (deviation*deviation - a.variance) / a.count
	return deviation / (math.Sqrt(a.variance) + 1e-9)
}

// A Trainer improves a Policy by self-play, with REINFORCE and AdaGrad.
type Trainer struct {
	Policy *Policy

	learners     []*Tuned
	bots         []engine.Bot
	squaredSums  [1 << weightBits]float32
	learningRate float64
	averages     [][2]struct{ share, margin, length movingAverage } // by seat, and by whether the rivals are random
	gameCount    int
}

// CandidateCount is the number of policies to train. They differ in seed, features and learning rate.
const CandidateCount = 4

// NewTrainer returns the trainer of one candidate.
func NewTrainer(rules *engine.Rules, playerCount, candidate int) *Trainer {
	t := &Trainer{
		Policy:       &Policy{rules: rules, usesContext: candidate%2 == 1, usesEstimate: rules.HasEstimate() && candidate != 3, followsRatings: candidate == 0},
		learningRate: [CandidateCount]float64{0.1, 0.1, 0.2, 0.2}[candidate],
		averages:     make([][2]struct{ share, margin, length movingAverage }, playerCount),
	}
	for range playerCount {
		t.learners = append(t.learners, &Tuned{policy: t.Policy, sharpness: 1, usesEstimate: t.Policy.usesEstimate, gradient: new(gradient)})
	}
	return t
}

// hasRandomRivals is true for some games, so that a policy also meets positions that it wouldn't create.
func (t *Trainer) hasRandomRivals() bool { return t.gameCount%5 == 4 && !t.Policy.rules.IsCooperative }

// ListBots returns the bots of the next game.
func (t *Trainer) ListBots() []engine.Bot {
	t.bots = t.bots[:0]
	for seat, learner := range t.learners {
		if t.bots = append(t.bots, learner); t.hasRandomRivals() && seat != t.gameCount/5%len(t.learners) {
			t.bots[seat] = Random{}
		}
	}
	return t.bots
}

// LearnFromGame updates the policy with the result of the game that ListBots began.
func (t *Trainer) LearnFromGame(result engine.Result) {
	rules := t.Policy.rules
	for seat, learner := range t.learners {
		if t.bots[seat] != engine.Bot(learner) {
			continue
		}
		averages := &t.averages[seat][0]
		if t.hasRandomRivals() {
			averages = &t.averages[seat][1]
		}
		// The margin gives a signal while wins are rare. A co-operative table that loses later has usually played better.
		share := rules.ComputeShare(result, seat)
		advantage := 0.6*averages.share.standardize(share) + 0.6*averages.margin.standardize(computeMargin(rules, result.Scores, seat))
		if rules.IsCooperative && result.IsFinished && share == 0 {
			advantage += 0.3 * averages.length.standardize(float64(result.TurnCount))
		}
		g := learner.gradient
		for _, index := range g.touched {
			const initialSum = 4 // keeps a rare feature's first steps small
			step := advantage * float64(g.values[index])
			t.squaredSums[index] += float32(step * step)
			t.Policy.weights[index] += float32(t.learningRate * step / math.Sqrt(initialSum+float64(t.squaredSums[index])))
			g.values[index], g.isTouched[index] = 0, false
		}
		g.touched = g.touched[:0]
	}
	t.gameCount++
}
