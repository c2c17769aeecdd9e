package schema

// Labels describes one entry of [labels].
var Labels = &Table{Name: "a label sheet", Doc: "A sheet of pre-cut stickers or perforated cards.", Keys: []Key{
	{Name: "paper", Type: Text | List, ElementType: Text | Number, Doc: "The sheet's size, as for `paper` under [print], which is the default."},
	{Name: "origin", Type: List, ElementType: lengthType, Required: true, Doc: "The first label's top left corner, from the sheet's: [x, y]."},
	{Name: "pitch", Type: List, ElementType: lengthType, Doc: "From one label's corner to the next one's: [across, down]. By default, `size`."},
	{Name: "columns", Type: Number, Required: true, Doc: "The number of labels across."},
	{Name: "rows", Type: Number, Required: true, Doc: "The number of labels down."},
	{Name: "size", Type: Text | Number | List, Doc: "Of one label: [width, height], or one length. Pieces are centred on it. By default, the piece's size."},
	{Name: "shape", Type: Text, Enum: []string{"rect", "circle"}, Doc: "Of one label: rect by default."},
	{Name: "adhesive", Type: Bool, Doc: "The sheet has one printable side, so each back takes a label of its own. By default, true for circles."},
}}
