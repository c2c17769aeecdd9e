package svg

import "punchboard/internal/scene"

// hoistBlends moves each blend mode in nodes to a top-level group, outside its ancestors' clips and symbols. In SVG a clip
// isolates its content, and in a scene it does not.
func hoistBlends(nodes []scene.Node) []scene.Node {
	var result []scene.Node
	for _, node := range nodes {
		if use, isUse := node.(*scene.Use); isUse && scene.BlendsWithBackdrop(use) {
			node = use.Inline()
		}
		if group, isGroup := node.(*scene.Group); isGroup && !group.IsComposited() && scene.BlendsWithBackdrop(group) {
			result = append(result, splitAtBlends(group)...)
		} else {
			result = append(result, node)
		}
	}
	return result
}

// splitAtBlends repeats parent around each run of normal children, and inside each child that has a blend mode.
func splitAtBlends(parent *scene.Group) []scene.Node {
	var result []scene.Node
	var run *scene.Group
	for _, child := range hoistBlends(parent.Children) {
		if group, isGroup := child.(*scene.Group); isGroup && group.Blend != scene.BlendNormal {
			inner := *group
			inner.Blend, inner.IsIsolated, run = scene.BlendNormal, true, nil
			clipped := &scene.Group{Transform: parent.Transform, Clip: parent.Clip, Children: []scene.Node{&inner}}
			result = append(result, &scene.Group{Transform: scene.Identity, Blend: group.Blend, Children: []scene.Node{clipped}})
			continue
		}
		if run == nil {
			run = &scene.Group{Transform: parent.Transform, Clip: parent.Clip}
			result = append(result, run)
		}
		run.Children = append(run.Children, child)
	}
	return result
}
