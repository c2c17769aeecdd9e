package upload_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/export/upload"
	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline"
)

const journalName = "thegamecrafter.jsonl"

// TestFailureAtEveryRequest covers a first upload and an update. An interrupted run is resumed from the journal as it was during the
// request, which is what a killed process leaves.
func TestFailureAtEveryRequest(t *testing.T) {
	firstDir, editedDir := newSmallGame().WriteTempDir(t), newEditedGame().WriteTempDir(t)
	first, edited := checkGame(t, pipeline.Source{Dir: firstDir}), checkGame(t, pipeline.Source{Dir: editedDir})
	expected := [][]string{listExportedPieces(t, firstDir), listExportedPieces(t, editedDir)}
	for _, c := range []struct {
		failure                           uploadtest.Failure
		isInterrupted, ignoresProposedIDs bool
	}{
		{uploadtest.Disconnect, true, true}, {uploadtest.DisconnectAfter, true, true}, {uploadtest.DisconnectAfter, true, false},
		{uploadtest.ServerError, false, false}, {uploadtest.HTMLErrorAfter, false, true},
		{uploadtest.ExpireSession, false, true}, {uploadtest.ExceedRateLimit, false, true},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			for failureIndex, isReached := 0, true; isReached && !t.Failed(); failureIndex++ {
				t.Run(fmt.Sprint(failureIndex), func(t *testing.T) {
					mock, source := uploadtest.Start(t), pipeline.Source{Dir: t.TempDir()}
					mock.IgnoresProposedIDs, isReached = c.ignoresProposedIDs, false
					journalPath := filepath.Join(source.Dir, journalName)
					for i, checked := range []*export.Export{first, edited} {
						plan, err := upload.BuildPlan(t.Context(), checked, source)
						requireNoError(t, err)
						ctx, cancel := context.WithCancel(t.Context())
						defer cancel()
						var journal []byte
						startIndex := len(mock.Requests)
						mock.GetFailure = func(index int) uploadtest.Failure {
							if index != startIndex+failureIndex {
								return ""
							}
							if isReached = true; c.isInterrupted {
								journal, _ = os.ReadFile(journalPath) // absent before the first write
								cancel()
							}
							return c.failure
						}
						if _, err = runPlan(ctx, plan, mock); c.isInterrupted && errors.Is(err, upload.ErrInterrupted) {
							if journal != nil {
								requireNoError(t, os.WriteFile(journalPath, append(journal, `{"key":"trunc`...), 0o666))
							}
							_, err = runPlan(t.Context(), plan, mock)
						}
						requireNoError(t, err)
						assertAccountHolds(t, mock, expected[i])
					}
				})
			}
		})
	}
}

// The game changes between the interruption and the next run, so the pending objects are no longer in the order.
func TestEditAfterInterruptionLeavesNoOrphans(t *testing.T) {
	first, editedDir := checkGame(t, pipeline.Source{Dir: newSmallGame().WriteTempDir(t)}), newEditedGame().WriteTempDir(t)
	edited, expected := checkGame(t, pipeline.Source{Dir: editedDir}), listExportedPieces(t, editedDir)
	for failureIndex := 0; ; failureIndex++ {
		mock, source := uploadtest.Start(t), pipeline.Source{Dir: t.TempDir()}
		mock.IgnoresProposedIDs = true
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		mock.GetFailure = func(index int) uploadtest.Failure {
			if index == failureIndex {
				cancel()
				return uploadtest.DisconnectAfter
			}
			return ""
		}
		plan, err := upload.BuildPlan(t.Context(), first, source)
		requireNoError(t, err)
		if _, err := runPlan(ctx, plan, mock); err == nil {
			return
		}
		plan, err = upload.BuildPlan(t.Context(), edited, source)
		requireNoError(t, err)
		_, err = runPlan(t.Context(), plan, mock)
		requireNoError(t, err)
		assertAccountHolds(t, mock, expected)
	}
}

func TestUnverifiableCreationStopsWithItsName(t *testing.T) {
	for _, ignoresProposedIDs := range []bool{false, true} {
		dir, mock := newSmallGame().WriteTempDir(t), uploadtest.Start(t)
		mock.HasOnlyKnownLists, mock.IgnoresProposedIDs = true, ignoresProposedIDs
		mock.GetFailure = func(index int) uploadtest.Failure {
			if mock.Requests[index] == "POST /customcolord6" {
				mock.GetFailure = nil
				return uploadtest.DisconnectAfter
			}
			return ""
		}
		_, err := runPlan(t.Context(), buildPlan(t, dir), mock)
		if ignoresProposedIDs {
			die := findObject(t, mock, "customcolord6", "")
			requireError(t, err, die.Fields["name"])
			mock.DeleteObject(die)
			_, err = runPlan(t.Context(), buildPlan(t, dir), mock)
		}
		requireNoError(t, err)
		assertAccountHolds(t, mock, listExportedPieces(t, dir))
	}
}

func TestLowRateLimitIsWaitedOut(t *testing.T) {
	dir := newSmallGame().WriteTempDir(t)
	mock := uploadtest.Start(t)
	mock.RateLimit = 30
	uploadGame(t, dir, mock)
	if assertAccountHolds(t, mock, listExportedPieces(t, dir)); mock.RateLimitedCount == 0 {
		t.Error("the limit was never reached")
	}
}

func TestPersistentFailureEndsWithoutSecrets(t *testing.T) {
	dir := newSmallGame().WriteTempDir(t)
	plan := buildPlan(t, dir)
	for _, failure := range []uploadtest.Failure{uploadtest.ServerError, uploadtest.Disconnect, uploadtest.ExpireSession, uploadtest.ExceedRateLimit, uploadtest.Redirect} {
		for firstIndex := range 12 {
			mock, otherServer := uploadtest.Start(t), uploadtest.Start(t)
			mock.RedirectURL = otherServer.GetService().BaseURL + "/session"
			mock.GetFailure = func(index int) uploadtest.Failure {
				if index >= firstIndex {
					return failure
				}
				return ""
			}
			_ = os.Remove(filepath.Join(dir, journalName))
			_, err := runPlan(t.Context(), plan, mock)
			if err == nil || otherServer.CountRequests("") > 0 {
				t.Fatalf("%s from request %d: error %v, %d redirected requests", failure, firstIndex, err, otherServer.CountRequests(""))
			}
			journal, _ := os.ReadFile(filepath.Join(dir, journalName))
			for _, secret := range []string{uploadtest.Credentials.APIKey, uploadtest.Credentials.Password, "SESSION-"} {
				if text := err.Error() + string(journal); strings.Contains(text, secret) {
					t.Errorf("%q is in %s", secret, text)
				}
			}
		}
	}
}
