package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A Tiled map stores no drawing order. The importer counts one out, so one new object would change all after it. */
public final class MapDrawOrder {
    private static final String ORDER = "order";
    private static final List<String> DRAWN = List.of("Sprite", "Shape", "TileLayer");

    private MapDrawOrder() {}

    /** A version of a map with the orders that another version has, so that they are no difference. */
    public static SceneTree alignedWith(SceneTree map, SceneTree other) {
        Map<String, Value.Struct> entries = new LinkedHashMap<>(map.entries());
        entries.replaceAll((id, entry) -> {
            Value.Struct own = SceneTree.part(entry, SceneTree.COMPONENTS);
            Value.Struct theirs =
                    SceneTree.part(other.entries().getOrDefault(id, SceneTree.NOTHING), SceneTree.COMPONENTS);
            for (String type : DRAWN) {
                if (own.get(type) instanceof Value.Struct drawn && theirs.get(type) instanceof Value.Struct model) {
                    own = own.with(
                            type, SceneTree.with(drawn, ORDER, model.fields().get(ORDER)));
                }
            }
            return SceneTree.withFilled(entry, SceneTree.COMPONENTS, own);
        });
        return new SceneTree(map.head(), entries);
    }
}
