package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A template is a [templates] entry compiled for one collection.
type template struct {
	node         *tomltree.Node // merged with the templates that it extends
	defaults     []localBinding
	style        styleAttrs
	layers       []*layer // the fill, if any, is the first layer
	dependencies dependencies
	hasError     bool
}

type templateKey struct {
	name       string
	collection *components.Collection
	locals     string
}

func hasInterpolation(n *tomltree.Node) bool { return strings.Contains(n.Text(), "{") }

// compileTemplateAttr compiles a template reference. A name with {…} is compiled lazily, on first use.
func (c *compiler) compileTemplateAttr(n *tomltree.Node) *attr[*template] {
	if !hasInterpolation(n) {
		return compileAttr(c, n, c.getTemplate)
	}
	engine, context := c.Engine, c.context
	c.dependencies.addReads(true, context.Locals)
	return compileAttr(c, n, func(name string, location diag.Location) (t *template, diagnostic *diag.Diagnostic) {
		engine.runCompiler(context, func(c *compiler) { t, diagnostic = c.getTemplate(name, location) })
		return t, diagnostic
	})
}

func (e *Engine) runCompiler(context components.CompileScope, compile func(*compiler)) {
	e.compileMutex.Lock()
	defer e.compileMutex.Unlock()
	compile(&compiler{Engine: e, context: context})
}

func (c *compiler) getTemplate(name string, location diag.Location) (*template, *diag.Diagnostic) {
	name, diagnostic := c.resolveTemplateName(name, location)
	if diagnostic != nil {
		return nil, diagnostic
	}
	if diagnostic := checkNesting(c.templateStack, name, "uses", location); diagnostic != nil {
		return nil, diagnostic
	}
	locals := slices.Compact(slices.Sorted(slices.Values(c.context.Locals)))
	key := templateKey{name, c.context.Collection, strings.Join(locals, " ")}
	t := c.templates[key]
	if t == nil {
		if len(c.templates) >= limits.MaxTemplates {
			return nil, diag.Errorf(diag.CodeLimitExceeded, nil, "the templates use each other in more than %d ways, which is the limit", limits.MaxTemplates)
		}
		inner := &compiler{Engine: c.Engine, context: c.context, templateStack: append(slices.Clip(c.templateStack), name)}
		t = inner.compileTemplate(name)
		c.templates[key] = t
	}
	c.dependencies.addReads(t.dependencies.readsItem, t.dependencies.locals)
	c.hasError = c.hasError || t.hasError
	return t, nil
}

// resolveTemplateName matches rawName case-insensitively, with spaces as underscores, since it may come from a spreadsheet cell.
func (e *Engine) resolveTemplateName(rawName string, location diag.Location) (string, *diag.Diagnostic) {
	if e.getTemplateNode(rawName) != nil {
		return rawName, nil
	}
	knownNames := e.Game.TemplateTree().Keys()
	for _, name := range knownNames {
		if strings.EqualFold(name, rawName) || strings.EqualFold(name, strings.ReplaceAll(rawName, " ", "_")) {
			return name, nil
		}
	}
	e.usedTemplates[diag.FindNearestName(rawName, knownNames)] = true // suppress the unused-template warning for a misspelled name
	return "", diag.Errorf(diag.CodeTemplateNotFound, location, "template %q not found", rawName).
		WithHint("add it as [templates." + rawName + "]").WithHint(diag.SuggestName(rawName, knownNames))
}

func (e *Engine) getTemplateNode(name string) *tomltree.Node {
	if strings.HasPrefix(name, builtInPrefix) {
		return loadBuiltInTemplates().Get(name)
	}
	return e.Game.TemplateTree().Get(name)
}

func checkNesting(chain []string, name, verb string, location diag.Location) *diag.Diagnostic {
	if i := slices.Index(chain, name); i >= 0 {
		return diag.Errorf(diag.CodeCircularReference, location, "the template %q %s itself", name, verb).WithHint(strings.Join(chain[i:], " → ") + " → " + name)
	}
	if len(chain) >= limits.MaxNestingDepth {
		return diag.Errorf(diag.CodeLimitExceeded, location, "templates are nested more than %d deep here, which is the limit", limits.MaxNestingDepth)
	}
	return nil
}

func (c *compiler) compileTemplate(name string) *template {
	node, layers := c.resolveExtends(name, nil)
	t := &template{node: node}
	defaultsNode := node.Get("with")
	for _, boundName := range c.context.Locals {
		defaultsNode = defaultsNode.RemoveKey(boundName)
	}
	var names []string
	t.defaults, names = c.compileLocals(defaultsNode)
	c.compileWithLocals(names, func() {
		t.style = c.compileStyle(node)
		if node.Get("fill") != nil {
			t.layers = []*layer{c.compileBackground(node.Get("fill"))}
		}
		t.layers = append(t.layers, c.compileLayers(layers)...)
	})
	t.dependencies, t.hasError = c.dependencies, c.hasError
	return t
}

// resolveExtends merges the template name over its base templates. Its layers override inherited layers with the same name;
// others are appended.
func (c *compiler) resolveExtends(name string, chain []string) (node *tomltree.Node, layers []*tomltree.Node) {
	c.usedTemplates[name] = true
	node = c.getTemplateNode(name)
	base := node.Get("extends")
	if base == nil {
		return node, node.Get("layers").Items()
	}
	chain = append(chain, name)
	baseName, diagnostic := c.resolveTemplateName(base.Text(), base)
	if !c.reportIfError(diagnostic) || !c.reportIfError(checkNesting(chain, baseName, "extends", base)) {
		return node, nil
	}
	baseNode, inherited := c.resolveExtends(baseName, chain)
	layers = slices.Clone(inherited)
	for _, layerNode := range node.Get("layers").Items() {
		layerName := layerNode.Get("name").Text()
		if i := slices.IndexFunc(inherited, func(n *tomltree.Node) bool { return layerName != "" && n.Get("name").Text() == layerName }); i >= 0 {
			layers[i] = mergeNodes(layers[i], layerNode)
		} else {
			layers = append(layers, layerNode)
		}
	}
	return mergeNodes(baseNode, node), layers
}

// mergeNodes overlays override on base. The fill and the layer kind are replaced rather than merged.
func mergeNodes(base, override *tomltree.Node) *tomltree.Node {
	if override.Get("fill") != nil {
		base = base.RemoveKey("fill")
	}
	if len(listKindKeys(override)) > 0 {
		for _, kind := range listKindKeys(base) {
			base = base.RemoveKey(kind)
		}
	}
	return tomltree.Overlay(base, override)
}
