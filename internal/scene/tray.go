package scene

// TrayPanelCount is the number of panels of the lid or the base of a two-piece box: a floor and four walls.
const TrayPanelCount = 5

// IsTray reports whether p is the lid or the base of a two-piece box. Its first panel is then "front" or "back", respectively.
func (p *Piece) IsTray() bool { return p.Kind == Box && len(p.Panels) == TrayPanelCount }
