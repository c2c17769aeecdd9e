package limits

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestManualDocumentsEachLimitOnce(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]int64{}
	for _, row := range regexp.MustCompile("\\| ([0-9,]+) ?(\\w*) \\| `(\\w+)` \\|").FindAllStringSubmatch(string(page), -1) {
		value, _ := strconv.ParseInt(strings.ReplaceAll(row[1], ",", ""), 10, 64)
		if row[2] == "MB" {
			value <<= 20
		}
		if _, isDuplicate := documented[row[3]]; isDuplicate {
			t.Errorf("%s is stated twice", row[3])
		}
		documented[row[3]] = value
	}
	scope := loadPackageScope(t)
	for _, name := range scope.Names() {
		if expected, _ := constant.Int64Val(constant.ToInt(scope.Lookup(name).(*types.Const).Val())); documented[name] != expected {
			t.Errorf("the manual gives %d for %s, which is %d", documented[name], name, expected)
		}
		delete(documented, name)
	}
	if len(documented) > 0 {
		t.Errorf("the manual has limits that don't exist: %v", documented)
	}
}

func loadPackageScope(t *testing.T) *types.Scope {
	names, _ := filepath.Glob("*.go")
	fileSet := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(fileSet, name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
	}
	checked, err := new(types.Config).Check("limits", fileSet, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	return checked.Scope()
}
