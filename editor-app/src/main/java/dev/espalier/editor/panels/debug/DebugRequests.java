package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.debug.BreakpointStopMode;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Typed requests for the protocol's {@code debug} methods. Breakpoints and holds end with this editor's connection. */
final class DebugRequests {
    private static final Value.Struct NONE = Value.struct().build();

    record Breakpoint(int id, String expr, BreakpointStopMode stop, long hits, String problem) {}

    record State(long tick, boolean paused, String heldAfter, List<Breakpoint> breakpoints, long lastHit) {
        static final State UNKNOWN = new State(0, false, "", List.of(), 0);
    }

    record Writers(long since, boolean ofAnyEntity, List<DebugEvent> rows) {}

    /** The last value is at {@code tick}. */
    record Series(long tick, List<Value> values) {}

    record Timing(double meanMicros, double maxMicros) {}

    record Profile(Map<String, Timing> systems, List<Double> frameMicros, List<Double> systemsMicros) {}

    record LogPage(long last, int total, List<DebugEvent> rows) {}

    private DebugRequests() {}

    static RpcRequest<Integer> add(String expr, BreakpointStopMode stop) {
        return object(
                "debug.break",
                Value.struct().put("expr", expr).put("stop", stop.word()).put("subscription", RpcCall.OWN_STREAM),
                it -> it.get("id").asInt());
    }

    static RpcRequest<Value> clear(int id) {
        return RpcRequest.of("debug.clear", Value.struct().put("id", id).build(), it -> it);
    }

    static RpcRequest<Value> stepSystem() {
        return RpcRequest.of(
                "debug.step",
                Value.struct().put("subscription", RpcCall.OWN_STREAM).build(),
                it -> it);
    }

    static RpcRequest<State> state() {
        return object(
                "debug.state",
                Value.struct(),
                it -> new State(
                        it.get("tick").asLong(),
                        it.get("paused").asBoolean(),
                        text(it, "heldAfter"),
                        each(it.get("breakpoints"), DebugRequests::breakpoint),
                        it.get("lastHit").asLong()));
    }

    private static Breakpoint breakpoint(Value.Struct it) {
        return new Breakpoint(
                it.get("id").asInt(),
                text(it, "expr"),
                BreakpointStopMode.of(text(it, "stop")),
                it.get("hits").asLong(),
                text(it, "problem"));
    }

    static RpcRequest<List<DebugEvent>> hits(long after) {
        return RpcRequest.of(
                "debug.hits", Value.struct().put("after", after).build(), all -> each(all, DebugEvent::new));
    }

    static RpcRequest<Writers> writers(String field, @Nullable String entity) {
        return object(
                "debug.writers",
                Value.struct().put("field", field).put("entity", entity),
                it -> new Writers(it.get("since").asLong(), entity == null, each(it.get("writers"), DebugEvent::new)));
    }

    static RpcRequest<Series> plot(String field, String entity) {
        return object(
                "debug.plot",
                Value.struct().put("field", field).put("entity", entity),
                it -> new Series(it.get("tick").asLong(), it.get("values").asList()));
    }

    static RpcRequest<Profile> profile() {
        return object("debug.profile", Value.struct(), it -> {
            Map<String, Timing> systems = new LinkedHashMap<>();
            for (Value row : it.get("systems").asList()) {
                Value.Struct system = row.asStruct();
                systems.put(
                        text(system, "name"),
                        new Timing(
                                system.get("meanMicros").asDouble(),
                                system.get("maxMicros").asDouble()));
            }
            return new Profile(
                    systems,
                    numbers(it.get("frameMicros").asList()),
                    numbers(it.get("systemsMicros").asList()));
        });
    }

    static RpcRequest<LogPage> log(String filter, List<String> kinds, long after, int limit) {
        Value listed = kinds.isEmpty()
                ? Value.ofNull()
                : Value.items(kinds.stream().map(Value::of).toList());
        return object(
                "debug.log",
                Value.struct()
                        .put("filter", filter)
                        .put("kinds", listed)
                        .put("after", after)
                        .put("limit", limit),
                it -> new LogPage(
                        it.get("last").asLong(), it.get("total").asInt(), each(it.get("rows"), DebugEvent::new)));
    }

    static RpcRequest<Map<String, Boolean>> features() {
        return RpcRequest.of("world.features", NONE, all -> {
            Map<String, Boolean> features = new LinkedHashMap<>();
            all.asStruct().fields().forEach((name, on) -> features.put(name, on.asBoolean()));
            return features;
        });
    }

    static RpcRequest<Long> switchFeature(String feature, boolean enabled) {
        return object(
                "world.switchFeature",
                Value.struct().put("feature", feature).put("enabled", enabled).put("subscription", RpcCall.OWN_STREAM),
                it -> it.get("tick").asLong());
    }

    /** NaN stands for any value that is not a finite number. */
    static List<Double> numbers(List<Value> values) {
        return values.stream()
                .map(value -> value instanceof Num
                        ? value.asDouble()
                        : isLargeWhole(value) ? (double) value.asLong() : Double.NaN)
                .toList();
    }

    /** Whether the value is a number in any of the forms that the protocol uses for numbers. */
    static boolean isNumber(Value value) {
        return value instanceof Num
                || isLargeWhole(value)
                || (value instanceof Value.Text text && text.value().matches("NaN|-?Infinity"));
    }

    private static boolean isLargeWhole(Value value) {
        return value instanceof Value.Text text
                && text.value().matches("-?\\d{16,19}")
                && new BigInteger(text.value()).bitLength() < Long.SIZE;
    }

    /** Empty where there is none. */
    static String text(Value.Struct row, String key) {
        return row.get(key) instanceof Value.Text text ? text.value() : "";
    }

    private static <T> List<T> each(Value list, Function<Value.Struct, T> reader) {
        return list.asList().stream().map(Value::asStruct).map(reader).toList();
    }

    private static <T> RpcRequest<T> object(
            String method, Value.Struct.Builder params, Function<Value.Struct, T> reader) {
        return RpcRequest.of(method, params.build(), result -> reader.apply(result.asStruct()));
    }
}
