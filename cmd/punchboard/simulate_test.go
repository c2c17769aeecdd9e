package main

import (
	"encoding/json"
	"math"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
)

func TestSimulateStarterGame(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{})
	assertCommand(t, exitOK, "new mine")
	var report struct {
		Runs []struct {
			Players, Games int
			Seats          []struct {
				WinRate float64 `json:"win_rate"`
			}
			TieRate float64 `json:"tie_rate"`
		}
	}
	output := assertCommand(t, exitOK, "simulate mine --bots random --games 200 --json")
	if err := json.Unmarshal([]byte(output), &report); err != nil || len(report.Runs) != 3 {
		t.Fatalf("%v: expected runs for 2, 3 and 4 players in %s", err, output)
	}
	for _, run := range report.Runs {
		totalRate := run.TieRate
		for _, seat := range run.Seats {
			totalRate += seat.WinRate
		}
		if run.Games != 200 || len(run.Seats) != run.Players || math.Abs(totalRate-1) > 1e-6 {
			t.Errorf("run is %+v, expected 200 finished games", run)
		}
	}
	assertCommand(t, exitOK, "simulate mine --bots random --players 2 --replay 1", "deck is shuffled", "Turn 2")
	assertCommand(t, exitUsageError, "simulate mine --bots clever", "tuned")
}
