package main

import (
	"github.com/spf13/cobra"

	"punchboard/app/scaffold"
	"punchboard/components/schema"
)

func newSchemaCommand(term *terminal) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema that lets TOML editors complete a game's keys",
		Example: "  punchboard schema > mine/" + scaffold.SchemaFile,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := term.out.Write(schema.GenerateJSONSchema())
			return err
		},
	}
}
