package schema

// tabletopExports are the keys of [export] for virtual tabletops and cutters.
var tabletopExports = []Key{
	{Name: "tts", Type: Record, Doc: "A saved object for Tabletop Simulator.", RecordSchema: &Table{Name: "[export.tts]", Doc: "Settings for Tabletop Simulator.", Keys: []Key{
		{Name: "base_url", Type: Text, Doc: "The web address at which you will put the export's files. Without one, only this computer sees the images."},
	}}},
	{Name: "screentop", Type: Record, Doc: "Sprite sheets for Screentop.gg.", RecordSchema: &Table{Name: "[export.screentop]", Doc: "Settings for Screentop.gg.", Keys: []Key{
		{Name: "dpi", Type: Number, Doc: "The maximum pixels per inch: 300 by default. Fewer make smaller files."},
	}}},
	{Name: "virtualtabletop", Type: Record, Doc: "One file for VirtualTabletop.io.", RecordSchema: &Table{Name: "[export.virtualtabletop]", Doc: "Settings for VirtualTabletop.io.", Keys: []Key{
		{Name: "bgg_url", Type: Text, Doc: "The address of the game's BoardGameGeek page. By default, that of Unpublished Prototype."},
	}}},
	{Name: "web", Type: Record, Doc: "A static site for playtesters.", RecordSchema: &Table{Name: "[export.web]", Doc: "Settings for the playtesters' site.", Keys: []Key{
		{Name: "since", Type: Text, Doc: "The git revision from which the patch notes start. By default, they start from the print record."},
	}}},
	{Name: "cutter", Type: Record, Doc: "Cut files for a cutting machine.", RecordSchema: &Table{Name: "[export.cutter]", Doc: "Settings for cutting machines.", Keys: []Key{
		{Name: "marks", Type: Text, Enum: []string{"corners", "silhouette"}, Doc: "The registration marks: small corners in the kit's margin, as by default, or those that a Silhouette reads."},
	}}},
}
