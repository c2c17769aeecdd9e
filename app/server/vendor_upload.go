package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"punchboard/app/edit"
	"punchboard/app/export/upload"
	"punchboard/app/pipeline"
	"punchboard/internal/gamefs"
)

// A vendorUploadRequest without credentials is a dry run. The credentials are kept only for the duration of the request.
type vendorUploadRequest struct {
	Credentials *upload.Credentials `json:"credentials"`
	Designer    string              `json:"designer"`
	PlanDigest  string              `json:"planDigest"` // of the plan that the user saw
}

type vendorUploadResult struct {
	jobResult
	Plan     *upload.Plan `json:"plan,omitempty"` // set unless the upload started
	Warnings []string     `json:"warnings,omitempty"`
}

// A vendorUploadEvent is one line of the response. Only the last has a Result.
type vendorUploadEvent struct {
	upload.Progress
	Result *vendorUploadResult `json:"result,omitempty"`
}

// handleVendorUpload streams progress until the upload ends. Closing the connection interrupts it.
func (s *server) handleVendorUpload(w http.ResponseWriter, r *http.Request) {
	request, err := withJSONBody(func(_ *edit.Workspace, request vendorUploadRequest) (vendorUploadRequest, error) { return request, nil })(nil, r)
	if err != nil {
		writeEditError(w, err)
		return
	}
	session, release, err := s.acquireEditSession(r)
	if err != nil {
		writeEditError(w, err)
		return
	}
	defer release()
	w.Header().Set("Content-Type", "application/x-ndjson")
	encoder := json.NewEncoder(w) // a write fails only if the client disconnected
	result, err := s.runVendorUpload(r.Context(), session.source, request, func(progress upload.Progress) {
		_ = encoder.Encode(vendorUploadEvent{Progress: progress})
		_ = http.NewResponseController(w).Flush()
	})
	result.setError(err, "Fix these errors first.")
	_ = encoder.Encode(vendorUploadEvent{Result: &result})
}

func (s *server) runVendorUpload(ctx context.Context, source pipeline.Source, request vendorUploadRequest, report func(upload.Progress)) (result vendorUploadResult, _ error) {
	files, err := gamefs.Open(source.Dir, source.Root)
	if err != nil {
		return result, err
	}
	defer files.Close()
	checked, err := upload.GetTarget().CheckGame(ctx, files, pipeline.Options{Variant: source.Variant}, nil)
	if err != nil {
		return result, err
	}
	result.Diagnostics = toSortedRecords(checked.Diagnostics)
	if result.Plan, err = upload.BuildPlan(ctx, checked, source); err != nil || request.Credentials == nil {
		return result, err
	}
	if request.PlanDigest != result.Plan.Digest {
		return result, errors.New("the game has changed, so nothing was sent; this is the new plan")
	}
	uploaded, err := result.Plan.Upload(ctx, upload.Options{Service: s.UploadService, Credentials: *request.Credentials, Designer: request.Designer, Progress: report})
	if result = (vendorUploadResult{Warnings: uploaded.Warnings}); err == nil {
		result.Lines = []string{uploaded.FormatSummary()}
	}
	return result, err
}
