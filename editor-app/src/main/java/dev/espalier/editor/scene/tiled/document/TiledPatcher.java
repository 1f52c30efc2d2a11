package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Applies the difference between two {@link TiledElement} trees to the text that the first one describes. */
final class TiledPatcher {
    private static final Map<String, Value> DEFAULTS = defaults();

    /** Tiled reads each of these pairs as one value, so neither half is written alone. */
    private static final Map<String, String> PARTNERS =
            Map.of("offsetx", "offsety", "offsety", "offsetx", "width", "height", "height", "width");

    /** A diagonally flipped tile is imported as a turned one, so these only make sense together. */
    private static final Set<String> PLACEMENT = Set.of("gid", "x", "y", "width", "height", "rotation");

    private static final long TURN_BITS = 3L << 28;

    /** The lists whose items name themselves. The text has only those that are not inherited or plain. */
    private static final Map<String, String> NAMED_BY =
            Map.of("properties", "name", "tiles", "id", "wangtiles", "tileid");

    private static final List<String> TREE = List.of("layers", "objects");

    private final TiledPart root;
    private final @Nullable TiledElement rootBefore;

    /** Layers and objects by key, since they may have moved to another parent. */
    private final Map<String, TiledPart> parts = new HashMap<>();

    private final Map<String, TiledElement> earlier = new HashMap<>();
    private final LayerDataPatcher cells;

    TiledPatcher(TiledPart root, @Nullable TiledElement before, List<String> ids) {
        this.root = root;
        rootBefore = before;
        index(root, ids.iterator());
        if (before != null) {
            index(before);
        }
        cells = new LayerDataPatcher(root);
    }

    private static Map<String, Value> defaults() {
        Map<String, Value> all = new HashMap<>();
        BiConsumer<String, Value> give =
                (keys, value) -> List.of(keys.split(" ", -1)).forEach(key -> all.put(key, value));
        give.accept("name type class propertytype image", Value.of(""));
        give.accept(
                "rotation width height offsetx offsety margin spacing parallaxoriginx parallaxoriginy skewx skewy",
                Value.of(0));
        give.accept("opacity parallaxx parallaxy probability", Value.of(1));
        give.accept("visible kerning", Value.of(true));
        give.accept("infinite locked repeatx repeaty wrap bold italic underline strikeout", Value.of(false));
        all.putAll(Map.of(
                "mode", Value.of("normal"),
                "draworder", Value.of("topdown"),
                "fontfamily", Value.of("sans-serif"),
                "pixelsize", Value.of(16),
                "halign", Value.of("left"),
                "valign", Value.of("top"),
                "objectalignment", Value.of("unspecified"),
                "tilerendersize", Value.of("tile"),
                "fillmode", Value.of("stretch")));
        return all;
    }

    private void index(TiledPart holder, Iterator<String> ids) {
        for (String list : TREE) {
            for (TiledPart part : holder.list(list)) {
                parts.put(ids.next(), part);
                index(part, ids);
            }
        }
    }

    private void index(TiledElement holder) {
        TREE.forEach(list -> holder.list(list).forEach(child -> {
            earlier.put(child.key, child);
            index(child);
        }));
    }

    void patch(TiledElement after) {
        cells.describeMap(rootBefore, after);
        patch(root, rootBefore, after, true);
    }

    /** {@code inTree} is false inside a tileset, whose objects are not entities. */
    private void patch(TiledPart part, @Nullable TiledElement known, TiledElement after, boolean inTree) {
        TiledElement before = known != null ? known : new TiledElement(after.kind, after.key);
        patchValues(part, before, after);
        if (after.gids != null) {
            cells.patch(part, before.gids, after.gids);
        }
        Set<String> lists = new LinkedHashSet<>(after.lists.keySet());
        lists.addAll(before.lists.keySet());
        // An object that leaves its template must hold what it inherited.
        boolean detached = !before.get("template").equals(after.get("template"));
        for (String list : lists) {
            if (inTree && TREE.contains(list)) {
                patchTree(part, list, after.list(list));
            } else if (detached || !before.list(list).equals(after.list(list))) {
                if (NAMED_BY.containsKey(list)) {
                    patchNamed(part, list, before.list(list), after.list(list), detached);
                } else {
                    patchListed(part, list, before.list(list), after.list(list));
                }
            }
        }
    }

    private void patchValues(TiledPart part, TiledElement before, TiledElement after) {
        Set<String> keys = new LinkedHashSet<>(after.values.keySet());
        keys.addAll(before.values.keySet());
        if (before.get("template").equals(after.get("template"))) {
            keys.removeIf(key -> before.get(key).equals(after.get(key)));
        }
        List.copyOf(keys).stream()
                .map(PARTNERS::get)
                .filter(after.values::containsKey)
                .forEach(keys::add);
        if (part.has("gid")
                && !Collections.disjoint(keys, PLACEMENT)
                && ((long) Double.parseDouble(part.text("gid")) & TURN_BITS) != 0) {
            keys.addAll(PLACEMENT);
        }
        for (String key : keys) {
            boolean overrides = after.values.containsKey("template") && !key.equals("type");
            boolean omitted = isDefault(after, key)
                    && (after.kind.equals("object")
                            || !PARTNERS.containsKey(key)
                            || isDefault(after, PARTNERS.get(key)))
                    && !overrides
                    && !part.writesDefault(key);
            part.set(storedKey(part, after, key), omitted ? Value.ofNull() : after.get(key));
        }
    }

    private static boolean isDefault(TiledElement element, String key) {
        if (element.kind.equals("property")) {
            return key.equals("type") && element.get(key).equals(Value.of("string"));
        }
        return element.get(key).equals(DEFAULTS.get(key));
    }

    /** Only Tiled 1.9 called the type of an object or a tile its class. */
    private String storedKey(TiledPart part, TiledElement element, String key) {
        boolean classed = key.equals("type") && (element.kind.equals("object") || element.kind.equals("tile"));
        return classed
                        && (part.has("class")
                                || (!part.has("type") && root.text("version").equals("1.9")))
                ? "class"
                : key;
    }

    private void patchTree(TiledPart holder, String list, List<TiledElement> after) {
        List<TiledPart> wanted = new ArrayList<>();
        for (TiledElement child : after) {
            TiledElement was = earlier.get(child.key);
            TiledPart part = was != null && was.kind.equals(child.kind) ? parts.get(child.key) : null;
            TiledPart written = part != null ? part : holder.create(list, child.kind);
            patch(written, part != null ? was : null, child, true);
            wanted.add(written);
        }
        if (!wanted.equals(holder.list(list))) {
            holder.setList(list, wanted);
        }
    }

    /** For a list that has an item in the text for each of {@code before}, or that is inherited whole. */
    private void patchListed(TiledPart holder, String list, List<TiledElement> before, List<TiledElement> after) {
        List<TiledPart> present = holder.list(list);
        Map<String, Integer> positions = new HashMap<>();
        boolean outdated = list.equals("wangsets") && dropOldTerrains(holder);
        for (int i = 0; i < before.size() && present.size() == before.size() && !outdated; i++) {
            positions.putIfAbsent(before.get(i).key, i);
        }
        List<TiledPart> wanted = new ArrayList<>();
        for (TiledElement child : after) {
            Integer at = positions.remove(child.key);
            TiledPart part = at != null ? present.get(at) : holder.create(list, child.kind);
            patch(part, at != null ? before.get(at) : null, child, false);
            wanted.add(part);
        }
        holder.setList(list, wanted);
    }

    /** Terrains from before Tiled 1.5 cannot be edited in their own form, so they are written anew, as Tiled does. */
    private static boolean dropOldTerrains(TiledPart tileset) {
        if (!tileset.list("terrains").isEmpty()) {
            tileset.setList("terrains", List.of());
            List<TiledPart> tiles = tileset.list("tiles");
            tiles.forEach(tile -> tile.set("terrain", Value.ofNull()));
            tileset.setList(
                    "tiles", tiles.stream().filter(tile -> !tile.isBare()).toList());
            return true;
        }
        return tileset.list("wangsets").stream()
                .anyMatch(set -> !set.list("edgecolors").isEmpty()
                        || !set.list("cornercolors").isEmpty());
    }

    private void patchNamed(
            TiledPart holder, String list, List<TiledElement> before, List<TiledElement> after, boolean all) {
        String nameKey = Objects.requireNonNull(NAMED_BY.get(list));
        Map<String, TiledElement> was = new LinkedHashMap<>();
        before.forEach(it -> was.put(it.key, it));
        List<TiledPart> wanted = new ArrayList<>(holder.list(list));
        Map<String, TiledPart> present = new HashMap<>();
        wanted.forEach(it -> present.put(it.text(nameKey), it));
        Comparator<String> order = list.equals("properties")
                ? Comparator.naturalOrder()
                : Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        for (TiledElement child : after) {
            TiledElement old = was.remove(child.key);
            TiledPart part = present.get(child.key);
            if (part != null && !child.equals(old)) {
                patch(part, old, child, false);
            } else if (part == null && (all || !child.equals(old))) {
                part = holder.create(list, child.kind);
                patch(part, null, child, false);
                int place = wanted.size();
                while (place > 0 && order.compare(wanted.get(place - 1).text(nameKey), child.key) > 0) {
                    place--;
                }
                wanted.add(place, part);
            }
        }
        Set<TiledPart> gone = new HashSet<>();
        was.forEach((key, old) -> {
            TiledPart part = present.get(key);
            if (part != null && list.equals("tiles")) {
                patch(part, old, new TiledElement(old.kind, key).put("id", old.get("id")), false);
            }
            if (part != null && (!list.equals("tiles") || part.isBare())) {
                gone.add(part);
            }
        });
        wanted.removeAll(gone);
        holder.setList(list, wanted);
    }
}
