package config

// Labels is an entry of [labels], or of the built-in label sheets.
type Labels struct {
	Origin
	Paper    Option       `toml:"paper"`
	Corner   List[Length] `toml:"origin"`
	Pitch    List[Length] `toml:"pitch"`
	Columns  Number       `toml:"columns"`
	Rows     Number       `toml:"rows"`
	Size     Size         `toml:"size"`
	Shape    Text         `toml:"shape"`
	Adhesive Bool         `toml:"adhesive"`
}
