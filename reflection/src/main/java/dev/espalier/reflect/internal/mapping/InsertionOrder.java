package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Preserves the insertion order of a set or map whose declared type is unordered, and which a schema sorts. */
final class InsertionOrder {
    private InsertionOrder() {}

    /** Whether sorting would leave these keys as they are. Those that are not plain may sort otherwise in a file. */
    static boolean isSorted(TypeModel model, Collection<@Nullable Object> keys, Comparator<Value> order) {
        return keys.size() < 2
                || (ContainerFactory.isPlainKey(model.type())
                        && isSorted(
                                keys.stream()
                                        .map(key -> new ObjectEncoder().encode(model, key))
                                        .toList(),
                                order));
    }

    private static boolean isSorted(List<Value> keys, Comparator<Value> order) {
        return IntStream.range(1, keys.size()).allMatch(i -> order.compare(keys.get(i - 1), keys.get(i)) <= 0);
    }

    /** Entries that a schema has sorted, in their old order again and with the new ones last. Any others as they are. */
    static <T> List<T> restore(
            List<T> entries, Function<T, Value> key, Collection<Value> oldKeys, Comparator<Value> order) {
        if (!isSorted(entries.stream().map(key).toList(), order)) {
            return entries;
        }
        Map<Value, Integer> positions = new HashMap<>();
        oldKeys.forEach(old -> positions.putIfAbsent(old, positions.size()));
        return entries.stream()
                .sorted(Comparator.comparingInt(entry -> positions.getOrDefault(key.apply(entry), Integer.MAX_VALUE)))
                .toList();
    }
}
