package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pass from a value to new objects. The objects that they succeed are read and never changed. */
public final class Decoder {
    private @Nullable IdentityHashMap<Object, Object> successors;
    private int depth;
    private boolean editing;
    private boolean closedCycle;

    /** One whose result replaces what it succeeds, and so may keep the parts of it that have not changed. */
    static Decoder editing() {
        Decoder decoder = new Decoder();
        decoder.editing = true;
        return decoder;
    }

    boolean isUnchanged(Model model, Value value, @Nullable Object previous) {
        return (editing || model.isForeign())
                && model.nests()
                && previous != null
                && new Encoder().encode(model, previous).equals(value);
    }

    /** Whether some new object leads back to one that holds it, whose identity therefore matters. */
    boolean closedCycle() {
        return closedCycle;
    }

    public @Nullable Object decode(Model model, Value value, @Nullable Object previous) {
        if (value.isNull()) {
            return model.decodeNull();
        }
        if (Trees.isOpaque(value) && !(model instanceof ScalarModel scalar && scalar.refusesMarkers())) {
            return previous == null ? model.decodeNull() : carry(previous);
        }
        if (depth > Json.WRAPPING && depth >= Json.deepest()) {
            throw Part.problem(Limit.NESTING.refusal("a value"));
        }
        Value bare = depth == 0 && model.isForeign() && Trees.holdsOpaque(value) ? Glimpse.removeFrom(value) : value;
        depth++;
        try {
            return model.decode(bare, previous != null && model.describes(previous) ? previous : null, this);
        } catch (ValueException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw refusal(model, e);
        } finally {
            depth--;
        }
    }

    @Nullable
    Object decode(FieldPath.Step step, Model model, Value value, @Nullable Object previous) {
        try {
            return decode(model, value, previous);
        } catch (ValueException e) {
            throw e.under(new FieldPath(List.of(step)));
        }
    }

    /** Decodes a collection's items, reusing the old ones whose value is the same. */
    List<@Nullable Object> items(Model model, List<Value> values, List<@Nullable Object> old) {
        int[] sources = new int[values.size()];
        Arrays.fill(sources, -1);
        BitSet taken = new BitSet();
        if (!old.isEmpty() && !(model instanceof ScalarModel)) {
            Map<Value, Deque<Integer>> byValue = new HashMap<>();
            for (int i = 0; i < old.size(); i++) {
                byValue.computeIfAbsent(new Encoder().encode(model, old.get(i)), value -> new ArrayDeque<>())
                        .add(i);
            }
            for (int i = 0; i < sources.length; i++) {
                Deque<Integer> same = byValue.get(values.get(i));
                if (same != null && !same.isEmpty()) {
                    sources[i] = same.remove();
                    taken.set(sources[i]);
                }
            }
        }
        List<@Nullable Object> items = new ArrayList<>(sources.length);
        int spare = -1;
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] >= 0) {
                items.add(old.get(sources[i]));
                continue;
            }
            // An item that matches none is an edit of the next unmatched one, unless it looks newly added.
            Object previous = null;
            if (old.size() == sources.length || Trees.holdsOpaque(values.get(i))) {
                spare = taken.nextClearBit(spare + 1);
                previous = spare < old.size() ? old.get(spare) : null;
            }
            items.add(decode(new FieldPath.Index(i), model, values.get(i), previous));
        }
        return items;
    }

    /** Notes that an object takes another's place, so that a cycle closes on the new one. */
    void succeed(Object previous, Object successor) {
        if (successors == null) {
            successors = new IdentityHashMap<>(4);
        }
        successors.put(previous, successor);
    }

    private Object carry(Object previous) {
        Object successor = successors == null ? null : successors.get(previous);
        closedCycle |= successor != null;
        return successor == null ? previous : successor;
    }

    /** The complaint of a constructor, codec or collection, as a problem with the value. */
    static ValueException refusal(Model model, Throwable cause) {
        String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        ValueException problem = Part.problem(model.type().getSimpleName() + " refused this value: " + reason);
        problem.initCause(cause);
        return problem;
    }
}
