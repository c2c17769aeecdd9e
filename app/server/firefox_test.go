package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"punchboard/internal/testkit"
)

// A firefoxTab drives Firefox through Marionette, whose messages are JSON with a length prefix.
type firefoxTab struct {
	testServer
	connection net.Conn
	reader     *bufio.Reader
}

// firefoxPreferences picks a free port, and turns off Firefox's own requests. Any other goes to the proxy, which is the test's server.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
`

func retryUntil(t *testing.T, description string, isDone func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !isDone(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timeout while waiting for", description)
		}
	}
}

func openFirefox(s testServer) firefoxTab {
	program, profile := testkit.RequireProgram(s, "firefox-esr"), s.TempDir()
	preferences := fmt.Appendf(nil, firefoxPreferences, s.url[strings.LastIndex(s.url, ":")+1:])
	assertNoError(s.T, os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o600))
	command := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile, "--width=1366", "--height=860") //nolint:noctx // Cleanup ends it
	command.Env = append(os.Environ(), "HOME="+profile)
	assertNoError(s.T, command.Start())
	tab := firefoxTab{testServer: s}
	s.Cleanup(func() {
		defer time.AfterFunc(20*time.Second, func() { _ = command.Process.Kill() }).Stop()
		if tab.connection != nil {
			tab.sendMessage("Marionette:Quit", "{}") // unlike a kill, this ends the child processes that write to the profile
			defer tab.connection.Close()
		}
		_ = command.Wait()
	})
	retryUntil(s.T, "Marionette", func() bool {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			tab.connection, _ = new(net.Dialer).DialContext(s.Context(), "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return tab.connection != nil
	})
	tab.reader = bufio.NewReader(tab.connection)
	tab.readMessage() // the greeting
	tab.runCommand("WebDriver:NewSession", "{}")
	return tab
}

func (f firefoxTab) sendMessage(name, parameters string) {
	message := fmt.Sprintf("[0,1,%q,%s]", name, parameters)
	_, _ = fmt.Fprintf(f.connection, "%d:%s", len(message), message) // the next read reports a failure
}

func (f firefoxTab) readMessage() []byte {
	var length int
	_, err := fmt.Fscanf(f.reader, "%d:", &length)
	assertNoError(f.T, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.reader, message)
	assertNoError(f.T, err)
	return message
}

// runCommand returns the JSON of the command's value, and that of its error or "null".
func (f firefoxTab) runCommand(name, parameters string) (value json.RawMessage, failure string) {
	f.sendMessage(name, parameters)
	var response [4]json.RawMessage
	var result struct{ Value json.RawMessage }
	assertNoError(f.T, json.Unmarshal(f.readMessage(), &response))
	assertNoError(f.T, json.Unmarshal(response[3], &result))
	return result.Value, string(response[2])
}

// waitForValue polls expression, which may use web/test/helpers.js, and returns the JSON of its first truthy value.
func (f firefoxTab) waitForValue(expression string) (value json.RawMessage) {
	f.Helper()
	script, _ := json.Marshal(helperScript + "const { $, text, loaded, findCenter } = window; return (" + expression + ") || null")
	retryUntil(f.T, expression, func() bool {
		value, _ = f.runCommand("WebDriver:ExecuteScript", fmt.Sprintf(`{"script":%s,"args":[]}`, script)) // fails during a reload
		return len(value) > 0 && string(value) != "null"
	})
	return value
}

func (f firefoxTab) performActions(device, actions string) {
	f.Helper()
	if _, failure := f.runCommand("WebDriver:PerformActions", fmt.Sprintf(`{"actions":[{"type":%q,"id":%[1]q,"actions":[%s]}]}`, device, actions)); failure != "null" {
		f.Fatal(failure)
	}
}

func (f firefoxTab) clickText(selector, label string) {
	f.Helper()
	var center point
	assertNoError(f.T, json.Unmarshal(f.waitForValue(fmt.Sprintf("findCenter(%q, %q)", selector, label)), &center))
	f.performActions("pointer", fmt.Sprintf(`{"type":"pointerMove","x":%.0f,"y":%.0f},{"type":"pointerDown","button":0},{"type":"pointerUp","button":0}`, center.X, center.Y))
}

func (f firefoxTab) typeText(text string) {
	f.Helper()
	var actions []string
	for _, key := range text {
		actions = append(actions, fmt.Sprintf(`{"type":"keyDown","value":"%c"},{"type":"keyUp","value":"%[1]c"}`, key))
	}
	f.performActions("key", strings.Join(actions, ","))
}

func TestFirefoxStartsEditsAndPrintsAGame(t *testing.T) {
	f := openFirefox(startEmptyEditor(t, browserToken))
	f.runCommand("WebDriver:Navigate", fmt.Sprintf(`{"url":"%s/#token=%s"}`, f.url, browserToken))
	f.clickText(".start-tile", "Simple deck")
	f.waitForValue(`$("#game-name")`)
	f.typeText("fox")
	f.clickText("button", "Create game")
	f.waitForValue(`document.body.dataset.view && document.body.dataset.view != "start"`)

	var views []string
	assertNoError(t, json.Unmarshal(f.waitForValue(`[...document.querySelectorAll("#tabs button:not([value=start])")].map(button => button.value)`), &views))
	for _, view := range views {
		f.clickText(fmt.Sprintf("#tabs [value=%s]", view), "")
		f.waitForValue(fmt.Sprintf(`document.body.dataset.view == %q`, view))
	}

	f.clickText("#tabs [value=source]", "")
	f.clickText(".cm-line", "#:schema")
	f.typeText("\uE010 typed") // the End key, then text
	retryUntil(t, "the typed text in game.toml", func() bool {
		content, _ := os.ReadFile(f.getPath("Punchboard/fox/game.toml"))
		return strings.Contains(string(content), "game.schema.json typed\n")
	})
	f.clickText("#tabs [value=print]", "")
	f.clickText("button", "Build the PDF")
	f.waitForValue(`text(".output-files").includes("kit.pdf") && loaded(".output-thumbnails")`)
	if content, _ := os.ReadFile(f.getPath("Punchboard/fox/out/fox/kit.pdf")); !strings.HasPrefix(string(content), "%PDF") {
		t.Errorf("kit.pdf starts with %.20q", content)
	}
}
