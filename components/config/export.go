package config

// ExportTarget is [export.TARGET].
type ExportTarget struct {
	Origin
	Options    Map[Text]            // the scalar keys, which flags of the same name override
	Rulebook   TextOrBool           `toml:"rulebook"`
	Components Map[VendorComponent] `toml:"components"`
	Products   Map[Product]         `toml:"products"`
}

// VendorComponent is an entry of [export.TARGET.components].
type VendorComponent struct {
	Origin
	Product Text       `toml:"product"`
	Size    Size       `toml:"size"`
	PrintOn Text       `toml:"print_on"`
	Skip    TextOrBool `toml:"skip"`
}

// Product is an entry of [export.TARGET.products], or of a built-in catalog.
type Product struct {
	Origin
	Kind     Text               `toml:"kind"`
	Shape    Text               `toml:"shape"`
	Size     Size               `toml:"size"`
	Pixels   List[Number]       `toml:"pixels"`
	Offset   List[Number]       `toml:"at"`
	Safe     Length             `toml:"safe"`
	Sides    Number             `toml:"sides"`
	MaxCount Number             `toml:"most"`
	Brackets List[Number]       `toml:"brackets"`
	Folds    List[List[Number]] `toml:"folds"`
	Slots    List[List[Number]] `toml:"slots"`
	Holes    List[List[Number]] `toml:"holes"`
	KeepOuts List[List[Number]] `toml:"keep_outs"`
	Outline  Text               `toml:"outline"`
	Flip     Text               `toml:"flip"`
	Faces    Number             `toml:"faces"`
	PerSheet Number             `toml:"per_sheet"`
	Depth    Length             `toml:"depth"`
	Panels   Map[List[Number]]  `toml:"panels"`
	ByName   Bool               `toml:"by_name"`
	Note     Text               `toml:"note"`
}
