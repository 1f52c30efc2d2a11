package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Gives three versions of a map one numbering of tiles, and the new objects and layers of two of them different ids. */
final class MergedNumbering {
    private static final int FLAGS = 0xf0000000;

    private MergedNumbering() {}

    /** Both sides count up from the ancestor's next id. Theirs get new ones. Returns those of objects by their old ids. */
    static Map<String, Integer> separateIds(
            MapVersionIndex base, MapVersionIndex ours, MapVersionIndex theirs, Consumer<String> notes) {
        Map<String, Integer> objects = new HashMap<>();
        for (String kind : List.of("layer", "object")) {
            String counter = "next" + kind + "id";
            int next = Stream.of(base, ours, theirs)
                    .flatMap(side -> Stream.concat(
                            Stream.of(side.root.part().whole(counter, 1)),
                            side.numbered(kind).values().stream()
                                    .map(it -> it.part().whole("id", 0) + 1)))
                    .reduce(1, Math::max);
            Map<String, Integer> moved = new HashMap<>();
            for (Map.Entry<String, MergeNode> each : theirs.numbered(kind).entrySet()) {
                String key = each.getKey();
                if (!base.nodes.containsKey(key) && ours.nodes.containsKey(key) && !ours.isSame(key, theirs)) {
                    notes.accept("both sides added " + key + ", so theirs is now " + kind + " " + next);
                    moved.put(each.getValue().part().text("id"), next);
                    each.getValue().part().set("id", Value.of(next++));
                }
            }
            if (kind.equals("object")) {
                objects.putAll(moved);
            }
            theirs.index();
            boolean advanced = !moved.isEmpty()
                    || !ours.root.part().text(counter).equals(theirs.root.part().text(counter));
            for (MapVersionIndex side : List.of(base, ours, theirs)) {
                if (advanced
                        && (ours.root.part().has(counter) || theirs.root.part().has(counter))) {
                    side.root.part().set(counter, Value.of(next));
                }
            }
        }
        return objects;
    }

    /**
     * Keeps the numbers of the side that changed the tilesets, and puts the other tilesets after those.
     *
     * @param tileCounts by its path in the map, how many ids an external tileset takes; 0 if that is not known
     * @return by first id, the key of each tileset of any version
     */
    static NavigableMap<Integer, String> joinTilesets(
            MapVersionIndex base, MapVersionIndex ours, MapVersionIndex theirs, ToIntFunction<String> tileCounts) {
        List<MapVersionIndex> sides =
                tilesetsOf(ours).equals(tilesetsOf(base)) ? List.of(theirs, ours, base) : List.of(ours, theirs, base);
        Map<String, Integer> spans = new LinkedHashMap<>();
        sides.forEach(side -> tilesetsOf(side).values().forEach(key -> spans.put(key, 1)));
        for (MapVersionIndex side : sides) {
            NavigableMap<Integer, String> own = tilesetsOf(side);
            eachGid(
                    side,
                    gid -> Optional.ofNullable(own.floorEntry(gid & ~FLAGS))
                            .ifPresent(it -> spans.merge(it.getValue(), (gid & ~FLAGS) - it.getKey() + 1, Math::max)));
        }
        Map<String, Integer> firsts = new HashMap<>();
        tilesetsOf(sides.get(0)).forEach((first, key) -> firsts.put(key, first));
        NavigableMap<Integer, String> joined = new TreeMap<>();
        int used = 1;
        int whole = 1;
        for (Map.Entry<String, Integer> each : spans.entrySet()) {
            String key = each.getKey();
            int first = firsts.getOrDefault(key, 0) >= used ? firsts.getOrDefault(key, 0) : Math.max(used, whole);
            firsts.put(key, first);
            joined.put(first, key);
            used = first + each.getValue();
            whole = first
                    + sides.stream()
                            .flatMap(side -> Stream.ofNullable(side.nodes.get(key)))
                            .map(MergeNode::part)
                            .mapToInt(it -> it.has("source")
                                    ? tileCounts.applyAsInt(it.text("source"))
                                    : it.whole("tilecount", 0))
                            .max()
                            .orElse(0);
        }
        sides.forEach(side -> renumber(side, firsts));
        return joined;
    }

    private static NavigableMap<Integer, String> tilesetsOf(MapVersionIndex side) {
        NavigableMap<Integer, String> found = new TreeMap<>();
        side.nodes.forEach((key, node) -> {
            if (node.kind().equals("tileset")) {
                found.put(node.part().whole("firstgid", 1), key);
            }
        });
        return found;
    }

    private static Stream<TiledPart> tileObjects(Collection<MergeNode> nodes) {
        return nodes.stream()
                .filter(it -> it.kind().equals("object"))
                .map(MergeNode::part)
                .filter(it -> it.has("gid"));
    }

    private static int gidOf(TiledPart object) {
        return (int) (long) Double.parseDouble(object.text("gid"));
    }

    private static void eachGid(MapVersionIndex side, IntConsumer sink) {
        Set<Integer> distinct = new HashSet<>();
        side.cells.values().forEach(grid -> grid.forEach((x, y, gid) -> distinct.add(gid)));
        tileObjects(side.nodes.values()).forEach(object -> distinct.add(gidOf(object)));
        distinct.forEach(sink::accept);
    }

    /** The tilesets that a merged version uses. */
    static Set<String> usedBy(MapVersionIndex merged, NavigableMap<Integer, String> joined) {
        Set<String> used = new LinkedHashSet<>();
        eachGid(
                merged,
                gid -> Optional.ofNullable(joined.floorEntry(gid & ~FLAGS)).ifPresent(it -> used.add(it.getValue())));
        return used;
    }

    private static void renumber(MapVersionIndex side, Map<String, Integer> firsts) {
        NavigableMap<Integer, Integer> shifts = new TreeMap<>(Map.of(0, 0));
        tilesetsOf(side).forEach((first, key) -> {
            shifts.put(first, firsts.getOrDefault(key, first) - first);
            Objects.requireNonNull(side.nodes.get(key))
                    .part()
                    .set("firstgid", Value.of(firsts.getOrDefault(key, first)));
        });
        if (shifts.values().stream().anyMatch(shift -> shift != 0)) {
            IntUnaryOperator moved = gid -> gid
                    + Objects.requireNonNull(shifts.floorEntry(gid & ~FLAGS)).getValue();
            side.cells.replaceAll((layer, grid) -> {
                GidGrid next = new GidGrid();
                grid.forEach((x, y, gid) -> next.fill(x, y, moved.applyAsInt(gid)));
                return next;
            });
            tileObjects(side.nodes.values())
                    .forEach(object ->
                            object.set("gid", Value.of(Integer.toUnsignedLong(moved.applyAsInt(gidOf(object))))));
        }
    }
}
