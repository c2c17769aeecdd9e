package export

import (
	"cmp"
	"context"
	"path/filepath"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/app/export/vendors"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/book"
)

var vendorTargets = []*Target{
	newCatalogTarget("thegamecrafter", "Images of a whole game, for The Game Crafter", nil,
		func(*components.Game, exportio.Settings, *diag.List) orderWriter { return vendors.WriteTheGameCrafter }),
	newCatalogTarget("makeplayingcards", "Images of cards, for MakePlayingCards",
		[]TargetFlag{{Key: "stock", Help: "the card `STOCK` in the order file: S27, S30, S33, M31 or P10 (default S30)"}},
		func(_ *components.Game, settings exportio.Settings, _ *diag.List) orderWriter {
			return func(ctx context.Context, vendorOrder *order.Order, out *exportio.Output) error {
				return vendors.WriteMakePlayingCards(ctx, vendorOrder, settings.GetText("stock"), out)
			}
		}),
	newCatalogTarget("drivethrucards", "PDF/X-1a decks, for DriveThruCards", []TargetFlag{profileFlag},
		func(game *components.Game, settings exportio.Settings, diagnostics *diag.List) orderWriter {
			shop := vendors.PressOptions{}
			shop.Bleed, shop.InkLimit = layout.StandardBleed, vendors.DriveThruMaxInk
			shop.Profile, shop.ProfileName = loadProfile(game, settings, diagnostics)
			return shop.WriteDriveThruCards
		}),
	pressTarget,
}

// An orderWriter writes an order's upload files and records them in its line items.
type orderWriter func(context.Context, *order.Order, *exportio.Output) error

func newCatalogTarget(name, summary string, flags []TargetFlag, newWriter func(*components.Game, exportio.Settings, *diag.List) orderWriter) *Target {
	return &Target{
		Name: name, Summary: summary, Flags: flags,
		ListProducts: func() []byte { return catalog.Load(name, config.Map[config.Product]{}, &diag.List{}).FormatTable() },
		NewExporter: func(game *components.Game, settings exportio.Settings, diagnostics *diag.List) Exporter {
			vendor := catalog.Load(name, settings.Config.Products, diagnostics)
			return newOrderExporter(order.NewPlan(vendor, game, settings.Config, diagnostics), newWriter(game, settings, diagnostics))
		},
	}
}

func newOrderExporter(plan *order.Plan, write orderWriter) Exporter {
	var vendorOrder *order.Order
	return Exporter{
		AdjustGeometry: plan.AdjustGeometry,
		GetOrder:       func() *order.Order { return vendorOrder },
		Preflight: func(result *pipeline.Result) []string {
			vendorOrder = plan.BuildOrder(result.StampPieces(result.Pieces), newOrderRulebook(result), result.Engine.Fonts)
			vendorOrder.PlayerSupplies = result.ListPlayerSupplies()
			result.Diagnostics.AddDiagnostics(result.Engine.CheckMissingImages(result.Pieces), result.Game.CheckTranslations(diag.Error))
			result.Diagnostics.AddDiagnostics(result.Engine.CheckBlankedCells(result.Pieces)...)
			if len(vendorOrder.LineItems) == 0 && !result.Diagnostics.HasErrors() {
				result.Diagnostics.AddDiagnostics(diag.Errorf(diag.CodeExportEmpty, diag.NewFileLocation(components.MainFile), "there is nothing in this game for %s to make", vendorOrder.Vendor.Title))
			}
			return vendorOrder.Changes
		},
		Write: func(ctx context.Context, _ *pipeline.Result, out *exportio.Output) error {
			if err := write(ctx, vendorOrder, out); err != nil {
				return err
			}
			for _, lineItem := range vendorOrder.LineItems {
				for _, quantity := range lineItem.ListQuantities() {
					out.AddSummaryLine("  %s: %s, %s", quantity.Title, quantity.Amount, lineItem.Product)
				}
			}
			for _, omission := range vendorOrder.Omissions {
				out.AddSummaryLine("  Left out: %.70s", omission.Subject)
			}
			out.AddSummaryLine("Look through %s. order.txt says what to order, and how.", filepath.Join(out.Dir, "proof.pdf"))
			return cmp.Or(out.WriteBytes("order.txt", vendorOrder.FormatSheet()), out.WritePDF(ctx, "proof.pdf", vendorOrder.BuildProof()))
		},
	}
}

func newOrderRulebook(result *pipeline.Result) *order.Rulebook {
	if len(result.BookletPages) == 0 {
		return nil
	}
	return &order.Rulebook{
		Size: result.BookletPages[0].Size, Location: result.Game.Config.Info.Rulebook.Location(),
		Paginate: func(size scene.Size, margin, bleed float64, diagnostics *diag.List) []scene.Page {
			return result.Rulebook.LayoutPages(book.Format{Size: size, Bleed: bleed, Margin: margin, Folded: true}, diagnostics)
		},
	}
}
