package server_test

import "testing"

func TestNumbersViewFormatsChancesAndMeans(t *testing.T) {
	files := newTestGame()
	files["game.toml"] = gameTOML + `
[dice.hit]
faces = [0, 1, 1]
[odds]
average.of = "mean(hit)"
likely.of = "chance(roll(2, 12), # > 12)"
split.of = "convert(roll(2, 12), # > 12)"
`
	page := openTab(startServer(t, files))
	page.waitUntil(`text("#status") == "No problems"`)
	page.openView("numbers")
	page.waitUntil(`$$(".single p").map(p => p.firstChild.textContent).join() == "0.67,>99.9%" && text(".figure").includes("<0.1%|>99.9%")`)
}
