package dev.espalier.ecs.internal.level.cells;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;

/** A rectangle of cells, with both ends included. */
public record CellBox(int left, int top, int right, int bottom) {
    /** How far from 0 a cell may lie, which keeps sums of coordinates inside an int. */
    public static final int LIMIT = 1_000_000_000;

    public static final CellBox ALL = new CellBox(-LIMIT, -LIMIT, LIMIT, LIMIT);
    public static final CellBox EMPTY = new CellBox(LIMIT, LIMIT, -LIMIT, -LIMIT);

    public static CellBox at(int x, int y) {
        return new CellBox(x, y, x, y);
    }

    /** Reads the first four numbers of a list. */
    public static CellBox fromValue(Value list) {
        List<Value> it = list.asList();
        if (it.size() < 4) {
            throw ValueException.expected("a list of 4 numbers", list);
        }
        return new CellBox(
                it.get(0).asInt(),
                it.get(1).asInt(),
                it.get(2).asInt(),
                it.get(3).asInt());
    }

    public Value toValue() {
        return Value.items(List.of(Value.of(left), Value.of(top), Value.of(right), Value.of(bottom)));
    }

    public boolean isEmpty() {
        return left > right || top > bottom;
    }

    public long area() {
        return isEmpty() ? 0 : (right - left + 1L) * (bottom - top + 1L);
    }

    public boolean contains(int x, int y) {
        return x >= left && x <= right && y >= top && y <= bottom;
    }

    public boolean contains(CellBox other) {
        return other.isEmpty() || (contains(other.left, other.top) && contains(other.right, other.bottom));
    }

    public CellBox grown(int cells) {
        return isEmpty()
                ? this
                : new CellBox(left - cells, top - cells, right + cells, bottom + cells).intersection(ALL);
    }

    public CellBox union(CellBox other) {
        return new CellBox(
                Math.min(left, other.left), Math.min(top, other.top),
                Math.max(right, other.right), Math.max(bottom, other.bottom));
    }

    public CellBox intersection(CellBox other) {
        CellBox both = new CellBox(
                Math.max(left, other.left), Math.max(top, other.top),
                Math.min(right, other.right), Math.min(bottom, other.bottom));
        return both.isEmpty() ? EMPTY : both;
    }
}
