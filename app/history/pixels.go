package history

import (
	"cmp"
	"context"

	"punchboard/app/history/fingerprint"
	"punchboard/app/history/snapshot"
	"punchboard/internal/diag"
	"punchboard/internal/parallel"
)

// A faceRef names one side of one piece.
type faceRef struct {
	piece  diag.PieceRef
	isBack bool
}

// A faceSlot is the Front or Back field of an item in a record.
type faceSlot struct {
	faceRef
	face **snapshot.Face
}

func listFaceSlots(r *snapshot.Record) (slots []faceSlot) {
	for _, group := range r.Components {
		for i := range group.Items {
			item := &group.Items[i]
			piece := diag.PieceRef{Component: group.Name, ID: item.ID}
			if slots = append(slots, faceSlot{faceRef{piece, false}, &item.Front}); item.Back != nil {
				slots = append(slots, faceSlot{faceRef{piece, true}, &item.Back})
			}
		}
	}
	return slots
}

// updateFaces calls update in parallel, once for each distinct face of e's record that passes filter,
// with the fingerprint of that face by a digester from newDigester.
func (e *fingerprintedBuild) updateFaces(ctx context.Context, filter func(*snapshot.Face) bool, newDigester func() *fingerprint.Digester, update func(*snapshot.Face, string)) error {
	var slots []faceSlot
	seen := map[*snapshot.Face]bool{}
	for _, slot := range listFaceSlots(e.Record) {
		if face := *slot.face; !seen[face] && filter(face) {
			slots, seen[face] = append(slots, slot), true
		}
	}
	return parallel.RunJobs(ctx, len(slots), func() func(int) error {
		digester := newDigester()
		return func(i int) error {
			piece := e.pieces[slots[i].piece]
			drawing := piece.Front
			if slots[i].isBack {
				drawing = piece.Back
			}
			update(*slots[i].face, snapshot.FormatFingerprint(digester.DigestFace(piece, drawing)))
			return nil
		}
	})
}

// addLayouts sets Layout on the faces that pass filter and have a bitmap.
func (e *fingerprintedBuild) addLayouts(ctx context.Context, filter func(*snapshot.Face) bool) error {
	return e.updateFaces(ctx, filter, fingerprint.NewLayoutDigester, func(face *snapshot.Face, fingerprint string) {
		if fingerprint != face.Look {
			face.Layout = fingerprint
		}
	})
}

// addPixels sets Pixels on the faces that have a Layout and pass filter. It decodes their bitmaps.
func (e *fingerprintedBuild) addPixels(ctx context.Context, filter func(*snapshot.Face) bool) error {
	isPending := func(face *snapshot.Face) bool { return face.Layout != "" && face.Pixels == "" && filter(face) }
	return e.updateFaces(ctx, isPending, new(fingerprint.PixelDigests).NewDigester, func(face *snapshot.Face, fingerprint string) { face.Pixels = fingerprint })
}

// addBitmapFingerprints sets Layout and Pixels on every face with a bitmap. It reuses those of previous, which may be nil.
func (e *fingerprintedBuild) addBitmapFingerprints(ctx context.Context, previous *snapshot.Record) error {
	acceptAll := func(*snapshot.Face) bool { return true }
	if err := e.addLayouts(ctx, acceptAll); err != nil {
		return err
	}
	if previous != nil {
		byLook := indexFaces(previous, getLook)
		for _, slot := range listFaceSlots(e.Record) {
			if previousFace := byLook[(*slot.face).Look]; previousFace != nil {
				(*slot.face).Pixels = previousFace.Pixels
			}
		}
	}
	return e.addPixels(ctx, acceptAll)
}

func getLook(face *snapshot.Face) string   { return face.Look }
func getLayout(face *snapshot.Face) string { return face.Layout }
func getPixels(face *snapshot.Face) string { return face.Pixels }

// indexFaces maps each non-empty key to the first face of r that has it.
func indexFaces(r *snapshot.Record, getKey func(*snapshot.Face) string) map[string]*snapshot.Face {
	index := map[string]*snapshot.Face{}
	for _, slot := range listFaceSlots(r) {
		if key := getKey(*slot.face); key != "" && index[key] == nil {
			index[key] = *slot.face
		}
	}
	return index
}

// matchReencodedFaces gives a face of e the Look of its counterpart in baseline, if they differ only in bitmap encoding. Only
// faces with a counterpart of the same Layout are decoded, so a text or template edit decodes nothing.
func (e *fingerprintedBuild) matchReencodedFaces(ctx context.Context, baseline *Baseline) error {
	oldFaces := map[faceRef]*snapshot.Face{}
	for _, slot := range listFaceSlots(baseline.record) {
		oldFaces[slot.faceRef] = *slot.face
	}
	changedLooks := map[string]bool{}
	for _, slot := range listFaceSlots(e.Record) {
		if old := oldFaces[slot.faceRef]; !old.IsEquivalent(*slot.face) {
			changedLooks[(*slot.face).Look] = true
		}
	}
	if len(changedLooks) == 0 {
		return nil
	}
	if err := e.addLayouts(ctx, func(face *snapshot.Face) bool { return changedLooks[face.Look] }); err != nil {
		return err
	}
	if layouts := indexFaces(e.Record, getLayout); baseline.revisionRef != "" && len(layouts) > 0 {
		old := baseline.getBuild()
		if err := old.addLayouts(ctx, func(*snapshot.Face) bool { return true }); err != nil {
			return err
		}
		if err := old.addPixels(ctx, func(face *snapshot.Face) bool { return layouts[face.Layout] != nil }); err != nil {
			return err
		}
	}
	oldLayouts, oldByPixels := indexFaces(baseline.record, getLayout), indexFaces(baseline.record, getPixels)
	if err := e.addPixels(ctx, func(face *snapshot.Face) bool { return oldLayouts[face.Layout] != nil }); err != nil {
		return err
	}
	oldByLook := indexFaces(baseline.record, getLook)
	for _, slot := range listFaceSlots(e.Record) {
		face, old := *slot.face, oldFaces[slot.faceRef]
		if face.Pixels == "" {
			continue
		}
		if old == nil || old.Pixels != face.Pixels {
			old = cmp.Or(oldByLook[face.Look], oldByPixels[face.Pixels])
		}
		if old != nil {
			*slot.face, e.sidesByFingerprint[old.Look] = &snapshot.Face{Look: old.Look, Recipe: face.Recipe}, e.sidesByFingerprint[face.Look]
		}
	}
	return nil
}
