package book

import "punchboard/internal/scene"

// NewBookletFormat returns the page format of a booklet folded from sheets of size paper.
func NewBookletFormat(paper scene.Size) Format {
	return Format{Size: scene.Size{W: max(paper.W, paper.H) / 2, H: min(paper.W, paper.H)}, Folded: true}
}

// ImposeBooklet imposes pages 2-up for saddle stitching. Sides are ordered front, back, from the outermost sheet inwards, for
// short-edge duplex printing.
func ImposeBooklet(pages []scene.Page) []scene.Page {
	count := (len(pages) + 3) / 4 * 4
	sides := make([]scene.Page, count/2)
	for i := range sides {
		size := pages[0].Size
		sides[i].Size = scene.Size{W: 2 * size.W, H: size.H}
		pair := [2]int{count - 1 - i, i}
		if i%2 == 1 {
			pair = [2]int{i, count - 1 - i}
		}
		for half, n := range pair {
			if n < len(pages) {
				sides[i].Nodes = append(sides[i].Nodes, &scene.Group{
					Transform: scene.Translate(float64(half)*size.W, 0), Clip: size.Rect().Path(), Children: pages[n].Nodes,
				})
			}
		}
	}
	return sides
}
