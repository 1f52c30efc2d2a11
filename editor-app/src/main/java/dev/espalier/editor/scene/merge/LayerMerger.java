package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges a layer by cell. Tiles name tilesets by position, so all three versions are first given one numbering. */
final class LayerMerger {
    private static final String TILESETS = "tilesets";

    private record Cell(int x, int y) {}

    /** One tileset: its link in each version that has it. */
    private static final class Slot {
        @Nullable
        Value base;

        @Nullable
        Value ours;

        @Nullable
        Value theirs;

        boolean isRemoved() {
            return base != null && (ours == null || theirs == null);
        }
    }

    private final ValueMerger values;
    private final FieldPath path;
    private final boolean blind;
    private final List<Slot> slots = new ArrayList<>();
    private final Set<Cell> contested = new HashSet<>();
    private int highestUsed = -1;

    private LayerMerger(ValueMerger values, FieldPath path, boolean blind) {
        this.values = values;
        this.path = path;
        this.blind = blind;
    }

    /** Null if a version's cells cannot be read, which leaves them to be merged as any value. */
    static Value.@Nullable Struct merge(
            ValueMerger values, FieldPath path, Value base, Value.Struct ours, Value.Struct theirs) {
        Value.Struct old = base instanceof Value.Struct struct ? struct : SceneTree.NOTHING;
        List<Cells> cells;
        try {
            cells = Stream.of(old, ours, theirs)
                    .map(layer -> layer.get(LayerCells.FIELD))
                    .map(runs -> runs.isNull() ? new Cells() : Cells.fromValue(runs))
                    .toList();
        } catch (ValueException notCells) {
            return null;
        }
        UnaryOperator<Value.Struct> settings =
                layer -> layer.with(LayerCells.FIELD, Value.ofNull()).with(TILESETS, Value.ofNull());
        boolean blind = ValueMerger.UNKNOWN.equals(base);
        Value.Struct merged =
                values.fields(path, blind ? base : settings.apply(old), settings.apply(ours), settings.apply(theirs));
        LayerMerger layer = new LayerMerger(values, path, blind);
        SceneTree.items(old.get(ContestedBase.CELLS))
                .forEach(runs -> CellRuns.read(runs, (x, y, content) -> layer.contested.add(new Cell(x, y))));
        Value painted = layer.cells(
                SceneTree.items(old.get(TILESETS)),
                SceneTree.items(ours.get(TILESETS)),
                SceneTree.items(theirs.get(TILESETS)),
                cells);
        boolean linked = ours.has(TILESETS) || theirs.has(TILESETS);
        return SceneTree.with(merged.with(LayerCells.FIELD, painted), TILESETS, linked ? layer.tilesets(old) : null);
    }

    private Value cells(List<Value> base, List<Value> ours, List<Value> theirs, List<Cells> cells) {
        for (Value link : base) {
            slots.add(new Slot());
            slots.get(slots.size() - 1).base = link;
        }
        List<Slot> ofBase = List.copyOf(slots);
        List<Slot> ofOurs = match(ofBase, ours, List.of());
        IntStream.range(0, ours.size()).forEach(i -> ofOurs.get(i).ours = ours.get(i));
        List<Slot> ofTheirs = match(ofBase, theirs, ofOurs);
        IntStream.range(0, theirs.size()).forEach(i -> ofTheirs.get(i).theirs = theirs.get(i));

        // The side that rearranged them keeps its numbers. Removed ones go last, where they can be cut off.
        boolean oursKept = ofOurs.equals(ofBase);
        Set<Slot> order = new LinkedHashSet<>(oursKept ? ofTheirs : ofOurs);
        order.addAll(oursKept ? ofOurs : ofTheirs);
        order.addAll(ofBase);
        slots.clear();
        slots.addAll(order);
        slots.sort(Comparator.comparing(Slot::isRemoved));

        return paint(
                renumbered(cells.get(0), ofBase, null),
                renumbered(cells.get(1), ofOurs, MergeSide.OURS),
                renumbered(cells.get(2), ofTheirs, MergeSide.THEIRS));
    }

    /**
     * Matches a link to the base's equal link, else to the one that it replaced in place, else to the other side's
     * equal new one.
     */
    private static List<Slot> match(List<Slot> ofBase, List<Value> links, List<Slot> ofOurs) {
        Map<Integer, Slot> found = new HashMap<>();
        List<Slot> free = new ArrayList<>(ofBase);
        ofOurs.stream().filter(slot -> slot.base == null).forEach(free::add);
        for (int i = 0; i < links.size(); i++) {
            Value link = links.get(i);
            Slot same = free.stream()
                    .filter(slot -> link.equals(slot.base != null ? slot.base : slot.ours))
                    .findFirst()
                    .orElse(null);
            if (same != null) {
                free.remove(same);
                found.put(i, same);
            }
        }
        List<Slot> matched = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            Slot slot = found.get(i);
            matched.add(
                    slot != null ? slot : i < ofBase.size() && free.remove(ofBase.get(i)) ? ofBase.get(i) : new Slot());
        }
        return matched;
    }

    private Cells renumbered(Cells cells, List<Slot> own, @Nullable MergeSide side) {
        int[] numbers = own.stream().mapToInt(slots::indexOf).toArray();
        if (IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == i)) {
            return cells;
        }
        for (int i = 0; side != null && i < numbers.length; i++) {
            if (numbers[i] != i && !own.get(i).isRemoved()) {
                values.notes.add("tileset " + i + " of " + side.key() + " is now tileset " + numbers[i]
                        + ", and its tiles were renumbered to match");
            }
        }
        Map<CellContent, CellContent> changed = new HashMap<>();
        Cells out = new Cells();
        cells.forEach((x, y, content) -> out.set(x, y, changed.computeIfAbsent(content, it -> it.renumbered(numbers))));
        return out;
    }

    private Value paint(Cells base, Cells ours, Cells theirs) {
        Cells merged = ours.copy();
        Set<Cell> clashes = new LinkedHashSet<>();
        CellRuns.read(ours.changesTo(theirs), (x, y, content) -> {
            CellContent old = base.get(x, y);
            boolean baseless = blind || contested.contains(new Cell(x, y));
            if (!baseless && Objects.equals(old, ours.get(x, y))) {
                merged.set(x, y, content);
            } else if (baseless || !Objects.equals(old, content)) {
                clashes.add(new Cell(x, y));
                use(content);
            }
        });
        if (slots.stream().anyMatch(Slot::isRemoved)) {
            merged.forEach((x, y, content) -> use(content));
        }
        while (!clashes.isEmpty()) {
            List<Cell> patch = takePatch(clashes);
            values.clash(
                    MergeConflict.CELLS,
                    path.key(LayerCells.FIELD),
                    blind ? null : runs(base, patch),
                    runs(ours, patch),
                    runs(theirs, patch));
        }
        return merged.toValue();
    }

    private void use(@Nullable CellContent content) {
        if (content != null) {
            content.parts().stream()
                    .filter(part -> part.tileset() < slots.size())
                    .forEach(part -> highestUsed = Math.max(highestUsed, part.tileset()));
        }
    }

    /** Cells that touch are one conflict, since they were most likely one stroke. */
    private static List<Cell> takePatch(Set<Cell> cells) {
        List<Cell> patch = new ArrayList<>(List.of(cells.iterator().next()));
        cells.remove(patch.get(0));
        for (int next = 0; next < patch.size(); next++) {
            for (int around = 0; around < 9; around++) {
                Cell near = new Cell(
                        patch.get(next).x() + around % 3 - 1, patch.get(next).y() + around / 3 - 1);
                if (cells.remove(near)) {
                    patch.add(near);
                }
            }
        }
        patch.sort(Comparator.comparingInt(Cell::y).thenComparingInt(Cell::x));
        return patch;
    }

    private static Value runs(Cells cells, List<Cell> patch) {
        CellRuns.Writer out = new CellRuns.Writer();
        patch.forEach(cell -> out.add(cell.x(), cell.y(), cells.get(cell.x(), cell.y())));
        return out.finish().build();
    }

    /** A removed tileset stays while a tile needs it. */
    private @Nullable Value tilesets(Value.Struct base) {
        List<Slot> kept = IntStream.range(0, slots.size())
                .filter(i -> i <= highestUsed || !slots.get(i).isRemoved())
                .mapToObj(slots::get)
                .toList();
        if (kept.stream().anyMatch(Slot::isRemoved)) {
            values.notes.add("a tileset that one side removed is kept, because tiles still use it");
        }
        Value ours = links(kept, MergeSide.OURS);
        Value theirs = links(kept, MergeSide.THEIRS);
        return ours.equals(theirs)
                ? ours
                : values.clash(
                        MergeConflict.VALUE, path.key(TILESETS), base.fields().get(TILESETS), ours, theirs);
    }

    private Value links(List<Slot> kept, MergeSide winner) {
        ValueMerger links = ValueMerger.ofItems(values.schema, winner);
        return Value.items(kept.stream()
                .map(slot -> Objects.requireNonNull(links.merge(
                        FieldPath.root(),
                        slot.base,
                        slot.ours == null ? slot.base : slot.ours,
                        slot.theirs == null ? slot.base : slot.theirs)))
                .toList());
    }
}
