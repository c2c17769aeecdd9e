package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
)

func TestPreviewServesUntilItIsStopped(t *testing.T) {
	enterTempDir(t, pipelinetest.NewGame("components.cards.items = [{ name = \"Crab\" }]\nvariants.big.components.cards.change.crab.name = \"Big Crab\""))
	ctx, stop := context.WithCancel(t.Context())
	outputReader, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- runCLI(ctx, strings.Fields("preview --quiet --no-open --port 0 --variant big --paper letter"), out, out)
		out.Close()
	}()
	line, _ := bufio.NewReader(outputReader).ReadString('\n')
	_, port, found := strings.Cut(strings.TrimSpace(line), "http://127.0.0.1:")
	if port = strings.TrimSuffix(port, "/"); !found {
		t.Fatalf("unexpected output %q", line)
	}
	response, err := http.Get("http://127.0.0.1:" + port + "/state?view=sheets")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if state, _ := io.ReadAll(response.Body); !strings.Contains(string(state), "Big Crab") || !strings.Contains(string(state), "215.9") {
		t.Errorf("the sheets are not the variant's, on letter paper: %s", state)
	}
	assertCommand(t, exitUsageError, "preview --no-open --port "+port, "can't use port "+port)
	assertCommand(t, exitUsageError, "preview --no-open nowhere", "directory \"nowhere\" not found")
	if stop(); <-status != exitOK {
		t.Error("stopping the preview counts as a failure")
	}
}
