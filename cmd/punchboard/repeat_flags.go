package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// repeatFlags returns the flags set on command as arguments, except excluded. It omits --variant, --language and --root, which
// pipeline.Source.FormatCommand adds.
func repeatFlags(command *cobra.Command, excluded ...string) (args []string) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "variant" || flag.Name == "language" || flag.Name == "root" || slices.Contains(excluded, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch flag.NoOptDefVal {
			case "":
				args = append(args, "--"+flag.Name, value)
			case value:
				args = append(args, "--"+flag.Name)
			default:
				args = append(args, "--"+flag.Name+"="+value)
			}
		}
	})
	return args
}
