package testkit

import "flag"

// Update makes tests rewrite golden images and generated pages instead of comparing them.
var Update = flag.Bool("update", false, "rewrite golden images and the manual's generated pages")
