package dev.espalier.editor.scene.tiled.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One version of a map in a merge, with each of its nodes under a key that the other versions share. */
final class MapVersionIndex {
    static final String ROOT = "map";

    final MergeNode root;
    final Map<String, MergeNode> nodes = new LinkedHashMap<>();
    final Map<String, String> parents = new HashMap<>();

    /** By tile layer, the cells that its text has, and those that it stands for in the merge's numbering. */
    final Map<MergeNode, GidGrid> written = new HashMap<>();

    final Map<MergeNode, GidGrid> cells = new HashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();
    private final Map<String, Map<String, String>> values = new HashMap<>();

    /** @param grids those of the tile layers, each before the layers that follow it in the file */
    MapVersionIndex(TiledDocument document, List<GidGrid> grids) {
        root = document.mergeNode();
        index();
        Iterator<GidGrid> next = grids.iterator();
        nodes.values().stream().filter(MergeNode::isTileLayer).forEach(layer -> written.put(layer, next.next()));
        cells.putAll(written);
    }

    /** Reads the nodes again, after their ids or values have changed. */
    void index() {
        List.of(nodes, parents, children, values).forEach(Map::clear);
        add(ROOT, root, true);
    }

    /** A layer or an object has one key wherever it is, so that it can move. Those of a tileset's tiles are local. */
    private void add(String key, MergeNode node, boolean inTree) {
        nodes.put(key, node);
        values.put(key, node.values());
        List<String> own = new ArrayList<>();
        children.put(key, own);
        Map<String, Integer> alike = new HashMap<>();
        for (MergeNode child : node.children()) {
            boolean movable = inTree && isMovable(child);
            String name = (movable ? "" : key + "/") + child.kind() + " " + child.identity();
            String free = name;
            while (nodes.containsKey(free)) {
                free = name + "~" + alike.merge(name, 1, Integer::sum);
            }
            own.add(free);
            parents.put(free, key);
            add(free, child, inTree && !child.kind().equals("tileset"));
        }
    }

    private static boolean isMovable(MergeNode node) {
        return (node.kind().equals("layer") || node.kind().equals("object"))
                && node.part().has("id");
    }

    /** The map's layers or objects that have ids, by key. */
    Map<String, MergeNode> numbered(String kind) {
        Map<String, MergeNode> found = new LinkedHashMap<>(nodes);
        found.keySet().removeIf(key -> !key.matches(kind + " \\d{1,9}"));
        return found;
    }

    List<String> childrenOf(String key) {
        return children.getOrDefault(key, List.of());
    }

    /** As they were when it was indexed. */
    Map<String, String> valuesOf(String key) {
        return values.getOrDefault(key, Map.of());
    }

    @Nullable
    GidGrid cellsOf(String key) {
        return cells.get(nodes.get(key));
    }

    /** Whether both have a node, with the same content and place. */
    boolean isSame(String key, MapVersionIndex other) {
        return other.nodes.containsKey(key)
                && Objects.equals(parents.get(key), other.parents.get(key))
                && valuesOf(key).equals(other.valuesOf(key))
                && Objects.equals(cellsOf(key), other.cellsOf(key))
                && childrenOf(key).equals(other.childrenOf(key))
                && childrenOf(key).stream().allMatch(child -> isSame(child, other));
    }
}
