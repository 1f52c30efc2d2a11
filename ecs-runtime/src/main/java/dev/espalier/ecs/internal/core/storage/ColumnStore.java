package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.internal.core.binding.PoolBinding;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A store of records by column: each page has one array per field. Reading a component makes a new record. */
public final class ColumnStore extends ComponentStore {
    private final List<RecordComponent> fields;
    private final int[] referenceFields;
    private final RowCodec codec;
    private Object[][] pages = {};
    private int allocated;

    public ColumnStore(PoolBinding binding, HookQueue signals, Class<?> record) {
        super(binding, signals);
        fields = List.of(record.getRecordComponents());
        referenceFields = IntStream.range(0, fields.size())
                .filter(field -> !fields.get(field).getType().isPrimitive())
                .toArray();
        codec = RowCodec.of(record);
    }

    public List<RecordComponent> fields() {
        return fields;
    }

    /** A page's arrays, by field; null for a page that never held a component. */
    public Object @Nullable [] arrays(int page) {
        Object[][] all = pages;
        return page < all.length ? all[page] : null;
    }

    /** Gives one field's array in the page of an occupied slot. */
    public IntFunction<Object> column(String name) {
        int field = fields.stream().map(RecordComponent::getName).toList().indexOf(name);
        return slot -> pages[slot >>> SlotBitmap.PAGE_SHIFT][field];
    }

    @Override
    public @Nullable Object find(int slot) {
        return has(slot) ? codec.read(pages[slot >>> SlotBitmap.PAGE_SHIFT], slot & SlotBitmap.PAGE_MASK) : null;
    }

    @Override
    public String storage() {
        return "columns";
    }

    @Override
    void write(int slot, Object component) {
        Object[] arrays = arrays(slot >>> SlotBitmap.PAGE_SHIFT);
        codec.write(
                arrays != null ? arrays : allocate(slot >>> SlotBitmap.PAGE_SHIFT),
                slot & SlotBitmap.PAGE_MASK,
                component);
    }

    private Object[] allocate(int page) {
        if (page >= pages.length) {
            pages = Arrays.copyOf(pages, Math.max(page + 1, pages.length * 2));
        }
        allocated++;
        pages[page] = fields.stream()
                .map(field -> Array.newInstance(field.getType(), SlotBitmap.PAGE_SIZE))
                .toArray();
        return pages[page];
    }

    @Override
    void erase(int slot) {
        for (int field : referenceFields) {
            @Nullable Object[] column = (Object[]) pages[slot >>> SlotBitmap.PAGE_SHIFT][field];
            column[slot & SlotBitmap.PAGE_MASK] = null;
        }
    }

    @Override
    boolean needsErasing() {
        return referenceFields.length > 0;
    }

    @Override
    void eraseAll() {
        pages = new Object[0][];
        allocated = 0;
    }

    @Override
    public long bytes() {
        int row = fields.stream()
                .mapToInt(field -> PoolBinding.bytesOf(field.getType()))
                .sum();
        return super.bytes() + (long) allocated * SlotBitmap.PAGE_SIZE * row;
    }
}
