package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.TileClass;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts the properties in one tileset, and collects the classes that they belong to. */
final class TiledTileProperties {
    private final TiledPropertyImporter properties;
    private final Map<String, TileClass> classes = new LinkedHashMap<>();

    /** The objects that properties refer to. Until {@link #linked}, a reference is a position in this list. */
    private final List<Value.Ref> objects = new ArrayList<>();

    TiledTileProperties(TiledPropertyImporter properties) {
        this.properties = properties;
    }

    /** The holders' own properties. The defaults of their class go to {@link #classes}. */
    List<TileProperty> own(String className, List<ImportNode> holders) {
        if (!className.isEmpty() && !classes.containsKey(className)) {
            classes.put(className, new TileClass(className, convert(properties.resolved(className, List.of()))));
        }
        return convert(properties.resolved("", holders));
    }

    /** The holders' properties with the defaults of their class. */
    List<TileProperty> withDefaults(String className, List<ImportNode> holders) {
        return convert(properties.resolved(className, holders));
    }

    List<TileClass> classes() {
        return List.copyOf(classes.values());
    }

    /** A value that holds converted properties, with their references turned into the ids of objects. */
    Value linked(Value value) {
        return ValueTrees.mapRefs(value, ref -> objects.get(HandleBits.index(HandleBits.parse(ref.target()))));
    }

    private List<TileProperty> convert(Map<String, TypedProperty> fields) {
        List<TileProperty> converted = new ArrayList<>();
        fields.forEach((name, typed) -> add(name, typed, converted));
        return converted;
    }

    private void add(String name, TypedProperty typed, List<TileProperty> into) {
        Value value = typed.value();
        String kind = typed.kind().replace("?", "");
        if (value instanceof Value.Items || value instanceof Value.Struct) {
            List<TileProperty> parts = new ArrayList<>();
            for (Map.Entry<String, TypedProperty> part : typed.parts()) {
                add(part.getKey(), part.getValue(), parts);
            }
            into.add(new TileProperty.OfGroup(name, parts));
        } else if (value instanceof Value.Ref ref) {
            into.add(new TileProperty.OfEntity(name, Entity.of(HandleBits.of(objects.size(), 1))));
            objects.add(ref);
        } else if (kind.equals("entity")) {
            into.add(new TileProperty.OfEntity(name, null));
        } else if (value instanceof Value.Bool flag) {
            into.add(new TileProperty.OfBoolean(name, flag.value()));
        } else if (kind.equals("int") || kind.equals("long")) {
            into.add(new TileProperty.OfInt(name, value.isNull() ? 0 : value.asLong()));
        } else if (kind.equals("float") || kind.equals("double")) {
            // The text of a float is the number that the file had, which widening would not give.
            String text = value instanceof Value.Text special ? special.value() : value.toString();
            into.add(new TileProperty.OfFloat(name, value.isNull() ? 0 : Double.parseDouble(text)));
        } else {
            String text = value.isNull() ? "" : value.asText();
            into.add(
                    typed.isPath()
                            ? new TileProperty.OfFile(name, text)
                            : typed.hints().has("color")
                                    ? new TileProperty.OfColor(name, text)
                                    : new TileProperty.OfString(name, text));
        }
    }
}
