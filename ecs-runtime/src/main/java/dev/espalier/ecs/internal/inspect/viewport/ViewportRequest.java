package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for what a {@link ViewportFrame} should hold in addition to the standard components.
 *
 * @param position the game's own positions to send as dots
 * @param moving unless empty, the frame has just these, their ancestors, and the descendants of those with no position
 * @param hosts the frame also has these, with their ancestors
 */
public record ViewportRequest(
        @Nullable PositionFields position,
        ViewportMapping mapping,
        boolean arrows,
        List<Long> moving,
        List<Long> hosts) {
    public static ViewportRequest dots(@Nullable PositionFields position) {
        return new ViewportRequest(position, ViewportMapping.NONE, false, List.of(), List.of());
    }

    /** The params of a {@link ViewportJob}. */
    public Value.Struct toValue() {
        return Value.struct()
                .put("position", PositionFields.toValue(position))
                .put("probes", MappedFieldProbes.toValue(mapping))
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
