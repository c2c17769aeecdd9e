package bitmap

import "punchboard/internal/jpegcodec"

func scanJPEG(data []byte) (metadata fileMetadata, isComplete bool) {
	const iccSignature = "ICC_PROFILE\x00"
	metadata.isLossy = true
	isRGB := false
	for marker, segment := range jpegcodec.IterateSegments(data) {
		if marker == jpegcodec.MarkerEOI {
			metadata.isPassthroughJPEG = metadata.isPassthroughJPEG && !isRGB
			return metadata, isComplete
		}
		switch body := segment[4:]; {
		case marker == jpegcodec.MarkerSOS:
			isComplete = true
		case marker == 0xe1 && hasPrefixAt(body, 0, exifSignature) && metadata.exif == nil:
			metadata.exif = body
		case marker == 0xe2 && hasPrefixAt(body, 0, iccSignature) && len(body) > len(iccSignature)+2:
			metadata.icc = append(metadata.icc, body[len(iccSignature)+2:]...)
		case marker == 0xee && hasPrefixAt(body, 0, "Adobe"):
			isRGB = hasPrefixAt(body, 11, "\x00")
		case marker >= 0xc0 && marker <= 0xc2 && hasPrefixAt(body, 0, "\x08"):
			metadata.isPassthroughJPEG = hasPrefixAt(body, 5, "\x01") || hasPrefixAt(body, 5, "\x03") && !hasPrefixAt(body, 6, "R")
		case marker >= 0xc0 && marker <= 0xcf && marker != 0xc4:
			metadata.unsupportedVariant = "a 12-bit, lossless or arithmetic-coded JPEG"
		}
	}
	return metadata, false
}

// stripJPEGMetadata removes APPn and COM segments and trailing data, which may contain a GPS position, an uncropped thumbnail or
// a video.
func stripJPEGMetadata(data []byte) []byte {
	stripped := append(make([]byte, 0, len(data)), jpegcodec.FileHeader...)
	for marker, segment := range jpegcodec.IterateSegments(data) {
		if marker < jpegcodec.MarkerAPP0 {
			stripped = append(stripped, segment...)
		}
	}
	return stripped
}
