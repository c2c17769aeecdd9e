package bot

import (
	"math"

	"punchboard/components/simulate/engine"
)

// Search is a Monte Carlo tree search over sampled worlds. Its policy orders the options and plays the rollouts.
type Search struct {
	rules    *engine.Rules
	fallback *Tuned
	descent  descent
}

// A node is an option, reached by a sequence of choices.
type node struct {
	visitCount, availableCount, reward float64
	seat                               int
	id                                 uint64
}

// A descent is the bot of one trial. It follows the tree to a new node, and then plays the policy.
type descent struct {
	rollout    *Tuned
	nodes      map[uint64]*node // by the hash of the sequence
	path       []*node
	rootSeat   int
	isInTree   bool
	candidates []*node
}

// NewSearch returns a bot that searches with p.
func (p *Policy) NewSearch() *Search {
	return &Search{rules: p.rules, fallback: p.NewTuned(), descent: descent{rollout: p.newRollout(), nodes: map[uint64]*node{}}}
}

// RunsTrials implements engine.Bot.
func (s *Search) RunsTrials() bool { return true }

func getNodeID(parent uint64, d *engine.Decision, option int) uint64 {
	return engine.MixKeys(parent+d.PromptKey+uint64(d.Seat), d.GetOptionKey(option))
}

// ChooseOption implements engine.Bot.
func (s *Search) ChooseOption(d *engine.Decision) int {
	const maxTrials, minTrials, maxSteps, trialsPerWorld = 1500, 30, 2_000_000, 4
	descent, startSteps := &s.descent, d.Steps()
	clear(descent.nodes)
	descent.rootSeat = d.Seat
	var margins movingAverage
	for trial := 0; trial < maxTrials && (trial < minTrials || d.Steps()-startSteps < maxSteps); trial++ {
		if trial%trialsPerWorld == 0 && !d.SampleWorld() {
			break
		}
		descent.path, descent.isInTree = descent.path[:0], true
		result := d.RunTrial(descent, s.rules.MaxTurns+1, d.Random.Uint64())
		if result.Scores == nil {
			continue
		}
		margins.standardize(computeMargin(s.rules, result.Scores, d.Seat))
		for _, n := range descent.path {
			margin := computeMargin(s.rules, result.Scores, n.seat) / (math.Abs(margins.mean) + math.Sqrt(margins.variance) + 1e-9)
			n.visitCount, n.reward = n.visitCount+1, n.reward+0.85*s.rules.ComputeShare(result, n.seat)+0.075*(1+math.Tanh(margin))
		}
	}
	best, bestRank := -1, 0.0
	for option := range d.OptionCount {
		if n := descent.nodes[getNodeID(0, d, option)]; n != nil && n.visitCount+n.reward > bestRank {
			best, bestRank = option, n.visitCount+n.reward
		}
	}
	if best < 0 {
		return s.fallback.ChooseOption(d)
	}
	return best
}

func (s *descent) RunsTrials() bool { return false }

func (s *descent) ChooseOption(d *engine.Decision) int {
	const exploration, policyShare = 1.5, 0.7
	// In the tree, a rival's simultaneous pick would depend on the root seat's.
	if !s.isInTree || d.IsSimultaneous && d.Seat != s.rootSeat {
		return s.rollout.ChooseOption(d)
	}
	var parent uint64
	if len(s.path) > 0 {
		parent = s.path[len(s.path)-1].id
	}
	s.rollout.computeProbabilities(d)
	s.candidates = s.candidates[:0]
	visitCount, reward := 1.0, 0.5
	for option := range d.OptionCount {
		id := getNodeID(parent, d, option)
		n := s.nodes[id]
		if n == nil {
			n = &node{seat: d.Seat, id: id}
			s.nodes[id] = n
		}
		s.candidates, visitCount, reward = append(s.candidates, n), visitCount+n.visitCount, reward+n.reward
	}
	d.AddSteps(20 * d.OptionCount)
	best, bestBound := 0, math.Inf(-1)
	for option, n := range s.candidates {
		n.availableCount++
		prior := policyShare*s.rollout.probabilities[option] + (1-policyShare)/float64(d.OptionCount)
		bound := (n.reward+reward/visitCount)/(n.visitCount+1) + exploration*prior*math.Sqrt(min(n.availableCount, visitCount))/(n.visitCount+1)
		if bound > bestBound {
			best, bestBound = option, bound
		}
	}
	s.path, s.isInTree = append(s.path, s.candidates[best]), s.candidates[best].visitCount > 0
	return best
}
