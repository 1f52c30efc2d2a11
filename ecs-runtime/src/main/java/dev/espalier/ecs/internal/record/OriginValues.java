package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.reflect.value.Value;
import java.net.URI;

/** Origins and loads as a recording stores them. */
final class OriginValues {
    private OriginValues() {}

    static Value.Struct of(Origin.Load load) {
        URI source = load.source();
        return Value.struct()
                .put("instance", load.instance())
                .put("source", source == null ? null : source.toString())
                .build();
    }

    static Value of(Origin origin) {
        return Value.struct()
                .put("load", of(origin.load()))
                .put("id", origin.id())
                .put("extras", origin.extras())
                .build();
    }

    static Origin.Load load(Value stored) {
        Value.Struct it = stored.asStruct();
        return new Origin.Load(
                it.get("instance").asText(),
                it.get("source") instanceof Value.Text source ? URI.create(source.value()) : null);
    }

    static Value loadOf(Value origin) {
        return origin.asStruct().get("load");
    }

    static Origin origin(Value stored, Origin.Load load) {
        Value.Struct it = stored.asStruct();
        return new Origin(load, it.get("id").asText(), it.get("extras").asStruct());
    }
}
