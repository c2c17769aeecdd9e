package svgin

import (
	"bytes"
	"compress/gzip"
	"io"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// IsSVG reports whether data is XML, or gzip-compressed XML (SVGZ).
func IsSVG(data []byte) bool {
	const sniffBytes = 1024
	start, _ := decompressGzip(data, sniffBytes)
	return isXML(start)
}

// isXML reports whether data starts with "<" in UTF-8 or UTF-16, ignoring a byte-order mark and whitespace.
func isXML(data []byte) bool {
	for _, b := range data {
		if bytes.IndexByte([]byte("\xef\xbb\xbf\xff\xfe\x00 \t\r\n"), b) < 0 {
			return b == '<'
		}
	}
	return false
}

// decompressGzip returns at most maxBytes of the decompressed data, or data itself if it is not gzip.
func decompressGzip(data []byte, maxBytes int64) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return data, nil
	}
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	stream.Multistream(false)
	return io.ReadAll(io.LimitReader(stream, maxBytes))
}

// extractXML returns the XML of an SVG or SVGZ file.
func extractXML(name string, data []byte) ([]byte, *diag.Diagnostic) {
	data, err := decompressGzip(data, limits.MaxTextFileBytes+1)
	switch {
	case err != nil:
		return nil, diag.Errorf(diag.CodeFileDamaged, diag.NewFileLocation(name), "this SVGZ is damaged or truncated").WithHint("download or export it again")
	case len(data) > limits.MaxTextFileBytes:
		return nil, diag.Errorf(diag.CodeLimitExceeded, diag.NewFileLocation(name), "this SVG is larger than the limit of %d MB", limits.MaxTextFileBytes>>20).
			WithHint("link its images instead of embedding them, or " + pngHint)
	}
	return data, nil
}
