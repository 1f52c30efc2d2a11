package dev.espalier.editor.importing.tiled;

import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;

/** What a layer inherits from its groups in Tiled. Entities inherit none of it, so each is given the product. */
record Look(float opacity, boolean visible, int argb) {
    static final Look PLAIN = new Look(1, true, -1);

    Look under(Node layer) {
        int tint = layer.get("tintcolor").color(-1);
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product |= (((argb >>> shift) & 0xff) * ((tint >>> shift) & 0xff) / 0xff) << shift;
        }
        double own = Math.max(0, Math.min(1, layer.number("opacity", 1)));
        return new Look((float) (opacity * own), visible && layer.get("visible").flag(true), product);
    }

    String tint() {
        return Typed.hex(argb);
    }
}
