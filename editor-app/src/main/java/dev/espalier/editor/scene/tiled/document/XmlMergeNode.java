package dev.espalier.editor.scene.tiled.document;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** An element of a {@code .tmx} file. */
record XmlMergeNode(XmlSourceElement element, TextLayout layout, boolean inTile) implements MergeNode {
    private static final String TEXT = "its text";
    private static final Set<String> LAYERS = Set.of("layer", "objectgroup", "imagelayer", "group");

    /** Lists whose items have nothing but their position, and so count as one value. */
    private static final Set<String> WHOLE = Set.of("animation", "terraintypes");

    @Override
    public String kind() {
        return !inTile && LAYERS.contains(element.name) ? "layer" : element.name;
    }

    @Override
    public boolean isWrapper() {
        return element.name.equals("properties") || element.name.equals("wangsets");
    }

    @Override
    public boolean isTileLayer() {
        return element.name.equals("layer");
    }

    private boolean isWhole() {
        return WHOLE.contains(element.name)
                || ("list".equals(element.attribute("type")) && element.name.equals("property"));
    }

    @Override
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        element.attributeNames().stream()
                .filter(name -> !(isTileLayer() && OF_CELLS.contains(name)))
                .forEach(name -> values.put(name, Objects.requireNonNull(element.attribute(name))));
        if (isWhole()) {
            StringBuilder items = new StringBuilder();
            element.children.forEach(child -> child.write(items, layout));
            values.put(TEXT, items.toString());
        } else if (element.children.isEmpty() && element.tail != null && !element.tail.isBlank()) {
            values.put(TEXT, element.tail);
        }
        return values;
    }

    @Override
    public void copyValue(String key, MergeNode from) {
        XmlSourceElement other = ((XmlMergeNode) from).element;
        if (!key.equals(TEXT)) {
            element.setAttribute(key, other.attribute(key), other.attributeNames());
        } else if (isWhole()) {
            element.replaceChildren(child -> true, List.copyOf(other.children), 0);
        } else {
            element.setText(other.tail);
        }
    }

    private boolean isChild(XmlSourceElement child) {
        return !isWhole() && !(isTileLayer() && child.name.equals("data"));
    }

    @Override
    public List<MergeNode> children() {
        return element.children.stream()
                .filter(this::isChild)
                .<MergeNode>map(child -> new XmlMergeNode(child, layout, element.name.equals("tile")))
                .toList();
    }

    @Override
    public void setChildren(List<MergeNode> children) {
        element.replaceChildren(
                this::isChild,
                children.stream().map(it -> ((XmlMergeNode) it).element).toList(),
                0);
    }

    @Override
    public TiledPart part() {
        return new XmlTiledPart(element, layout);
    }
}
