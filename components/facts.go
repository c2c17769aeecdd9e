package components

import (
	"strconv"
	"strings"

	"punchboard/internal/diag"
)

// A Fact is one formatted entry of the game's metadata: player count, duration or age.
type Fact struct {
	Key       string // The key under [game].
	Text      string // The full text, such as "2–4 players".
	ShortText string // The language-neutral text to print next to an icon, such as "2–4".
	Location  diag.Location
}

// Facts returns the player count, duration and age, omitting those not set in [game].
func (g *Game) Facts() (facts []Fact) {
	metadata := g.Config.Info
	players := metadata.Players
	playerCount := players.Min.Text()
	if maxPlayers := players.Max.Text(); playerCount == "" {
		playerCount = players.Count.Text()
	} else if maxPlayers != playerCount {
		playerCount += "–" + maxPlayers
	}
	if playerCount != "" {
		facts = append(facts, Fact{"players", g.Locale.FormatPlural(parseLastNumber(playerCount), "{count} player|{count} players", playerCount), playerCount, players.Location()})
	}
	// A value that does not end in a digit or +, such as "1 hour", already has a unit.
	if minutes := metadata.Minutes.Text(); strings.TrimRight(minutes, "0123456789+") != minutes {
		minutes = g.NewEvaluator(nil).LocalizeText(minutes, metadata.Minutes.Location())
		facts = append(facts, Fact{"minutes", g.Locale.FormatPlural(max(2, parseLastNumber(minutes)), "{count} minute|{count} minutes", minutes), g.Locale.Format("{count} min", minutes), metadata.Minutes.Location()})
	} else if minutes != "" {
		minutes = g.NewEvaluator(nil).LocalizeText(minutes, metadata.Minutes.Location())
		facts = append(facts, Fact{"minutes", minutes, minutes, metadata.Minutes.Location()})
	}
	if age := metadata.Age.Text(); age != "" {
		if strings.Trim(age, "0123456789") == "" {
			age += "+"
		}
		age = g.NewEvaluator(nil).LocalizeText(age, metadata.Age.Location())
		facts = append(facts, Fact{"age", g.Locale.Format("Ages {age}", age), age, metadata.Age.Location()})
	}
	return facts
}

// FormatFacts returns the Text of each Fact.
func (g *Game) FormatFacts() (texts []string) {
	for _, fact := range g.Facts() {
		texts = append(texts, fact.Text)
	}
	return texts
}

// parseLastNumber returns the number that ends text, such as 4 for "2–4". It selects the plural form.
func parseLastNumber(text string) int {
	number, _ := strconv.Atoi(text[len(strings.TrimRight(text, "0123456789")):])
	return number
}
