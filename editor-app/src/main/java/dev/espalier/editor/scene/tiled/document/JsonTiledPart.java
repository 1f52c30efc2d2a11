package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An object of a {@code .tmj} or {@code .tsj} file. */
record JsonTiledPart(JsonSourceNode node, JsonSourceNode.Style style) implements TiledPart {
    private static final Set<String> ALWAYS = Set.of("name", "visible", "margin", "spacing", "infinite", "draworder");
    private static final Set<String> OF_OBJECTS = Set.of("type", "width", "height", "rotation");
    private static final Set<String> KEPT_EMPTY =
            Set.of("layers", "objects", "tilesets", "chunks", "colors", "wangtiles");
    private static final Set<String> LAYERS = Set.of("tilelayer", "objectgroup", "imagelayer", "group");

    /**
     * A property that JSON stores as a key and a bare value: a member of a class, or any property before Tiled 1.2. It
     * is described by an object like a property's, which {@link #setList} takes apart again.
     */
    private JsonTiledPart described(String name, JsonSourceNode value, @Nullable JsonSourceNode type) {
        JsonTiledPart property = new JsonTiledPart(JsonSourceNode.object(), style);
        property.set("name", Value.of(name));
        property.node.put("type", value.isObject() ? JsonSourceNode.verbatim("\"class\"") : type);
        property.node.put("value", value);
        return property;
    }

    boolean holdsList() {
        JsonSourceNode value = node.get("value");
        return value != null && value.isList();
    }

    boolean holdsWholeNumber() {
        JsonSourceNode value = node.get("value");
        StringBuilder text = new StringBuilder();
        if (value != null) {
            value.write(text, style);
        }
        return text.toString().matches("\\d{1,9}");
    }

    @Override
    public boolean has(String key) {
        return node.get(key) != null;
    }

    @Override
    public String text(String key) {
        JsonSourceNode value = node.get(key);
        return value == null ? "" : value.scalar();
    }

    @Override
    public void set(String key, Value value) {
        node.put(key, value.isNull() ? null : JsonSourceNode.of(value, style));
        if (key.equals("type") && !has("value") && value.equals(Value.of("class")) && !has("id") && !has("x")) {
            node.put("value", JsonSourceNode.object());
        }
    }

    @Override
    public boolean writesDefault(String key) {
        if (key.equals("opacity") || key.equals("image")) {
            return LAYERS.contains(text("type"));
        }
        boolean isObject = has("x") && !LAYERS.contains(text("type"));
        return ALWAYS.contains(key)
                || (isObject && OF_OBJECTS.contains(key))
                || (key.equals("type") && has("name"))
                || (key.equals("probability") && has("color"));
    }

    /** The key under which a list is stored. A property keeps its members and its items in its value. */
    private String storedKey(String list) {
        boolean isClass = text("type").equals("class") && has("value");
        return list.equals("items") || (list.equals("properties") && isClass) ? "value" : list;
    }

    @Override
    public List<TiledPart> list(String key) {
        JsonSourceNode stored = node.get(storedKey(key));
        if (stored == null) {
            return List.of();
        }
        if (SINGLE.contains(key)) {
            return stored.isObject() ? List.of(new JsonTiledPart(stored, style)) : List.of();
        }
        JsonSourceNode types = node.get("propertytypes");
        boolean keyed = stored.isObject() && key.equals("properties");
        return stored.entries.stream()
                .<TiledPart>map(it -> keyed
                        ? described(it.key, it.value, types == null ? null : types.get(it.key))
                        : new JsonTiledPart(it.value, style))
                .toList();
    }

    @Override
    public void setList(String key, List<TiledPart> parts) {
        String storedKey = storedKey(key);
        JsonSourceNode stored = node.get(storedKey);
        List<JsonTiledPart> wanted =
                parts.stream().map(JsonTiledPart.class::cast).toList();
        if (stored != null && stored.isObject() && key.equals("properties")) {
            setKeyed(stored, wanted, "value");
            JsonSourceNode types = node.get("propertytypes");
            if (types != null) {
                setKeyed(types, wanted, "type");
            }
        } else if (parts.isEmpty() && !KEPT_EMPTY.contains(key) && !key.equals("items")) {
            node.put(storedKey, null);
        } else if (SINGLE.contains(key)) {
            node.put(storedKey, wanted.get(0).node);
        } else {
            JsonSourceNode list = stored != null && stored.isList() ? stored : JsonSourceNode.list();
            list.setItems(wanted.stream().map(JsonTiledPart::node).toList());
            node.put(storedKey, list);
        }
    }

    private static void setKeyed(JsonSourceNode object, List<JsonTiledPart> properties, String part) {
        Set<String> gone = object.entries.stream().map(it -> it.key).collect(Collectors.toSet());
        for (JsonTiledPart property : properties) {
            gone.remove(property.text("name"));
            object.put(property.text("name"), property.node.get(part));
        }
        gone.forEach(name -> object.put(name, null));
    }

    @Override
    public TiledPart create(String list, String kind) {
        JsonTiledPart part = new JsonTiledPart(JsonSourceNode.object(), style);
        if (LAYERS.contains(kind)) {
            part.set("type", Value.of(kind));
        }
        if (LAYERS.contains(kind) || kind.equals("object")) {
            List.of("x", "y").forEach(axis -> part.set(axis, Value.of(0)));
        }
        switch (kind) {
            case "objectgroup" -> part.setList("objects", List.of());
            case "group" -> part.setList("layers", List.of());
            case "wangset" -> List.of("colors", "wangtiles").forEach(key -> part.setList(key, List.of()));
            default -> {}
        }
        return part;
    }

    @Override
    public boolean isBare() {
        return node.entries.size() <= 1;
    }

    @Override
    public void setGids(int[] gids, int @Nullable [] before, int width, boolean csv) {
        JsonSourceNode old = node.get("data");
        StringBuilder text = new StringBuilder();
        if (old != null && before != null) {
            old.write(text, style);
        }
        String edited = before == null ? null : GidText.edited(text.toString(), gids, before);
        boolean compact = style.layout().isCompact();
        JsonSourceNode data = JsonSourceNode.verbatim(
                edited != null
                        ? edited
                        : "[" + GidText.rows(gids, width, compact ? "," : ", ", compact ? "," : ",\n") + "]");
        data.hasRows = edited == null;
        node.put("data", data);
    }

    @Override
    public void setEncodedGids(String base64) {
        set("data", Value.of(base64));
    }

    @Override
    public void clearGids() {
        List.of("data", "chunks", "startx", "starty").forEach(key -> node.put(key, null));
    }
}
