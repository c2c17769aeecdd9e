package pipeline

import (
	"bytes"
	"context"
	"path/filepath"

	"punchboard/internal/output"
	"punchboard/internal/render/pdf"
	"punchboard/layout/sheet"
)

// WriteCalibration writes the duplex test sheet in dir, and returns its path.
func WriteCalibration(ctx context.Context, dir string, flags []Flag) (string, error) {
	settings, err := NewSettings(flags)
	if err != nil {
		return "", err
	}
	return WriteCalibrationFor(ctx, dir, settings)
}

// WriteCalibrationFor is WriteCalibration with resolved settings, such as a game's.
func WriteCalibrationFor(ctx context.Context, dir string, settings Settings) (string, error) {
	if diagnostic := settings.Sheet.Check(); diagnostic != nil {
		return "", diagnostic
	}
	document := pdf.NewDocument("Printer calibration", sheet.DrawCalibration(settings.Sheet)...)
	document.Duplex = getDuplexMode(settings.Sheet.Flip)
	var buffer bytes.Buffer
	if err := pdf.Write(ctx, &buffer, document); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "calibrate.pdf")
	return path, output.WriteFile(path, buffer.Bytes())
}
