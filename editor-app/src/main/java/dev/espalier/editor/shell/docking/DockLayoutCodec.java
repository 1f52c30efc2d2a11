package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockLayout.Floating;
import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.shell.docking.DockTree.Leaf;
import dev.espalier.editor.shell.docking.DockTree.Split;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;

/** A layout as one line of JSON. */
final class DockLayoutCodec {
    private DockLayoutCodec() {}

    static String encode(DockLayout layout) {
        Value.Struct.Builder visible = Value.struct();
        new TreeMap<>(layout.visible()).forEach((panel, shown) -> visible.put(panel, shown.booleanValue()));
        return Value.struct()
                .put("tree", encode(layout.tree()))
                .put(
                        "floating",
                        Value.items(layout.floating().stream()
                                .map(DockLayoutCodec::encode)
                                .toList()))
                .put("visible", visible.build())
                .build()
                .toString();
    }

    /** Empty if the text is no layout, or lacks one of the preset's docks. */
    static Optional<DockLayout> decode(String text, DockLayout preset) {
        try {
            Value.Struct root = JsonValueReader.parse(text).asStruct();
            Map<String, Boolean> visible = new HashMap<>();
            root.get("visible").asStruct().fields().forEach((panel, shown) -> visible.put(panel, shown.asBoolean()));
            DockLayout layout = new DockLayout(
                    tree(root.get("tree").asStruct()),
                    root.get("floating").asList().stream()
                            .map(it -> floating(it.asStruct()))
                            .toList(),
                    visible);
            List<String> ids = layout.docks().map(Leaf::id).toList();
            boolean whole = layout.tree()
                    .leaves()
                    .map(Leaf::id)
                    .toList()
                    .containsAll(preset.docks().map(Leaf::id).toList());
            return whole && ids.stream().distinct().count() == ids.size() ? Optional.of(layout) : Optional.empty();
        } catch (ValueException | IllegalArgumentException broken) {
            return Optional.empty();
        }
    }

    private static Value.Struct encode(DockTree tree) {
        if (tree instanceof Split split) {
            return Value.struct()
                    .put("split", split.id())
                    .put("side", split.side().name())
                    .put("size", split.size())
                    .put("part", encode(split.part()))
                    .put("main", encode(split.main()))
                    .build();
        }
        Leaf dock = (Leaf) tree;
        return Value.struct()
                .put("dock", dock.id())
                .put("panels", Value.items(dock.panels().stream().map(Value::of).toList()))
                .put("fit", dock.fit().name())
                .build();
    }

    private static Value encode(Floating floating) {
        Rectangle2D box = floating.bounds();
        return encode(floating.dock())
                .with(
                        "bounds",
                        Value.items(Stream.of(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight())
                                .map(pixels -> Value.of(Math.round(pixels)))
                                .toList()));
    }

    private static DockTree tree(Value.Struct node) {
        return node.has("split")
                ? new Split(
                        node.get("split").asText(),
                        Side.valueOf(node.get("side").asText()),
                        node.get("size").asInt(),
                        tree(node.get("part").asStruct()),
                        tree(node.get("main").asStruct()))
                : dock(node);
    }

    private static Leaf dock(Value.Struct node) {
        return new Leaf(
                node.get("dock").asText(),
                node.get("panels").asList().stream().map(Value::asText).toList(),
                Fit.valueOf(node.get("fit").asText()));
    }

    private static Floating floating(Value.Struct node) {
        int[] box = node.get("bounds").asList().stream().mapToInt(Value::asInt).toArray();
        if (box.length != 4) {
            throw new IllegalArgumentException("A window's bounds are four numbers");
        }
        return new Floating(dock(node), new Rectangle2D(box[0], box[1], box[2], box[3]));
    }
}
