package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An object of a {@code .tmj} file, or a list whose items name themselves. A member's kind is its key. */
record JsonMergeNode(String kind, JsonSourceNode node, JsonSourceNode.Style style) implements MergeNode {
    private static final Map<String, String> ITEM_KINDS = Map.of(
            "layers", "layer",
            "objects", "object",
            "tilesets", "tileset",
            "tiles", "tile",
            "properties", "property",
            "wangsets", "wangset",
            "wangtiles", "wangtile");

    @Override
    public boolean isWrapper() {
        return node.isList();
    }

    @Override
    public boolean isTileLayer() {
        return kind.equals("layer") && part().text("type").equals("tilelayer");
    }

    private Stream<JsonSourceNode.Entry> members() {
        return node.entries.stream().filter(it -> !(isTileLayer() && OF_CELLS.contains(it.key)));
    }

    private boolean isChild(JsonSourceNode.Entry entry) {
        return node.isList() || entry.value.isObject() || (entry.value.isList() && ITEM_KINDS.containsKey(entry.key));
    }

    @Override
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        members().filter(it -> !isChild(it)).forEach(it -> {
            StringBuilder text = new StringBuilder();
            it.value.write(text, style);
            values.put(
                    it.key,
                    JsonValueReader.parseFile(text.toString().getBytes(StandardCharsets.UTF_8))
                            .toString());
        });
        return values;
    }

    @Override
    public void copyValue(String key, MergeNode from) {
        node.put(key, from.values().containsKey(key) ? ((JsonMergeNode) from).node.get(key) : null);
    }

    @Override
    public List<MergeNode> children() {
        return members()
                .filter(this::isChild)
                .<MergeNode>map(it -> new JsonMergeNode(
                        node.isList() ? ITEM_KINDS.getOrDefault(kind, kind) : it.key, it.value, style))
                .toList();
    }

    @Override
    public void setChildren(List<MergeNode> children) {
        if (node.isList()) {
            node.setItems(children.stream().map(it -> ((JsonMergeNode) it).node).toList());
            return;
        }
        children().stream().filter(old -> !children.contains(old)).forEach(old -> node.put(old.kind(), null));
        children.forEach(child -> node.put(child.kind(), ((JsonMergeNode) child).node));
    }

    @Override
    public TiledPart part() {
        return new JsonTiledPart(node, style);
    }
}
