package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
)

func TestBrowserShowsPlanThenUploads(t *testing.T) {
	mock, files := uploadtest.Start(t), newDeckGame()
	files["game.toml"] += "[components.coins]\nkind = \"token\"\nshape = \"circle\"\nsize = 25\ncount = 8\n"
	s := testServer{T: t, dir: files.WriteTempDir(t)}
	s.url, _ = serveOnPort(t, 0, server.Options{Games: []string{s.dir}, EditToken: browserToken, UploadService: mock.GetService()})
	response, err := http.Post(s.url+"/api/vendor-upload", "application/json", strings.NewReader("{}"))
	assertNoError(t, err)
	if response.Body.Close(); response.StatusCode != http.StatusForbidden {
		t.Errorf("status without the token is %d", response.StatusCode)
	}

	p := openTabAt(s, "view=export&target=thegamecrafter&token="+browserToken)
	p.waitUntil(`text(".upload").includes("not been run against the live service") && !$$("#upload").length`)
	p.clickElement("#upload-plan")
	p.waitUntil(`text(".upload-plan").includes("1 deck of 2 cards") && $$("#upload").length`)
	p.replaceText("#upload-username", uploadtest.Credentials.Username)
	p.replaceText("#upload-key", uploadtest.Credentials.APIKey)
	p.replaceText("#upload-password", "mistyped")
	p.saveThemeScreenshots("upload-plan")

	pipelinetest.Files{"cards.csv": files["cards.csv"] + "Seal,3,Rest.\n"}.WriteToDir(t, s.dir)
	p.clickElement("#upload")
	p.waitUntil(`text(".upload .error").includes("has changed") && text(".upload-plan").includes("1 deck of 3 cards")`)
	if count := mock.CountRequests(""); count > 0 {
		t.Errorf("%d requests before the plan was confirmed", count)
	}
	p.clickElement("#upload")
	p.waitUntil(`text(".upload .error").includes("Login failed")`)
	p.saveScreenshot("upload-failure")
	p.runScript(`$("#upload-password").value = "` + uploadtest.Credentials.Password + `"`)
	p.clickElement("#upload")
	p.waitUntil(`text(".upload .success").includes("Sent ") && $("#upload-password").value === "" && $("#upload-key").value === ""`)
	if count := mock.CountRequests("DELETE /session"); count != 1 || len(mock.ListByType("card")) != 3 {
		t.Errorf("%d logouts and %d cards, expected 1 and 3", count, len(mock.ListByType("card")))
	}
	journal, err := os.ReadFile(filepath.Join(s.dir, "thegamecrafter.jsonl"))
	assertNoError(t, err)
	stored := string(journal) + evaluateScript[string](p, `JSON.stringify([localStorage, sessionStorage, location.href, document.cookie, document.body.outerHTML])`)
	if strings.Contains(stored, uploadtest.Credentials.APIKey) || strings.Contains(stored, uploadtest.Credentials.Password) {
		t.Error("a credential was stored")
	}
	p.clickElement("#upload-plan")
	p.waitUntil(`text(".upload-action") === "Keep|Keep" && text(".upload").includes("send 0 images")`)
}
