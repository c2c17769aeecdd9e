package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/layout/autodesign"
)

// AssignRoles returns the roles that the built-in design gives to the columns of collection.
func (e *Engine) AssignRoles(collection *components.Collection) *autodesign.Roles {
	return (&compiler{Engine: e}).assignRoles(collection).Roles
}

// IsBuiltInName reports whether BuiltInNamesKey binds name, which then shadows a column of that name.
func IsBuiltInName(name string) bool { return slices.Contains(roleLocalNames, name) }
