package rendertest

import "image"

// MeasureLocalDifference returns the largest mean error, from 0 to 255, in any square of blockSize pixels, and that square.
//
// A pixel's error is its distance from the range of the other image's 3 × 3 neighbourhood. So antialiasing and shifts of one
// pixel cost little, while a faint error over a small area, such as a missing shadow, is not averaged away.
func MeasureLocalDifference(a, b image.Image, blockSize int) (maxError float64, worstBlock image.Rectangle) {
	p, q := compositeOnWhite(a), compositeOnWhite(b)
	shared := p.Rect.Intersect(q.Rect)
	if excess := p.Rect.Union(q.Rect).Max.Sub(shared.Max); excess.X > 1 || excess.Y > 1 || shared.Empty() {
		return 255, shared
	}
	shared = shared.Inset(1)
	for top := shared.Min.Y; top < shared.Max.Y; top += blockSize {
		for left := shared.Min.X; left < shared.Max.X; left += blockSize {
			block, total := image.Rect(left, top, left+blockSize, top+blockSize).Intersect(shared), 0
			for y := block.Min.Y; y < block.Max.Y; y++ {
				for x := block.Min.X; x < block.Max.X; x++ {
					if p.RGBAAt(x, y) != q.RGBAAt(x, y) {
						total += max(measureRangeDistance(p, q, x, y), measureRangeDistance(q, p, x, y))
					}
				}
			}
			if mean := float64(total) / float64(blockSize*blockSize); mean > maxError {
				maxError, worstBlock = mean, block
			}
		}
	}
	return maxError, worstBlock
}

// measureRangeDistance returns how far any channel of img at (x, y) lies outside the range of other's pixels around it.
func measureRangeDistance(img, other *image.RGBA, x, y int) (distance int) {
	for channel := range 3 {
		value, low, high := int(img.Pix[img.PixOffset(x, y)+channel]), 255, 0
		for i := range 9 {
			neighbor := int(other.Pix[other.PixOffset(x+i%3-1, y+i/3-1)+channel])
			low, high = min(low, neighbor), max(high, neighbor)
		}
		distance = max(distance, low-value, value-high)
	}
	return distance
}
