package upload_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/export/upload"
	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestEveryFamilyMatchesExport(t *testing.T) {
	files := newSmallGame()
	files["rules.md"] = "# Rules\n\nDeal the cards.\n"
	files["game.toml"] = "game.rulebook = \"rules.md\"\n" + files["game.toml"] + `
[components.box]
kind = "box"
size = [64, 89]
depth = 13
[components.mat]
kind = "board"
size = "3x4in"
[components.pawn]
kind = "standee"
size = [25, 57]
count = 3
[components.stickers]
kind = "die"
dice = "d"
form = "stickers"
[components.cut]
kind = "board"
size = "2.5x3.5in"
[export.thegamecrafter]
rulebook = "SmallBooklet"
components.cut.product = "CustomMiniSticker"
`
	dir, mock := files.WriteTempDir(t), uploadtest.Start(t)
	uploadGame(t, dir, mock)
	assertAccountHolds(t, mock, slices.DeleteFunc(listExportedPieces(t, dir), func(piece string) bool { return strings.HasPrefix(piece, "CustomMiniSticker") }))
	for _, objectType := range strings.Fields("card twosided twosidedslugged onesidedslugged tuckbox customcolord6 bookletpage") {
		findObject(t, mock, objectType, "")
	}
	if plan := strings.Join(buildPlan(t, dir).FormatLines(), "\n"); !strings.Contains(plan, "how to upload CustomMiniSticker is not known") {
		t.Errorf("the omission is not in the plan:\n%s", plan)
	}
}

func TestThreeCardEditSendsThreeImages(t *testing.T) {
	rows := "name,value,tint\n"
	for i := range 250 { // three pages, and more than a minute's requests
		rows += fmt.Sprintf("card%d,%d,red\n", i, i)
	}
	dir, mock := pipelinetest.Files{"game.toml": smallTOML, "cards.csv": rows}.WriteTempDir(t), uploadtest.Start(t)
	if result := uploadGame(t, dir, mock); result.ImageCount != 251 || mock.RateLimitedCount > 0 {
		t.Errorf("%d images, expected 251; %d requests over the rate limit", result.ImageCount, mock.RateLimitedCount)
	}
	mock.Requests = nil
	if uploadGame(t, dir, mock); mock.CountRequests("POST") != 1 || mock.CountRequests("PUT") != 0 || mock.CountRequests("DELETE /session") != 1 || len(mock.Requests) > 12 {
		t.Errorf("an unchanged game made these requests: %q", mock.Requests)
	}

	findObject(t, mock, "card", "card120").Fields["has_proofed_face"] = "1"
	pipelinetest.Files{"cards.csv": strings.NewReplacer(",7,", ",700,", ",120,", ",701,", ",249,", ",702,").Replace(rows)}.WriteToDir(t, dir)
	if plan := buildPlan(t, dir); plan.ImageCount != 3 || plan.Steps[0].Action != upload.Update || !strings.Contains(plan.Steps[0].Detail, "(3 changed)") {
		t.Errorf("plan is %q", plan.FormatLines())
	}
	if uploadGame(t, dir, mock); mock.CountRequests("POST /file") != 3 || mock.CountRequests("PUT") != 3 {
		t.Errorf("expected 3 files and 3 updates: %q", mock.Requests)
	}
	assertAccountHolds(t, mock, listExportedPieces(t, dir))
	if plan := buildPlan(t, dir); plan.ImageCount != 0 || plan.Steps[0].Action != upload.Keep {
		t.Errorf("plan is %q", plan.FormatLines())
	}
}

func TestDesignerObjectsAreKept(t *testing.T) {
	dir, mock := newSmallGame().WriteTempDir(t), uploadtest.Start(t)
	namesake := mock.AddObject("game", map[string]string{"name": "Small"})
	uploadGame(t, dir, mock)
	game, deck, set := mock.ListByType("game")[1], findObject(t, mock, "deck", ""), findObject(t, mock, "twosidedsluggedset", "")
	game.Fields["name"] = "Renamed on the site"
	foreign := []*uploadtest.Object{
		namesake, set,
		mock.AddObject("deck", map[string]string{"name": deck.Fields["name"], "game_id": game.GetID()}),
		mock.AddObject("card", map[string]string{"name": "e", "deck_id": deck.GetID()}),
		mock.AddObject("twosidedslugged", map[string]string{"name": "extra", "set_id": set.GetID()}),
	}
	before := fmt.Sprint(*foreign[0], *foreign[1], *foreign[2], *foreign[3], *foreign[4])
	newEditedGame().WriteToDir(t, dir)
	mock.Requests = nil
	mock.GetFailure = func(index int) uploadtest.Failure { // the request that creates the card "e" is lost
		if strings.HasSuffix(mock.Requests[index], "/bulk-cards") {
			mock.GetFailure = nil
			return uploadtest.Disconnect
		}
		return ""
	}
	result := uploadGame(t, dir, mock)
	if slices.ContainsFunc(foreign, func(o *uploadtest.Object) bool { return mock.Objects[o.GetID()] == nil }) ||
		fmt.Sprint(*foreign[0], *foreign[1], *foreign[2], *foreign[3], *foreign[4]) != before || game.Fields["name"] != "Renamed on the site" {
		t.Error("an object of the designer's was changed")
	}
	if len(mock.ListChildren(set)) != 1 || len(mock.ListChildren(deck)) != 5 || len(result.Warnings) != 2 {
		t.Errorf("%d members, %d cards, warnings %q", len(mock.ListChildren(set)), len(mock.ListChildren(deck)), result.Warnings)
	}
}

func TestChangesAtVendorAreRestored(t *testing.T) {
	dir, mock := newSmallGame().WriteTempDir(t), uploadtest.Start(t)
	expected := listExportedPieces(t, dir)
	uploadGame(t, dir, mock)
	for _, objectTypes := range []string{"card", "deck", "customcolord6", "game", "game file", "game folder"} {
		for objectType := range strings.FieldsSeq(objectTypes) {
			for _, o := range mock.ListByType(objectType) {
				if o.Fields["name"] != "Home" {
					mock.DeleteObject(o)
				}
			}
		}
		uploadGame(t, dir, mock)
		assertAccountHolds(t, mock, expected)
	}
	findObject(t, mock, "deck", "").Fields["quantity"] = "18"
	uploadGame(t, dir, mock)
	assertAccountHolds(t, mock, expected)
}

func TestIgnoredParameterIsAnError(t *testing.T) {
	for _, field := range []string{"face_id", "quantity", "back_from", "side3_id"} {
		mock := uploadtest.Start(t)
		mock.IgnoredField = field
		plan := buildPlan(t, newSmallGame().WriteTempDir(t))
		for range 2 {
			_, err := runPlan(t.Context(), plan, mock)
			requireError(t, err, field+` is "", expected`)
		}
		if count := len(mock.ListByType("card")); count > 4 {
			t.Errorf("ignoring %s gave %d cards", field, count)
		}
	}
}

func TestWrongPixelSize(t *testing.T) {
	mock := uploadtest.Start(t)
	mock.Products["SmallCircleChit"].Size = image.Pt(1, 2)
	_, err := runPlan(t.Context(), buildPlan(t, newSmallGame().WriteTempDir(t)), mock)
	if requireError(t, err, "lists SmallCircleChit as 1 × 2 pixels"); mock.CountRequests("POST") != 1 {
		t.Errorf("requests: %q", mock.Requests)
	}
	for _, isWarning := range []bool{false, true} {
		mock := uploadtest.Start(t)
		mock.WarnsAboutPixels = isWarning
		mock.GetFailure = func(index int) uploadtest.Failure {
			if index == 5 { // after the product list was read
				mock.Products["SmallCircleChit"].Size = image.Pt(1, 2)
			}
			return ""
		}
		result, err := runPlan(t.Context(), buildPlan(t, newSmallGame().WriteTempDir(t)), mock)
		if (err == nil) != isWarning || !strings.Contains(fmt.Sprint(err, result.Warnings), "The image must be (1,2)") {
			t.Errorf("error %v, warnings %q", err, result.Warnings)
		}
	}
}

func TestLoginErrorNamesCauseAndHidesSecrets(t *testing.T) {
	dir, mock, valid := newSmallGame().WriteTempDir(t), uploadtest.Start(t), uploadtest.Credentials
	for expected, credentials := range map[string]upload.Credentials{
		"check the username and": {APIKey: valid.APIKey, Username: "nobody", Password: valid.Password},
		"account's own":          {APIKey: "SECRET", Username: valid.Username, Password: valid.Password},
		"the password":           {APIKey: valid.APIKey, Username: valid.Username, Password: "SECRET"},
	} {
		_, err := buildPlan(t, dir).Upload(t.Context(), upload.Options{Service: mock.GetService(), Credentials: credentials})
		if requireError(t, err, expected); strings.Contains(err.Error(), "SECRET") {
			t.Error(err)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 || len(mock.Requests) != 3 {
		t.Errorf("files %v, requests %q", entries, mock.Requests)
	}
}

func TestSeveralDesignersNeedAName(t *testing.T) {
	plan, mock := buildPlan(t, newSmallGame().WriteTempDir(t)), uploadtest.Start(t)
	second := mock.AddObject("designer", map[string]string{"name": "Second"})
	_, err := runPlan(t.Context(), plan, mock)
	requireError(t, err, `"Own label", "Second"`)
	_, err = plan.Upload(t.Context(), upload.Options{Service: mock.GetService(), Credentials: uploadtest.Credentials, Designer: "second"})
	if requireNoError(t, err); findObject(t, mock, "game", "").Fields["designer_id"] != second.GetID() {
		t.Error("the game has the wrong designer")
	}
}

func TestVariantIsSeparateGame(t *testing.T) {
	files := newSmallGame()
	files["game.toml"] += "[variants.more]\ncomponents.die.count = 5\n"
	source, mock := pipeline.Source{Dir: files.WriteTempDir(t), Variant: "more"}, uploadtest.Start(t)
	uploadGame(t, source.Dir, mock)
	plan, err := upload.BuildPlan(t.Context(), checkGame(t, source), source)
	requireNoError(t, err)
	_, err = runPlan(t.Context(), plan, mock)
	if requireNoError(t, err); len(mock.ListChildren(findObject(t, mock, "game", "Small (more)"))) != 3 || mock.ListByType("customcolord6")[0].Fields["quantity"] != "2" {
		t.Error("the variant changed the base game")
	}
}

func TestRenamedGameIsUpdatedButRenamedCopyIsRejected(t *testing.T) {
	files, mock := newSmallGame(), uploadtest.Start(t)
	dir, copyDir := files.WriteTempDir(t), filepath.Join(t.TempDir(), "sequel")
	uploadGame(t, dir, mock)
	files["game.toml"] = strings.Replace(files["game.toml"], `"Small"`, `"Sequel"`, 1)
	files.WriteToDir(t, dir)
	requireNoError(t, os.CopyFS(copyDir, os.DirFS(dir)))
	_, err := upload.BuildPlan(t.Context(), checkGame(t, pipeline.Source{Dir: copyDir}), pipeline.Source{Dir: copyDir})
	requireError(t, err, "If this is a copy")
	if uploadGame(t, dir, mock); len(mock.ListByType("game")) != 1 || mock.ListByType("game")[0].Fields["name"] != "Sequel" {
		t.Error("the game was not renamed")
	}
}

func TestInvalidJournalIsRejected(t *testing.T) {
	source := pipeline.Source{Dir: newSmallGame().WriteTempDir(t)}
	checked, path := checkGame(t, source), filepath.Join(source.Dir, journalName)
	for _, line := range []string{
		`{"key":"game","type":"game","id":"A/public"}`, `{"key":"component/a","type":"game","id":"A"}`, `{"key":"component/a","type":"../user","id":"A"}`,
		`{"key":"component/a/b","type":"card","id":"A","parent":"component/a"}`, "<<<<<<< HEAD",
	} {
		requireNoError(t, os.WriteFile(path, []byte("{\"format\":1}\r\n"+line+"\r\n"), 0o666))
		_, err := upload.BuildPlan(t.Context(), checked, source)
		requireError(t, err, journalName+":2")
	}
	requireNoError(t, os.WriteFile(path, []byte(`{"format":1}`+"\n"+`{"key":"user","type":"user","id":"B"}`+"\n"+`{"key":"game","type":"game","id":"A"}`), 0o666))
	_, err := runPlan(t.Context(), buildPlan(t, source.Dir), uploadtest.Start(t))
	requireError(t, err, "another account")
}

func TestConcurrentUploadIsRejected(t *testing.T) {
	plan, mock := buildPlan(t, newSmallGame().WriteTempDir(t)), uploadtest.Start(t)
	var secondErr error
	_, err := plan.Upload(t.Context(), upload.Options{Service: mock.GetService(), Credentials: uploadtest.Credentials, Progress: func(upload.Progress) {
		_, secondErr = plan.Upload(t.Context(), upload.Options{Service: mock.GetService(), Credentials: uploadtest.Credentials})
	}})
	requireNoError(t, err)
	requireError(t, secondErr, "another upload")
}
