package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.TypedProperty;

/** The style that a Tiled layer inherits from its groups. Entities do not inherit it, so each gets the product. */
record TiledLayerStyle(float opacity, boolean visible, int argb) {
    static final TiledLayerStyle PLAIN = new TiledLayerStyle(1, true, -1);

    TiledLayerStyle under(ImportNode layer) {
        int tint = layer.get("tintcolor").color(-1);
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product |= (((argb >>> shift) & 0xff) * ((tint >>> shift) & 0xff) / 0xff) << shift;
        }
        return with(layer.get("opacity"), layer.get("visible"), product);
    }

    TiledLayerStyle under(ResolvedTiledObject object) {
        return with(object.get("opacity"), object.get("visible"), argb);
    }

    private TiledLayerStyle with(ImportNode ownOpacity, ImportNode ownVisible, int tint) {
        double own = ownOpacity.isAbsent() ? 1 : Math.max(0, Math.min(1, ownOpacity.number()));
        return new TiledLayerStyle((float) (opacity * own), visible && ownVisible.flag(true), tint);
    }

    String tint() {
        return TypedProperty.hex(argb);
    }
}
