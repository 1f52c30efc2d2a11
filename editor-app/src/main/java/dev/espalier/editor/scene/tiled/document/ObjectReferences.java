package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The properties of one version of a map that refer to its objects, at any depth of classes and lists. */
final class ObjectReferences {
    /**
     * A value that holds an object's id.
     *
     * @param place the same in every version
     * @param certain false for a whole number in a class that nothing declares, since JSON gives members no types
     */
    record Reference(String place, String id, boolean certain) {}

    @FunctionalInterface
    interface Visitor {
        /** Returns the id to store instead, or null to leave it. */
        @Nullable
        Integer visit(Reference reference);
    }

    private final MemberTypes types;
    private final Visitor visitor;

    private ObjectReferences(MemberTypes types, Visitor visitor) {
        this.types = types;
        this.visitor = visitor;
    }

    /** The references of {@code side} that {@code base} does not have, by place. */
    static Map<String, Reference> addedBy(MapVersionIndex side, MapVersionIndex base, MemberTypes types) {
        Map<String, String> old = new HashMap<>();
        visit(base, types, it -> {
            old.put(it.place, it.id);
            return null;
        });
        Map<String, Reference> added = new LinkedHashMap<>();
        visit(side, types, it -> {
            if (!it.id.equals(old.get(it.place))) {
                added.put(it.place, it);
            }
            return null;
        });
        return added;
    }

    /** Leaves out tilesets, whose references mean the shapes of a tile. */
    static void visit(MapVersionIndex side, MemberTypes types, Visitor visitor) {
        ObjectReferences walk = new ObjectReferences(types, visitor);
        side.nodes.forEach((key, node) -> {
            if (node.kind().equals("property") && isOfMap(key, side)) {
                walk.visit(key, node.part(), null);
            }
        });
    }

    private static boolean isOfMap(String key, MapVersionIndex side) {
        for (String at = side.parents.get(key); at != null; at = side.parents.get(at)) {
            String kind = Objects.requireNonNull(side.nodes.get(at)).kind();
            if (kind.equals("tileset") || kind.equals("property")) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether it has changed the property. */
    private boolean visit(String place, TiledPart property, MemberTypes.@Nullable Member declared) {
        String type = property.has("type") || declared == null ? property.text("type") : declared.type();
        boolean changed = false;
        if (type.equals("class")) {
            String className = declared == null || property.has("propertytype")
                    ? property.text("propertytype")
                    : declared.className();
            List<TiledPart> members = property.list("properties");
            for (TiledPart member : members) {
                String name = member.text("name");
                changed |= visit(place + "." + name, member, types.of(className, name));
            }
            if (changed) {
                property.setList("properties", members);
            }
        } else if (type.equals("list") || (property instanceof JsonTiledPart json && json.holdsList())) {
            List<TiledPart> items = property.list("items");
            for (int i = 0; i < items.size(); i++) {
                changed |= visit(place + "[" + i + "]", items.get(i), null);
            }
        } else if (type.equals("object")
                || (type.isEmpty() && property instanceof JsonTiledPart json && json.holdsWholeNumber())) {
            Integer id = visitor.visit(new Reference(place, property.text("value"), !type.isEmpty()));
            if (id != null) {
                property.set("value", Value.of(id));
                changed = true;
            }
        }
        return changed;
    }
}
