package vendors_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const mpcTarget = "makeplayingcards"

func TestTheOrderFileFillsEverySlotOnce(t *testing.T) {
	e := mustExport(t, mpcTarget, newGame(`
[components."R&D"]
size = [63, 88]
front = "plain"
back = "{look}"
items = [{ id = "a", count = 3, look = "plain" }, { id = "b", count = 2, look = "arrow" }, { id = "c", count = 1, look = "plain" }]`), "stock=M31")
	entries, _ := os.ReadDir(e.dir)
	var file string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".xml") {
			file = entry.Name()
		}
	}
	type card struct {
		Path   string `xml:"id"`
		Source string `xml:"sourceType"`
		Slots  string `xml:"slots"`
	}
	var order struct {
		Quantity int    `xml:"details>quantity"`
		Stock    string `xml:"details>stock"`
		Fronts   []card `xml:"fronts>card"`
		Backs    []card `xml:"backs>card"`
		Cardback string `xml:"cardback"`
	}
	if err := xml.Unmarshal(e.readFile(file), &order); err != nil || order.Quantity != 6 || order.Stock != "(M31) Linen" {
		t.Fatalf("got %+v, %v", order, err)
	}
	var actual []string
	for _, c := range slices.Concat(order.Fronts, order.Backs, []card{{Path: order.Cardback}}) {
		actual = append(actual, c.Source+" "+c.Slots+" "+detectArrowDirection(e.loadImage(strings.TrimPrefix(c.Path, "upload/"))))
	}
	expected := []string{"Local File 0,1,2 nowhere", "Local File 3,4 nowhere", "Local File 5 nowhere", "Local File 3,4 up", "  nowhere"}
	if !slices.Equal(actual, expected) {
		t.Errorf("the cards and their arrows are %q, want %q", actual, expected)
	}
	assertContainsAll(t, e.readOrderSheet(), "front of cards 1 to 3", "back of cards 4 to 5", "front of card 6", "choose "+file)
}

func TestDeckSizeNotes(t *testing.T) {
	deck := func(size string, count int) string {
		return fmt.Sprintf("[components.a]\nfront = \"plain\"\nsize = %q\ncount = %d", size, count)
	}
	for count, bracket := range map[int]int{18: 18, 19: 36, 55: 55, 56: 72, 235: 396} {
		assertContainsAll(t, mustExport(t, mpcTarget, newGame(deck("63x88", count))).readOrderSheet(), fmt.Sprintf("deck of up to %d cards", bracket))
	}
	poker := mustExport(t, mpcTarget, newGame(deck("poker", 20)))
	assertContainsAll(t, poker.readOrderSheet(), "the smallest deck on offer that holds 20")
	if _, err := os.Stat(poker.getPath("a.xml")); err == nil {
		t.Error("poker cards have an order file, which would order another size")
	}
	large := runExport(t, mpcTarget, newGame(deck("63x88", 613)))
	assertContainsAll(t, large.diagnostics, "warning: A has 613 cards", "as 2 decks")
	assertContainsAll(t, large.readOrderSheet(), "order these 613 as 2 decks")
}
