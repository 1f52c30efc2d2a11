package dev.espalier.ecs.internal.viewport;

import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Frame} is to hold, beside the standard components.
 *
 * @param position the game's own positions to send as dots
 * @param moving unless empty, the frame has just these, their ancestors, and what lies below those that have no place
 * @param hosts and also these, with their ancestors
 */
public record Wanted(
        @Nullable PositionFields position, Mapping mapping, boolean arrows, List<Long> moving, List<Long> hosts) {
    public static Wanted dots(@Nullable PositionFields position) {
        return new Wanted(position, Mapping.NONE, false, List.of(), List.of());
    }

    /** The params of a {@link ViewportJob}. */
    public Value.Struct toValue() {
        return Value.struct()
                .put("position", PositionFields.toValue(position))
                .put("probes", Probes.toValue(mapping))
                .put("arrows", arrows)
                .put("moving", handles(moving))
                .put("hosts", handles(hosts))
                .build();
    }

    static Value handles(Collection<Long> entities) {
        return Value.items(
                entities.stream().map(entity -> Value.of(entity.longValue())).toList());
    }

    static List<Long> handles(Value list) {
        return list.isNull()
                ? List.of()
                : list.asList().stream().map(Value::asLong).toList();
    }
}
