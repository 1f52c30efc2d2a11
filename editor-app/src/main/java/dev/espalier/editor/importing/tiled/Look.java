package dev.espalier.editor.importing.tiled;

import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;

/** The style that a Tiled layer inherits from its groups. Entities do not inherit it, so each gets the product. */
record Look(float opacity, boolean visible, int argb) {
    static final Look PLAIN = new Look(1, true, -1);

    Look under(Node layer) {
        int tint = layer.get("tintcolor").color(-1);
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product |= (((argb >>> shift) & 0xff) * ((tint >>> shift) & 0xff) / 0xff) << shift;
        }
        return with(layer.get("opacity"), layer.get("visible"), product);
    }

    Look under(ResolvedObject object) {
        return with(object.get("opacity"), object.get("visible"), argb);
    }

    private Look with(Node ownOpacity, Node ownVisible, int tint) {
        double own = ownOpacity.isAbsent() ? 1 : Math.max(0, Math.min(1, ownOpacity.number()));
        return new Look((float) (opacity * own), visible && ownVisible.flag(true), tint);
    }

    String tint() {
        return Typed.hex(argb);
    }
}
