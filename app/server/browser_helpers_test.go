package server_test

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
	"punchboard/internal/testkit"
)

// A browserTab is a testServer's page, open in Chromium.
type browserTab struct {
	testServer
	ctx context.Context
}

// A point is in CSS pixels from the viewport's top left corner.
type point struct{ X, Y float64 }

//go:embed web/test/helpers.js
var helperScript string

func openTab(s testServer) browserTab {
	s.Helper()
	return openTabAt(s, "")
}

const browserToken = "browser-test-token"

// openEditorTab serves files for editing, and opens the page with a URL fragment.
func openEditorTab(t *testing.T, files pipelinetest.Files, fragment string) browserTab {
	t.Helper()
	s := testServer{T: t, dir: files.WriteTempDir(t)}
	s.url, _ = serveOnPort(t, 0, server.Options{Games: []string{s.dir}, EditToken: browserToken})
	return openTabAt(s, fragment+"&token="+browserToken)
}

// openTabAt opens the page with a URL fragment, such as "view=sheets". An uncaught exception or a policy violation fails the test.
func openTabAt(s testServer, fragment string) browserTab {
	s.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.RequireProgram(s, "chromium")),
		chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	consoleMessages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range consoleMessages {
			if err == nil && (message.Type == chromedp.ConsoleException || message.Source == "security") {
				s.Errorf("console error: %s", message.Text)
			}
		}
	}()
	s.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // lets the browser delete its profile directory
		cancel()
		<-done
	})
	page := browserTab{s, ctx}
	page.runActions(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(s.url+"/#"+fragment))
	page.runScript(helperScript)
	page.waitUntil(`$("#tabs")`)
	return page
}

func (p browserTab) runActions(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	assertNoError(p.T, chromedp.Do(p.ctx, actions...))
}

func (p browserTab) runScript(script string) {
	p.Helper()
	p.runActions(chromedp.Evaluate[chromedp.Void](script + "; 0"))
}

func evaluateScript[T any](p browserTab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	assertNoError(p.T, err)
	return value
}

func (p browserTab) reloadPage() {
	p.Helper()
	p.runActions(chromedp.Reload())
	p.runScript(helperScript)
	p.waitUntil(`$("#tabs")`)
}

// waitForValue evaluates a JavaScript expression once per frame, and returns its first truthy value.
// It may use the functions of web/test/helpers.js.
func waitForValue[T any](p browserTab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Poll[T](expression))
	if err != nil {
		p.saveScreenshot(filepath.Base(p.Name()) + "-failure")
		// The cause comes last, since CI's summary shows the end of a test's output.
		p.Fatalf("page: %.1500q\nwaiting for %s: %v", evaluateScript[string](p, "document.body.innerText"), expression, err)
	}
	return value
}

func (p browserTab) waitUntil(condition string) {
	p.Helper()
	waitForValue[bool](p, "!!("+condition+")")
}

// waitForFile polls the game's file called name until its content is expected.
func (p browserTab) waitForFile(name, expected string) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		actual, err := os.ReadFile(p.getPath(name))
		if err == nil && string(actual) == expected {
			return
		}
		if time.Now().After(deadline) {
			p.saveScreenshot(filepath.Base(p.Name()) + "-failure")
			p.Fatalf("%s is %q (%v), expected %q", name, actual, err, expected)
		}
	}
}

// findCenter waits for a clickable element that matches selector and contains label, and returns its centre.
func (p browserTab) findCenter(selector, label string) point {
	p.Helper()
	return waitForValue[point](p, fmt.Sprintf("findCenter(%q, %q)", selector, label))
}

func (p browserTab) clickPoint(position point, options ...chromedp.MouseOption) {
	p.Helper()
	p.runActions(chromedp.MouseEvent(chromedp.MouseMoved, position.X, position.Y), chromedp.MouseClickXY(position.X, position.Y, options...))
}

func (p browserTab) clickElement(selector string, options ...chromedp.MouseOption) {
	p.Helper()
	p.clickPoint(p.findCenter(selector, ""), options...)
}

// clickText clicks the first element that matches selector and contains label.
func (p browserTab) clickText(selector, label string) {
	p.Helper()
	p.clickPoint(p.findCenter(selector, label))
}

// dragMouse drags with the left button, in several moves.
func (p browserTab) dragMouse(from, to point, modifiers ...chromedp.Modifier) {
	p.Helper()
	const stepCount = 8
	options := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1), chromedp.ButtonModifiers(modifiers...)}
	p.runActions(chromedp.MouseEvent(chromedp.MouseMoved, from.X, from.Y), chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, options...))
	for step := 1.0; step <= stepCount; step++ {
		p.runActions(chromedp.MouseEvent(chromedp.MouseMoved, from.X+(to.X-from.X)*step/stepCount, from.Y+(to.Y-from.Y)*step/stepCount, options...))
	}
	p.runActions(chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, options...))
}

// pressKeys types keys, which may include the constants of package kb, into the focused element.
func (p browserTab) pressKeys(keys string, modifiers ...chromedp.Modifier) {
	p.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		for _, event := range events {
			chromedp.KeyModifiers(modifiers...)(event)
			// A separate char event would insert its text even if the page cancels the keydown.
			if event.Type == kb.KeyChar && event.Modifiers&^int64(chromedp.ModifierShift) == 0 {
				down.Text = event.Text
			}
		}
		_, downErr := chromedp.Call(p.ctx, input.DispatchKeyEvent, *down)
		_, upErr := chromedp.Call(p.ctx, input.DispatchKeyEvent, *up)
		assertNoError(p.T, errors.Join(downErr, upErr))
	}
}

// replaceText types text over the content of the input that selector matches.
func (p browserTab) replaceText(selector, text string) {
	p.Helper()
	p.clickElement(selector)
	p.runScript(`document.execCommand("selectAll")`)
	p.pressKeys(kb.Backspace + text)
}

// selectOption sets a select element by script, since its native menu receives no synthesized input.
func (p browserTab) selectOption(selector, value string) {
	p.Helper()
	p.waitUntil(fmt.Sprintf(`[...$(%q)?.options ?? []].some(option => option.value == %q)`, selector, value))
	p.runScript(fmt.Sprintf(`$(%[1]q).value = %[2]q; $(%[1]q).dispatchEvent(new Event("change", { bubbles: true }))`, selector, value))
}

func (p browserTab) openView(name string) {
	p.Helper()
	p.clickElement(fmt.Sprintf(`#tabs [value=%q]`, name))
	p.waitUntil(fmt.Sprintf(`document.body.dataset.view == %q`, name))
}

func (p browserTab) searchFor(query string) {
	p.Helper()
	p.replaceText("#search", query)
}

// saveScreenshot writes name.png to the directory $PUNCHBOARD_SCREENSHOTS, if that is set.
func (p browserTab) saveScreenshot(name string) {
	p.Helper()
	if dir := os.Getenv("PUNCHBOARD_SCREENSHOTS"); dir != "" {
		image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		assertNoError(p.T, err)
		assertNoError(p.T, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o600))
	}
}
