package server_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestPageUpdatesAfterEditErrorAndFix(t *testing.T) {
	files, rows := newTestGame(), cardsCSV
	for i := range 200 {
		rows += fmt.Sprintf("Fish %d,1,sea\n", i)
	}
	files["data/cards.csv"] = rows
	p := openTab(startServer(t, files))
	const fishSelector = `'[data-ref="cards/fish-100"]'`
	p.waitUntil(`color('[data-ref="cards/crab"]') == "0,0,255" && text("#status") == "No problems"`)
	p.waitUntil(`!$(` + fishSelector + ` + " img").naturalWidth`) // outside the viewport, so not loaded
	p.runScript(`$(` + fishSelector + `).scrollIntoView()`)
	p.waitUntil(`color(` + fishSelector + `) == "0,0,255"`)
	p.runScript(`window.initialTop = $(` + fishSelector + `).getBoundingClientRect().top; window.sources = $$("main img").map(img => img.src)`)
	const scrollIsPreserved = `$(".scroller").scrollTop > 1000 && Math.abs($(` + fishSelector + `).getBoundingClientRect().top - initialTop) < 2`

	p.writeFile("data/cards.csv", strings.Replace(rows, "Fish 100,1,sea", "Fish 100,1,green", 1))
	p.waitUntil(`color(` + fishSelector + `) == "0,128,0" && ` + scrollIsPreserved)
	p.waitUntil(`$$("main img").filter((img, i) => img.src != sources[i]).length == 1`)

	p.writeFile("data/cards.csv", strings.Replace(rows, "Fish 100,1,sea", "Fish 100,1,grene", 1))
	p.waitUntil(`text("#diagnostics").includes("cards.csv:105") && text(` + fishSelector + ` + " .messages").includes("grene") && $$(".messages li").length == 1`)
	p.waitUntil(`color(` + fishSelector + `) == "0,128,0" && ` + scrollIsPreserved)

	p.writeFile("game.toml", gameTOML+"[oops")
	p.waitUntil(`text("#diagnostics").includes("game.toml:17") && text("#diagnostics").includes("last version that worked")`)
	p.waitUntil(`color(` + fishSelector + `) == "0,128,0" && ` + scrollIsPreserved)

	p.writeFile("game.toml", gameTOML)
	p.writeFile("data/cards.csv", strings.Replace(rows, "Fish 100,1,sea", "Fish 100,1,black", 1))
	p.waitUntil(`color(` + fishSelector + `) == "0,0,0" && text("#status") == "No problems" && !$$("#diagnostics, .messages li").length && ` + scrollIsPreserved)

	p.writeFile("data/cards.csv", strings.Replace(cardsCSV, "Gull", "Tern,1,sea\nAuk", 1))
	p.waitUntil(`text(".name") == "Crab|Tern|Auk|Eel"`)
}

func TestEveryView(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	files := newTestGame()
	files["game.toml"] = strings.Replace(gameTOML, `"Reef"`, `"`+markup+`"`, 1)
	files["data/cards.csv"] = strings.Replace(cardsCSV, "Eel", "<svg onload=x>", 1)
	files["icons/blob.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="#0f0"/></svg>`
	p := openTab(startServer(t, files))
	p.waitUntil(`text("#name") == "` + markup + `" && text(".name") == "Crab|Gull|<svg onload=x>" && !$("[onload], [onerror]") && loaded("main") == 3`)
	p.searchFor("GULL")
	p.waitUntil(`text(".name") == "Gull"`)
	p.clickElement(`#sides [value="both"]`)
	p.waitUntil(`loaded("main") == 2`)
	p.runScript(`window.trimmed = $("main img").naturalWidth`)
	p.clickElement("#guides")
	p.waitUntil(`$("main img").naturalWidth > trimmed`)
	p.runScript(`window.narrow = $("main img").width; $("#zoom").value = 1; $("#zoom").dispatchEvent(new Event("input"))`)
	p.waitUntil(`Math.abs($("main img").width - 2 * narrow) < 2`)
	p.clickElement(".images")
	p.waitUntil(`loaded("#closeup") == 2 && text("#closeup dd") == "Gull|2|sea"`)
	p.clickElement(`#closeup [aria-label="Close"]`)

	p.selectOption("#variant", "red")
	p.waitUntil(`color("main") == "255,0,0"`)
	p.selectOption("#variant", "")
	p.waitUntil(`color("main") == "0,0,255"`)

	p.openView("sheets")
	p.waitUntil(`text("main h2 span") == "kit.pdf|guide.pdf" && text(".name small") == "fronts|backs" && loaded("main") >= 1`)
	p.openView("rulebook")
	p.waitUntil(`text("main h2 span") == "rulebook.pdf|rulebook-booklet.pdf" && loaded("main") >= 1`)
	p.openView("numbers")
	p.waitUntil(`text("article").includes("mean 1.67") && $('li[title="7: 1/6"]').innerText.includes("16.7%")`)

	p.openView("changes")
	p.waitUntil(`text("#notice").includes("punchboard printed")`)
	p.recordAsPrinted()
	p.waitUntil(`text("#notice").includes("No changes")`)
	p.writeFile("data/cards.csv", strings.Replace(files["data/cards.csv"], "Crab,1,sea", "Crab,5,black", 1))
	p.writeFile("rules.md", "# Reef\n\n## Play\n\nDraw two cards.\n")
	p.waitUntil(`text("figcaption").includes("cost 1 → 5") && color('[data-label="New"]') == "0,0,0" && color('[data-label="Old"]').split(",")[2] > 240`)
	p.waitUntil(`text(".notes").includes("Draw two cards.")`)

	p.openView("icons")
	p.waitUntil(`color(".icons") == "0,255,0" && text(".icons span").startsWith("blob|")`)
	p.searchFor("broadsword")
	p.waitUntil(`text(".icons span").startsWith("broadsword") && loaded(".icons") >= 1`)
}
