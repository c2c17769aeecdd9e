package bitmap

import (
	"strings"

	"punchboard/internal/diag"
)

const (
	jpegHint = "save it as JPEG or PNG"
	pngHint  = "save it as PNG"
	svgHint  = "export it as SVG, or as PNG at 300 DPI"
)

var unsupportedFormats = []struct {
	offset            int
	signatures        string // alternatives separated by |
	description, hint string
}{
	{4, "ftypavi", "an AVIF image", jpegHint},
	{4, "ftyphe|ftypmif1|ftypmsf1", "a HEIC photo", jpegHint},
	{0, "II+\x00|MM\x00+", "a BigTIFF", jpegHint},
	{0, "8BPS", "a Photoshop document", pngHint},
	{0, "gimp xcf", "a GIMP document", pngHint},
	{0, "BM", "a BMP", pngHint},
	{0, "\xff\x0a|\x00\x00\x00\x0cJXL", "a JPEG XL image", jpegHint},
	{0, "%PDF", "a PDF or Illustrator document", svgHint},
	{0, "%!PS|\xc5\xd0\xd3\xc6", "an EPS or Illustrator document", svgHint},
	{0, "\x00\xffKA", "an Affinity document", svgHint},
	{0, "\x1f\x8b", "a compressed archive", "unpack it"},
	{0, "version https://git-lfs", "a Git LFS pointer instead of the image", "run: git lfs pull"},
}

// newUnsupportedFormatError names the format of data, with a hint on how to convert it.
func newUnsupportedFormatError(data []byte, source Source) *diag.Diagnostic {
	if len(data) == 0 {
		return diag.Errorf(diag.CodeFileDamaged, source.Location, "%s is empty", source.Name).WithHint("download or export it again")
	}
	for _, unsupported := range unsupportedFormats {
		for signature := range strings.SplitSeq(unsupported.signatures, "|") {
			if hasPrefixAt(data, unsupported.offset, signature) {
				return diag.Errorf(diag.CodeFormatUnsupported, source.Location, "%s is %s, which Punchboard can't draw", source.Name, unsupported.description).WithHint(unsupported.hint)
			}
		}
	}
	return diag.Errorf(diag.CodeFormatUnsupported, source.Location, "%s is not an image", source.Name).WithHint("images are PNG, JPEG, WebP, GIF, TIFF or SVG")
}
