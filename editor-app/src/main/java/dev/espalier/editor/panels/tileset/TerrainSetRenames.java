package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.tiles.TileComponentCodec;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Keeps a scene's layers on a terrain set of its own when that set is renamed, since they know it by name. */
final class TerrainSetRenames {
    private static final String FIELD = "terrainSet";

    private TerrainSetRenames() {}

    /** None unless a set has another name in the later version. */
    static List<Edit> edits(TilesetState before, TilesetState after, TileLayerSummary world) {
        List<TerrainSet> old = before.data().terrainSets();
        List<TerrainSet> now = after.data().terrainSets();
        List<Edit> edits = new ArrayList<>();
        for (int i = 0; old.size() == now.size() && i < old.size(); i++) {
            String name = old.get(i).name();
            for (TileLayerSummary.Layer layer : world.automatic()) {
                if (!name.equals(now.get(i).name())
                        && follows(layer.held(), before.held().entity(), name, world)) {
                    edits.add(Edit.set(
                            HandleBits.text(layer.held().entity()),
                            layer.held().type(),
                            FieldPath.root().key(FIELD),
                            Value.of(now.get(i).name())));
                }
            }
        }
        return edits;
    }

    private static boolean follows(
            TileLayerSummary.TileComponent automatic, long tileset, String set, TileLayerSummary world) {
        AutoTiles settings = TileComponentCodec.into(new AutoTiles(), AutoTiles.class, automatic.fields());
        return set.equals(settings.terrainSet)
                && settings.terrainTileset >= 0
                && world.layers().stream()
                        .filter(it -> !it.numbers() && it.held().entity() == automatic.entity())
                        .flatMap(it ->
                                TileComponentCodec.into(
                                                new TileLayer(),
                                                TileLayer.class,
                                                it.held().fields())
                                        .tilesets
                                        .stream()
                                        .skip(settings.terrainTileset)
                                        .limit(1))
                        .anyMatch(link -> link != null && Entity.of(tileset).equals(link.entity()));
    }
}
