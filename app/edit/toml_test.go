package edit

import (
	"maps"
	"testing"
)

func TestTOMLEditsChangeOnlyTheirBytes(t *testing.T) {
	const layers = "l = [\n  # first\n  { a = 1 }, # one\n  { b = 2 },\n  { c = 3 } # three\n]\n"
	const sections = "[[l]] # one\na = 1\n\n# second\n[[l]]\nb = 2\n[l.fill]\nc = 3\n\n[z]\n"
	for _, c := range []struct{ before, operation, expected string }{
		{"\ufeffa  =  1 # x\r\nb = 2\n", `"set","path":["a"],"value":2.5`, "\ufeffa  =  2.5 # x\r\nb = 2\n"},
		{"[t]\r\n  a = 1 # x\r\n\r\n[u]", `"set","path":["t","b c"],"value":"\"\n"`, "[t]\r\n  a = 1 # x\r\n  \"b c\" = \"\\\"\\n\"\r\n\r\n[u]"},
		{"a = 'x'", `"set","path":["a"],"value":"y\\"`, `a = 'y\'`},
		{"a = \"\"\"\nx\n\"\"\"", `"set","path":["a"],"value":"y\nz\n"`, "a = \"\"\"\ny\nz\n\"\"\""},
		{"a = { x=0x10, y=1 }", `"set","path":["a"],"value":{"x":16,"z":true}`, "a = { x=0x10, z = true }"},
		{"t.a = 1\nu = 2\n", `"set","path":["t","b"],"value":2`, "t.a = 1\nt.b = 2\nu = 2\n"},
		{"[t.a]\nx = 1\n\n[u]\n", `"create","path":["t","b"],"value":{"layers":[{"text":"x"}]}`, "[t.a]\nx = 1\n\n[t.b]\nlayers = [\n  { text = \"x\" },\n]\n\n[u]\n"},
		{"# game\n[t]\n", `"set","path":["print","paper"],"value":"a4"`, "# game\n[t]\n\n[print]\npaper = \"a4\"\n"},
		{"a = { x = 1, y = 2 }", `"delete","path":["a","x"]`, "a = { y = 2 }"},
		{"a = [1, 2]", `"append","path":["a"],"value":3`, "a = [1, 2, 3]"},
		{"[a.b]\nx = 1\n", `"move","path":["a","b"],"to":["a","c"]`, "[a.c]\nx = 1\n"},
		{layers, `"delete","path":["l",1]`, "l = [\n  # first\n  { a = 1 }, # one\n  { c = 3 } # three\n]\n"},
		{layers, `"move","path":["l",0],"to":["l",2]`, "l = [\n  { b = 2 },\n  { c = 3 }, # three\n  # first\n  { a = 1 } # one\n]\n"},
		{layers, `"duplicate","path":["l",2]`, "l = [\n  # first\n  { a = 1 }, # one\n  { b = 2 },\n  { c = 3 }, # three\n  { c = 3 }\n]\n"},
		{layers, `"group","path":["l"],"indexes":[1,0]`, "l = [\n  { layers = [\n    # first\n    # one\n    { a = 1 },\n    { b = 2 },\n  ] },\n  { c = 3 } # three\n]\n"},
		{"l = [\n  { layers = [{ a = 1 }, { b = 2 }] },\n]", `"ungroup","path":["l",0]`, "l = [\n  { a = 1 },\n  { b = 2 },\n]"},
		{sections, `"move","path":["l",1],"to":["l",0]`, "# second\n[[l]]\nb = 2\n[l.fill]\nc = 3\n\n[[l]] # one\na = 1\n\n[z]\n"},
		{sections, `"insert","path":["l",2],"value":{"d":4}`, "[[l]] # one\na = 1\n\n# second\n[[l]]\nb = 2\n[l.fill]\nc = 3\n\n[[l]]\nd = 4\n\n[z]\n"},
		{"[components.b]\nmap = '''\n. .\n . .\n'''\nlegend = { '.' = 'a', '★' = 'b' }", `"paintMap","table":"b","cells":[{"row":1,"column":0,"text":"★"}]`,
			"[components.b]\nmap = '''\n. .\n ★ .\n'''\nlegend = { '.' = 'a', '★' = 'b' }"},
		{"\xff\xfea\x00=\x001\x00\r\x00\n\x00", `"set","path":["a"],"value":2`, "\xff\xfea\x00=\x002\x00\r\x00\n\x00"},
		{"a = 1\r\nb = 2\nc = 3\r\n", `"setText","file":"game.toml","text":"a = 1\nb = \nc = 3\n"`, "a = 1\r\nb = \nc = 3\r\n"},
	} {
		game := newTestGame(t, map[string]string{"game.toml": c.before})
		err := game.applyJSON(`{"type":` + c.operation + `}`)
		if actual := game.readFiles()["game.toml"]; err != nil || actual != c.expected {
			t.Errorf("%s on %q:\nactual   %q, %v\nexpected %q", c.operation, c.before, actual, err, c.expected)
		}
	}
}

func TestTOMLEditsReachIncludedFiles(t *testing.T) {
	game := newTestGame(t, map[string]string{"game.toml": "include = 'Parts/A.toml'\n[[checks]]\nthat = 'a'\n", "parts/a.toml": "[templates.a]\nx = 1\n[[checks]]\nthat = 'b'\n"})
	assertNoError(t, game.applyJSON(`{"type":"set","path":["checks",1,"that"],"value":"c"}, {"type":"duplicate","path":["templates","a"],"to":["templates","b"]}`))
	expected := map[string]string{"game.toml": "include = 'Parts/A.toml'\n[[checks]]\nthat = 'a'\n", "parts/a.toml": "[templates.a]\nx = 1\n\n[templates.b]\nx = 1\n[[checks]]\nthat = 'c'\n"}
	if actual := game.readFiles(); !maps.Equal(actual, expected) {
		t.Errorf("files = %q, expected %q", actual, expected)
	}
}

func TestInvalidOperationsWriteNothing(t *testing.T) {
	files := map[string]string{"game.toml": "a = 1\nl = [{ left = 1, layers = [] }]\n"}
	game := newTestGame(t, files)
	for _, operation := range []string{
		`"set","path":["a","b"],"value":1`, `"set","path":["l",-1],"value":1`, `"set","path":[0],"value":1`, `"set","path":["a"]`, `"set"`,
		`"insert","path":["l",2],"value":1`, `"insert","path":[0],"value":1`, `"insert","path":["l"],"value":1`, `"create","path":["a"],"value":1`,
		`"move","path":["l",0],"to":["l",0,"layers",0]`, `"move","path":["a"],"to":["l"]`, `"move","path":["l",0],"to":["l",1]`, `"ungroup","path":["l",0]`,
		`"group","path":["l"],"indexes":[1]`, `"set","path":["b"],"value":1e999`, `"setCells","table":"x"`, `"paintMap","table":"x"`, `"unknown"`,
	} {
		if err := game.applyJSON(`{"type":"set","path":["a"],"value":2}, {"type":` + operation + `}`); err == nil || !maps.Equal(game.readFiles(), files) {
			t.Fatalf("%s: error = %v, files = %q", operation, err, game.readFiles())
		}
	}
}
