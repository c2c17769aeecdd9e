package components

// GetValue returns the entry of [values] of that name, or a blank.
func (g *Game) GetValue(name string) Value {
	if v := g.values[name]; v != nil {
		return *v
	}
	return Value{}
}

// IsLabel reports whether field provides the item names.
func (c *Collection) IsLabel(field *Field) bool { return field == c.labelField }
