package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.util.stream.IntStream;

/** The style that a Tiled layer inherits from its groups. Entities do not inherit it, so each gets the product. */
record TiledLayerStyle(float opacity, boolean visible, int argb) {
    static final TiledLayerStyle PLAIN = new TiledLayerStyle(1, true, -1);

    TiledLayerStyle under(ImportNode layer) {
        return with(
                layer.get("opacity"),
                layer.get("visible"),
                tinted(layer.get("tintcolor").color(-1)));
    }

    private int tinted(int tint) {
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product |= (((argb >>> shift) & 0xff) * ((tint >>> shift) & 0xff) / 0xff) << shift;
        }
        return product;
    }

    TiledLayerStyle times(TiledLayerStyle own) {
        return new TiledLayerStyle(opacity * own.opacity, visible && own.visible, tinted(own.argb));
    }

    /** Whether a layer under this style can have a tint, which it cannot if that is brighter. */
    boolean canTintTo(int tint) {
        return IntStream.of(0, 8, 16, 24).allMatch(shift -> ((tint >>> shift) & 0xff) <= ((argb >>> shift) & 0xff));
    }

    /** This style of a layer's own, with those parts changed that do not give the wanted product under its groups. */
    TiledLayerStyle adjusted(TiledLayerStyle above, TiledLayerStyle wanted) {
        TiledLayerStyle product = above.times(this);
        int tint = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int outer = Math.max(1, (above.argb >>> shift) & 0xff);
            tint |= Math.min(0xff, (((wanted.argb >>> shift) & 0xff) * 0xff + outer - 1) / outer) << shift;
        }
        boolean keepsOpacity = above.opacity == 0 || Math.abs(product.opacity - wanted.opacity) < 1e-5;
        return new TiledLayerStyle(
                keepsOpacity ? opacity : Math.max(0, Math.min(1, wanted.opacity / above.opacity)),
                above.visible ? wanted.visible : visible || wanted.visible,
                product.argb == wanted.argb ? argb : tint);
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
