package dev.espalier.editor.scene.tiled.document;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** An XML element or a JSON container of a map, as a merge sees it. A tile layer's cells are no part of it. */
interface MergeNode {
    /** What the cells of a tile layer are stored in, and what follows from them. */
    Set<String> OF_CELLS = Set.of("data", "chunks", "encoding", "compression", "width", "height", "startx", "starty");

    /** Such as {@code object}, {@code property} or {@code layer}, which stands for every sort of layer. */
    String kind();

    /** Whether it only holds a list, and is left out when that is empty. */
    boolean isWrapper();

    /** Its attributes and its text, in a form that is equal when they mean the same. */
    Map<String, String> values();

    /** Takes one of the {@link #values} from a node of the same syntax, or removes it if that has none. */
    void copyValue(String key, MergeNode from);

    List<MergeNode> children();

    void setChildren(List<MergeNode> children);

    TiledPart part();

    boolean isTileLayer();

    /** What tells it from its siblings of the same kind in every version; empty if only its position does. */
    default String identity() {
        List<String> keys = switch (kind()) {
            case "object", "tile" -> List.of("id");
            case "layer" -> List.of("id", "name");
            case "tileset" -> List.of("source", "name");
            case "property", "wangset" -> List.of("name");
            case "wangtile" -> List.of("tileid");
            default -> List.of();
        };
        return keys.stream()
                .map(part()::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}
