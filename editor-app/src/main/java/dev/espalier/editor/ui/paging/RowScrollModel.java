package dev.espalier.editor.ui.paging;

import java.util.ArrayList;
import java.util.List;

/** The range of a list's rows that is on screen. A view-model follows it to fetch rows, and a view to draw them. */
public final class RowScrollModel {
    private final List<Runnable> listeners = new ArrayList<>();
    private double top;
    private double height = 20;
    private int count;

    /** Runs after every move and after every change to the rows. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** The position of the upper edge, in rows. */
    public double top() {
        return top;
    }

    /** How many rows fit. */
    public double height() {
        return height;
    }

    public int count() {
        return count;
    }

    public int first() {
        return (int) top;
    }

    /** One past the last row on screen. */
    public int end() {
        return Math.min(count, (int) Math.ceil(top + height));
    }

    public double maxTop() {
        return Math.max(0, count - height);
    }

    public void setHeight(double rows) {
        height = Math.max(1, rows);
        moveTo(top);
    }

    /** Takes new rows, among which those on screen have moved down by {@code shift}. */
    public void rowsChanged(int newCount, int shift) {
        count = newCount;
        moveTo(top + shift);
    }

    public void moveTo(double row) {
        top = Math.max(0, Math.min(row, maxTop()));
        listeners.forEach(Runnable::run);
    }

    /** Brings a row into view: by the shortest way if it is near, and to the middle otherwise. */
    public void reveal(int row) {
        boolean far = row < top - height || row > top + 2 * height;
        moveTo(far ? row - Math.floor(height / 2) : Math.min(row, Math.max(top, row + 1 - height)));
    }
}
