package main

import (
	"maps"
	"strings"
	"testing"

	"punchboard/app/export/upload"
	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline/pipelinetest"
)

// No test may reach the live service.
func init() { uploadService = upload.Service{} }

func TestUploadPlansOfflineAndStoresNoSecret(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/game.toml": "game.name = \"Tiny\"\n[components.cards]\nitems = [{ name = \"A\", count = 2 }, { name = \"B\" }]\n"})
	mock := uploadtest.Start(t)
	uploadService = mock.GetService()
	t.Cleanup(func() { uploadService = upload.Service{} })
	t.Setenv(apiKeyVariable, "")
	before := readDirContents(t, ".")
	assertCommand(t, exitOK, "upload thegamecrafter --help", "has not been run against the live service")
	assertCommand(t, exitUsageError, "upload g --dry-run", "vendor before the game")
	assertCommand(t, exitOK, "upload thegamecrafter g --dry-run", `Create the game "Tiny"`, "PokerDeck, 1 deck of 3 cards", "3 images", "Nothing was sent.")
	assertCommand(t, exitUsageError, "upload thegamecrafter g", apiKeyVariable+" is not set")
	if mock.CountRequests("") > 0 || !maps.Equal(before, readDirContents(t, ".")) {
		t.Errorf("a file was written, or there were requests: %q", mock.Requests)
	}

	t.Setenv(apiKeyVariable, uploadtest.Credentials.APIKey)
	t.Setenv(usernameVariable, uploadtest.Credentials.Username)
	t.Setenv(passwordVariable, "mistyped")
	text := assertCommand(t, exitGameError, "upload thegamecrafter g", "login failed")
	t.Setenv(passwordVariable, uploadtest.Credentials.Password)
	text += assertCommand(t, exitOK, "upload thegamecrafter g", "Sent 3 images")
	text += assertCommand(t, exitOK, "upload thegamecrafter g --dry-run", `Update the game "Tiny"`, "keep ", "0 images")
	for _, content := range readDirContents(t, ".") {
		text += content
	}
	for _, secret := range []string{uploadtest.Credentials.APIKey, uploadtest.Credentials.Password, "mistyped", "SESSION"} {
		if strings.Contains(text, secret) {
			t.Errorf("%q was printed or stored", secret)
		}
	}
}
