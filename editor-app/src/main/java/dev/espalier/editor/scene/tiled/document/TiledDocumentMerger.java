package dev.espalier.editor.scene.tiled.document;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.merge.OrderMerger;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of a map's text, by layer, object, attribute and cell. It changes our version in place, so what it
 * does not understand is merged too, and the rest keeps its bytes. It reads no tileset or template.
 */
public final class TiledDocumentMerger {
    /** A version of the map, with the cells of its tile layers in the order of the file. */
    public record Version(TiledDocument document, List<GidGrid> grids) {}

    /** What both sides changed in different ways, and what the merge did by itself, in words. */
    public record Outcome(Set<String> conflicts, List<String> notes) {}

    /** Says which program wrote the file last. */
    private static final Set<String> STAMPS = Set.of("version", "tiledversion");

    /** A resize counts as a move if there is a changed cell for this many that stayed. */
    private static final int SHIFT_SHARE = 20;

    private static final List<String> SHAPE = List.of("infinite", "width", "height");
    private static final List<String> ENCODING = List.of("encoding", "compression");

    private final MapVersionIndex base;
    private final MapVersionIndex ours;
    private final MapVersionIndex theirs;
    private final boolean theirsWins;
    private final Outcome outcome = new Outcome(new LinkedHashSet<>(), new ArrayList<>());
    private final Set<String> placed = new HashSet<>();
    private final Map<MergeNode, GidGrid> merged = new HashMap<>();

    /** Tile layers whose text must be written anew. */
    private final Set<MergeNode> reshaped = new HashSet<>();

    /** The objects that one side deleted and the other began to refer to, and the layers around them, with the reason. */
    private final Map<String, String> referred = new HashMap<>();

    private final MemberTypes types;

    private TiledDocumentMerger(Version base, Version ours, Version theirs, boolean theirsWins, MemberTypes types) {
        this.types = types;
        this.base = new MapVersionIndex(base.document, base.grids);
        this.ours = new MapVersionIndex(ours.document, ours.grids);
        this.theirs = new MapVersionIndex(theirs.document, theirs.grids);
        this.theirsWins = theirsWins;
    }

    /**
     * Leaves the result in our document, and the other two unfit for use.
     *
     * @param theirsWins which side a conflict takes
     * @param tileCounts by its path in the map, how many ids an external tileset takes; 0 if that is not known
     */
    public static Outcome merge(
            Version base,
            Version ours,
            Version theirs,
            boolean theirsWins,
            ToIntFunction<String> tileCounts,
            MemberTypes types) {
        return new TiledDocumentMerger(base, ours, theirs, theirsWins, types).run(tileCounts);
    }

    private Outcome run(ToIntFunction<String> tileCounts) {
        NavigableMap<Integer, String> tilesets = MergedNumbering.joinTilesets(base, ours, theirs, tileCounts);
        List.of(base, ours, theirs).forEach(MapVersionIndex::index);
        if (!base.numbered("layer").isEmpty()) {
            relink(MergedNumbering.separateIds(base, ours, theirs, outcome.notes::add));
            List.of(base, ours, theirs).forEach(MapVersionIndex::index);
        }
        findReferred(ours, theirs);
        findReferred(theirs, ours);
        refuseShift(ours, theirs);
        refuseShift(theirs, ours);
        List<String> ourShape = shapeOf(ours.root);
        List<String> theirShape = shapeOf(theirs.root);
        merge(MapVersionIndex.ROOT);
        if (outcome.conflicts.isEmpty()) {
            ours.numbered("layer").keySet().stream()
                    .filter(key -> theirs.nodes.containsKey(key) && !placed.contains(key))
                    .forEach(key -> {
                        throw ImportTextReader.refusal("each side moved a group into the other, such as " + key);
                    });
        }
        merged.forEach((layer, grid) -> {
            boolean own = ours.written.containsKey(layer);
            if (!(own ? ourShape : theirShape).equals(shapeOf(ours.root))) {
                reshaped.add(layer);
            }
            write(layer, Objects.requireNonNull((own ? ours : theirs).written.get(layer)), grid);
        });
        keepUsedTilesets(tilesets);
        return outcome;
    }

    /** Their references follow their renumbered objects. A number that may be no reference is a conflict. */
    private void relink(Map<String, Integer> moved) {
        Set<String> added = ObjectReferences.addedBy(theirs, base, types).keySet();
        ObjectReferences.visit(theirs, types, it -> {
            Integer id = moved.get(it.id());
            if (id == null || it.certain()) {
                return id;
            }
            if (!added.contains(it.place())) {
                return null;
            }
            outcome.conflicts.add(describe(it.place()) + " may refer to their new object, and no Tiled project says"
                    + " whether it does (ours: it stays " + it.id() + "; theirs: it becomes " + id + ")");
            return theirsWins ? id : null;
        });
    }

    private void findReferred(MapVersionIndex side, MapVersionIndex other) {
        for (ObjectReferences.Reference it :
                ObjectReferences.addedBy(side, base, types).values()) {
            String target = "object " + it.id();
            String reason = describe(it.place()) + (it.certain() ? " now refers to " : " may now refer to ") + target;
            for (String key = target;
                    key != null && base.nodes.containsKey(key) && !other.nodes.containsKey(key);
                    key = side.parents.get(key)) {
                referred.putIfAbsent(key, reason);
            }
        }
    }

    private static List<String> shapeOf(MergeNode map) {
        return SHAPE.stream().map(map.part()::text).toList();
    }

    /** A resize may move all of a map's content, and then the other side's places would be wrong. */
    private void refuseShift(MapVersionIndex resized, MapVersionIndex other) {
        if (shapeOf(resized.root).equals(shapeOf(base.root)) || other.isSame(MapVersionIndex.ROOT, base)) {
            return;
        }
        long[] keptAndLost = new long[2];
        base.nodes.keySet().forEach(key -> {
            GidGrid was = base.cellsOf(key);
            GidGrid is = resized.cellsOf(key);
            if (was != null && is != null) {
                CellBox box = is.bounds();
                was.forEach((x, y, gid) -> keptAndLost[is.get(x, y) == gid ? 0 : 1] +=
                        box.contains(x, y) || x < box.left() || y < box.top() ? 1 : 0);
            }
        });
        if (keptAndLost[1] * SHIFT_SHARE > keptAndLost[0]) {
            throw ImportTextReader.refusal(
                    "one side resized the map and may have moved its content, so the other's changes have no sure place");
        }
    }

    private <T> @Nullable T pick(@Nullable T was, @Nullable T mine, @Nullable T yours, Supplier<String> what) {
        if (Objects.equals(mine, yours) || Objects.equals(was, yours)) {
            return mine;
        }
        if (!Objects.equals(was, mine)) {
            outcome.conflicts.add(what.get());
        }
        return Objects.equals(was, mine) || theirsWins ? yours : mine;
    }

    private MergeNode merge(String key) {
        placed.add(key);
        MergeNode mine = ours.nodes.get(key);
        MergeNode yours = theirs.nodes.get(key);
        MergeNode node = Objects.requireNonNull(mine != null ? mine : yours);
        if (mine != null && yours != null) {
            mergeValues(key, mine, yours);
        }
        if (node.isTileLayer()) {
            merged.put(node, mergeCells(key, node, mine != null ? yours : null));
        }
        List<MergeNode> children = order(key).stream()
                .map(this::merge)
                .filter(child -> !child.isWrapper() || !child.children().isEmpty() || !isDroppedIfEmpty(key, child))
                .toList();
        if (!children.equals(node.children())) {
            node.setChildren(children);
        }
        return node;
    }

    /** A list stays if both sides have it. */
    private boolean isDroppedIfEmpty(String parent, MergeNode list) {
        String key = parent + "/" + list.kind() + " ";
        return ours.nodes.containsKey(parent)
                && theirs.nodes.containsKey(parent)
                && !(ours.nodes.containsKey(key) && theirs.nodes.containsKey(key));
    }

    private void mergeValues(String key, MergeNode mine, MergeNode yours) {
        Set<String> names = new LinkedHashSet<>(theirs.valuesOf(key).keySet());
        names.addAll(ours.valuesOf(key).keySet());
        for (String name : names) {
            String was = base.valuesOf(key).get(name);
            String own = ours.valuesOf(key).get(name);
            String other = theirs.valuesOf(key).get(name);
            boolean stamp = key.equals(MapVersionIndex.ROOT) && STAMPS.contains(name) && !Objects.equals(was, own);
            if (!stamp
                    && !Objects.equals(
                            own,
                            pick(
                                    was,
                                    own,
                                    other,
                                    () -> describe(key) + " " + name + " (ours: " + own + "; theirs: " + other
                                            + ")"))) {
                mine.copyValue(name, yours);
            }
        }
    }

    private String describe(String key) {
        MergeNode node = ours.nodes.getOrDefault(key, theirs.nodes.get(key));
        String name = node == null || key.contains("/") ? "" : node.part().text("name");
        return key.replaceAll("/(properties|layers|objects|tilesets) (?=/)", "")
                        .replace(" /", "/")
                        .strip()
                + (name.isEmpty() ? "" : " " + Value.of(name));
    }

    /** The keys of a node's children after the merge. */
    private List<String> order(String key) {
        Set<String> members = new LinkedHashSet<>(ours.childrenOf(key));
        members.addAll(theirs.childrenOf(key));
        members.removeIf(child -> !belongs(child, key));
        List<String> was = base.childrenOf(key);
        List<String> mine = OrderMerger.merge(was, ours.childrenOf(key), theirs.childrenOf(key), members::contains);
        List<String> yours = OrderMerger.merge(was, theirs.childrenOf(key), ours.childrenOf(key), members::contains);
        Predicate<String> ordered = child -> !child.startsWith(key + "/");
        if (!mine.stream()
                .filter(ordered)
                .toList()
                .equals(yours.stream().filter(ordered).toList())) {
            outcome.conflicts.add("the order in " + describe(key));
        }
        return Stream.concat((theirsWins ? yours : mine).stream(), members.stream())
                .distinct()
                .toList();
    }

    private boolean belongs(String child, String parent) {
        MapVersionIndex holder = ours.nodes.containsKey(child) ? ours : theirs;
        MapVersionIndex other = holder.equals(ours) ? theirs : ours;
        String was = base.parents.get(child);
        if (other.nodes.containsKey(child)) {
            return parent.equals(pick(
                    was,
                    ours.parents.get(child),
                    theirs.parents.get(child),
                    () -> describe(child) + " was moved to two places"));
        }
        // What the other side deleted with a layer or an object stays if that does.
        boolean withOwner = !other.nodes.containsKey(ownerOf(parent, holder)) && parent.equals(was);
        if (was == null
                || withOwner
                || Objects.requireNonNull(holder.nodes.get(child)).isWrapper()) {
            return true;
        }
        boolean unchanged = holder.isSame(child, base);
        if (unchanged && !referred.containsKey(child)) {
            return false;
        }
        outcome.conflicts.add(describe(child) + " was deleted by " + (holder.equals(ours) ? "theirs" : "ours")
                + (unchanged ? ", and on the other side " + referred.get(child) : ", and changed by the other side"));
        return holder.equals(theirs) == theirsWins;
    }

    private static String ownerOf(String key, MapVersionIndex side) {
        return Objects.requireNonNull(side.nodes.get(key)).isWrapper()
                ? Objects.requireNonNull(side.parents.get(key))
                : key;
    }

    private GidGrid mergeCells(String key, MergeNode layer, @Nullable MergeNode yours) {
        GidGrid own = Objects.requireNonNull(ours.cells.getOrDefault(layer, theirs.cells.get(layer)));
        GidGrid other = theirs.cellsOf(key);
        if (yours == null || other == null) {
            return own;
        }
        MergeNode old = base.nodes.get(key);
        if (old != null
                && ENCODING.stream()
                        .allMatch(it -> old.part().text(it).equals(layer.part().text(it)))) {
            ENCODING.stream()
                    .filter(it -> !yours.part().text(it).equals(layer.part().text(it)))
                    .forEach(it -> {
                        layer.part()
                                .set(
                                        it,
                                        yours.part().has(it)
                                                ? Value.of(yours.part().text(it))
                                                : Value.ofNull());
                        reshaped.add(layer);
                    });
        }
        GidGrid was = Objects.requireNonNullElseGet(base.cellsOf(key), GidGrid::new);
        GidGrid result = new GidGrid();
        List<TileGrid.Cell> contested = new ArrayList<>();
        GidGrid.Visitor visit = (x, y, unused) -> {
            int mine = own.get(x, y);
            int gid = other.get(x, y);
            if (mine != gid && mine != was.get(x, y)) {
                boolean both = gid != was.get(x, y);
                if (both) {
                    contested.add(new TileGrid.Cell(x, y));
                }
                gid = both && theirsWins ? gid : mine;
            }
            if (gid != 0) {
                result.fill(x, y, gid);
            }
        };
        own.forEach(visit);
        other.forEach((x, y, gid) -> {
            if (own.get(x, y) == 0) {
                visit.visit(x, y, gid);
            }
        });
        contested.stream()
                .min(Comparator.comparingInt(TileGrid.Cell::y).thenComparingInt(TileGrid.Cell::x))
                .ifPresent(first -> outcome.conflicts.add(
                        describe(key) + " has " + DisplayText.count(contested.size(), "cell", "cells")
                                + " that both sides painted, from " + first.x() + "," + first.y()));
        return result;
    }

    private void write(MergeNode layer, GidGrid before, GidGrid after) {
        TiledPart map = ours.root.part();
        TiledElement shape = new TiledElement("map", "")
                .put("infinite", Set.of("1", "true").contains(map.text("infinite")))
                .put("width", map.whole("width", 0))
                .put("height", map.whole("height", 0));
        CellBox box = new CellBox(0, 0, map.whole("width", 0) - 1, map.whole("height", 0) - 1);
        if (reshaped.contains(layer)
                && !shape.get("infinite").asBoolean()
                && !after.bounds().isEmpty()
                && !box.contains(after.bounds())) {
            outcome.conflicts.add("the layer " + Value.of(layer.part().text("name"))
                    + " was painted where the other side cut the map off");
        }
        LayerDataPatcher patcher = new LayerDataPatcher(map);
        patcher.describeMap(reshaped.contains(layer) ? null : shape, shape);
        patcher.patch(layer.part(), before, after);
    }

    /** A tileset that one side removed stays if the other has used it since. Tiled wants them in the order of their ids. */
    private void keepUsedTilesets(NavigableMap<Integer, String> joined) {
        Map<String, MergeNode> known = new HashMap<>(theirs.nodes);
        known.putAll(ours.nodes);
        ours.index();
        ours.cells.clear();
        ours.cells.putAll(merged);
        Set<String> used = MergedNumbering.usedBy(ours, joined);
        List<TiledPart> wanted = new ArrayList<>();
        for (String key : joined.values()) {
            MergeNode tileset = ours.nodes.getOrDefault(key, used.contains(key) ? known.get(key) : null);
            if (tileset != null) {
                wanted.add(tileset.part());
            }
            if (tileset != null && !ours.nodes.containsKey(key)) {
                outcome.notes.add(describe(key) + " stays, since the side that kept it uses it");
            }
        }
        if (!wanted.equals(ours.root.part().list("tilesets"))) {
            ours.root.part().setList("tilesets", wanted);
        }
    }
}
