package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/fonts/fontstest"
)

func TestCrossOriginRequestsAreRejected(t *testing.T) {
	s := startServer(t, newTestGame())
	port := s.url[strings.LastIndex(s.url, ":"):]
	if !strings.HasPrefix(s.url, "http://127.0.0.1:") {
		t.Errorf("it listens at %s", s.url)
	}
	for _, c := range []struct {
		path, header, value string
		status              int
	}{
		{"/", "Host", "localhost" + port, http.StatusOK},
		{"/", "Sec-Fetch-Site", "cross-site", http.StatusOK},
		{"/", "Host", "elsewhere.example" + port, http.StatusForbidden},
		{"/state?view=pieces", "Host", "localhost.example" + port, http.StatusForbidden},
		{"/state?view=pieces", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"/state?view=pieces", "Sec-Fetch-Site", "same-site", http.StatusForbidden},
	} {
		if status, _, _ := s.sendGet(c.path, c.header, c.value); status != c.status {
			t.Errorf("%s with %s: %s gives %d, not %d", c.path, c.header, c.value, status, c.status)
		}
	}
	for _, path := range []string{"/game.toml", "/data/cards.csv", "/images/game.toml", "/icons/..%2Fgame.toml", "/state?view=files"} {
		if status, _, _ := s.sendGet(path); status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}
	_, header, _ := s.sendGet("/images/" + s.waitForFirstTile("Crab").Tiles[0].Images[0].Key)
	if policy := header.Get("Content-Security-Policy"); header.Get("Content-Type") != "image/svg+xml" || !strings.HasPrefix(policy, "default-src 'none'") {
		t.Errorf("an image comes with %v", header)
	}
}

func TestWatcherDetectsEverySaveMethod(t *testing.T) {
	s := startServer(t, newTestGame())
	const sheet = "data/cards.csv"
	move := func(from, to string) { assertNoError(t, os.Rename(s.getPath(from), s.getPath(to))) }
	waitUntilOutdated := func() { s.waitForState(func(st state) bool { return st.Outdated }) }
	saveMethods := []func(text string){
		func(text string) { s.writeFile(sheet, text) },
		func(text string) { s.writeFile(sheet+".tmp", text); move(sheet+".tmp", sheet) },
		func(text string) { move(sheet, sheet+"~"); s.writeFile(sheet, text) },
		func(text string) {
			assertNoError(t, os.Remove(s.getPath(sheet)))
			waitUntilOutdated()
			s.writeFile(sheet, text)
		},
		func(text string) {
			assertNoError(t, os.RemoveAll(s.getPath("data")))
			waitUntilOutdated()
			s.writeFile(sheet, text)
		},
		func(text string) { s.writeFile("new/cards.csv", text); move("data", "old"); move("new", "data") },
		func(text string) {
			move(sheet, "data/x")
			s.writeFile("data/Cards.CSV", text)
			move("data/Cards.CSV", sheet)
		},
		func(text string) {
			assertNoError(t, os.RemoveAll(s.dir))
			waitUntilOutdated()
			for name, content := range newTestGame() {
				s.writeFile(name, content)
			}
			s.writeFile(sheet, text)
		},
	}
	s.waitForFirstTile("Crab")
	for i, save := range saveMethods {
		for _, saveFile := range []func(string){save, saveMethods[0]} { // an in-place write verifies that the file is still watched
			name := fmt.Sprint("Crab", i, s.fetchState("pieces", "").Revision[8:])
			saveFile(strings.Replace(cardsCSV, "Crab", name, 1))
			s.waitForFirstTile(name)
		}
	}
}

func TestCreatingMissingImageTriggersRebuild(t *testing.T) {
	s := startServer(t, pipelinetest.NewGame("components.cards = { items = [{ name = \"A\" }], front = \"face\" }\ntemplates.face.layers = [{ image = \"art/deep/a.png\" }]"))
	s.waitForState(func(st state) bool { return len(st.Diagnostics) == 1 })
	last := ""
	for _, grey := range []uint8{0, 200} {
		var file bytes.Buffer
		assertNoError(t, png.Encode(&file, &image.Gray{Pix: bytes.Repeat([]byte{grey}, 900*1200), Stride: 900, Rect: image.Rect(0, 0, 900, 1200)}))
		s.writeFile("art/deep/a.png", file.String())
		last = s.waitForState(func(st state) bool { return len(st.Diagnostics) == 0 && st.Tiles[0].Images[0].Key != last }).Tiles[0].Images[0].Key
		if _, _, svg := s.sendGet("/images/" + last); !strings.Contains(svg, "<image") {
			t.Errorf("the face is %.200s", svg)
		}
	}
}

func listImageKeys(st state) (keys []string) {
	for _, tile := range st.Tiles {
		for _, img := range tile.Images {
			keys = append(keys, img.Key)
		}
	}
	return keys
}

func TestImageKeyChangesOnlyWithFace(t *testing.T) {
	s := startServer(t, newTestGame())
	for _, c := range []struct {
		old, replacement string
		changed          int // of three fronts and three backs
	}{
		{"#123456", "#654321", 0},
		{"font_size = 12", "font_size = 11", 3},
		{"#0000ff", "#000088", 6},
		{"[templates.back]", "[print]\nstamp = \"draft\"\n[templates.back]", 3},
		{"[templates.back]", "[print]\nink_saver = true\n[templates.back]", 6},
	} {
		s.writeFile("game.toml", strings.Replace(gameTOML, "Reef", "Before", 1))
		before := listImageKeys(s.waitForState(func(st state) bool { return st.Name == "Before" }))
		s.writeFile("game.toml", strings.Replace(gameTOML, c.old, c.replacement, 1))
		after := listImageKeys(s.waitForState(func(st state) bool { return st.Name == "Reef" }))
		if changed := slices.DeleteFunc(after, func(key string) bool { return slices.Contains(before, key) }); len(changed) != c.changed {
			t.Errorf("%q changes %d images, not %d", c.replacement, len(changed), c.changed)
		}
	}
}

func TestUpdateContainsOnlyChangedTile(t *testing.T) {
	s := startServer(t, newTestGame())
	st := s.waitForFirstTile("Crab")
	s.writeFile("saved", strings.Replace(cardsCSV, "Gull,2", "Gull,3", 1))
	assertNoError(t, os.Rename(s.getPath("saved"), s.getPath("data/cards.csv")))
	if st = s.fetchState("pieces", st.Revision); st.KeepFirst != 1 || st.KeepLast != 1 || len(st.Tiles) != 1 || st.Tiles[0].Name != "Gull" {
		t.Errorf("the page is sent %+v", st)
	}
}

func TestCorruptRecordAffectsOnlyChangesView(t *testing.T) {
	s := startServer(t, newTestGame())
	s.recordAsPrinted()
	s.writeFile(snapshot.GetFileName(""), "{ not a record")
	if st := s.fetchState("changes", ""); len(st.Errors) != 1 || st.Errors[0].File != snapshot.GetFileName("") {
		t.Errorf("the changes are %+v", st)
	}
	s.waitForFirstTile("Crab")
}

func TestOldBuildsAreGarbageCollected(t *testing.T) {
	s := startServer(t, newTestGame())
	save := func(from, to int) (objects uint64) {
		for i := from; i < to; i++ {
			s.writeFile("data/cards.csv", strings.Replace(cardsCSV, "Crab", fmt.Sprint("Crab", i), 1))
			s.sendGet("/images/" + s.waitForFirstTile(fmt.Sprint("Crab", i)).Tiles[0].Images[0].Key)
			s.fetchState("sheets", "")
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return memory.HeapObjects
	}
	if initialObjects, finalObjects := save(0, 10), save(10, 60); finalObjects > initialObjects+2500 { // one build of this game allocates hundreds of objects
		t.Errorf("fifty saves took the heap from %d objects to %d", initialObjects, finalObjects)
	}
}

func TestFallbackFontChangeUpdatesImageKey(t *testing.T) {
	s := startServer(t, pipelinetest.Files{
		"game.toml":       `components.cards.items = [{ name = "Ա" }]`,
		"fonts/extra.ttf": string(fontstest.Read(t, "DejaVuSans.ttf")),
	})
	before := s.waitForState(func(st state) bool { return len(st.Tiles) == 1 })
	s.writeFile("saved", string(fontstest.Read(t, "DejaVuSerif.ttf")))
	assertNoError(t, os.Rename(s.getPath("saved"), s.getPath("fonts/extra.ttf")))
	if after := s.fetchState("pieces", before.Revision); len(after.Tiles) != 1 || after.Tiles[0].Images[0].Key == before.Tiles[0].Images[0].Key {
		t.Errorf("the card keeps its image: %+v", after)
	}
}
