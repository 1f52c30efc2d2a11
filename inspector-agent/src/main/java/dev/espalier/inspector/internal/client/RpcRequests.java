package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.client.RpcResults.Child;
import dev.espalier.inspector.internal.client.RpcResults.Detail;
import dev.espalier.inspector.internal.client.RpcResults.Grafted;
import dev.espalier.inspector.internal.client.RpcResults.Info;
import dev.espalier.inspector.internal.client.RpcResults.Invoked;
import dev.espalier.inspector.internal.client.RpcResults.Packed;
import dev.espalier.inspector.internal.client.RpcResults.Page;
import dev.espalier.inspector.internal.client.RpcResults.Pool;
import dev.espalier.inspector.internal.client.RpcResults.Row;
import dev.espalier.inspector.internal.client.RpcResults.Step;
import dev.espalier.inspector.internal.client.RpcResults.SystemRow;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Typed factory methods for the protocol's requests. */
public final class RpcRequests {
    private static final Value.Struct NONE = Value.struct().build();

    private RpcRequests() {}

    /** Any method, with the result as a JSON-RPC client sees it: binary data is {@code data}, in base64. */
    public static RpcRequest<Value> raw(String method, Value.Struct params) {
        return new RpcRequest<>(
                method,
                params,
                null,
                reply -> reply.data().length > 0 && reply.result() instanceof Value.Struct result
                        ? result.with("data", Value.of(Base64.getEncoder().encodeToString(reply.data())))
                        : reply.result());
    }

    public static RpcRequest<Info> info() {
        return object(
                "world.info",
                NONE,
                it -> new Info(
                        it.get("name").asText(),
                        it.get("engine").asText(),
                        it.get("tick").asLong(),
                        it.get("paused").asBoolean(),
                        it.get("entities").asInt(),
                        texts(it.get("capabilities")),
                        it.get("readOnly").asBoolean(),
                        it.get("costMicros").asLong(),
                        it.get("tickRate").asDouble(),
                        it.has("epoch") ? it.get("epoch").asLong() : 0,
                        it.get("faults") instanceof Value.Struct back
                                ? new RpcResults.Faults(
                                        back.get("count").asInt(),
                                        back.get("last").asText())
                                : RpcResults.Faults.NONE));
    }

    public static RpcRequest<Schema> schema() {
        return RpcRequest.of("registry.schema", NONE, Schema::fromValue);
    }

    public static RpcRequest<List<Pool>> pools() {
        return RpcRequest.of(
                "world.pools",
                NONE,
                all -> objects(
                        all,
                        it -> new Pool(
                                it.get("name").asText(),
                                it.get("size").asInt(),
                                it.get("storage").asText(),
                                it.get("bytes").asLong())));
    }

    /** The children of an entity, or the roots for null. */
    public static RpcRequest<Page<Child>> children(@Nullable String entity, int offset, int limit) {
        return page(
                "world.children",
                paging(offset, limit).put("entity", entity),
                it -> new Child(
                        entity(it),
                        name(it),
                        it.get("children").asInt(),
                        optional(it.get("state")),
                        optional(it.get("prefab"))));
    }

    /** One entity, or with {@link Edit#GLOBALS} the globals. */
    public static RpcRequest<Detail> get(String entity) {
        return object("world.get", Value.struct().put("entity", entity).build(), RpcRequests::detail);
    }

    /** Several entities; the first 64 are from one frame. Dead ones are left out. */
    public static RpcRequest<List<Detail>> getAll(List<String> entities) {
        return RpcRequest.of(
                "world.getAll",
                Value.struct().put("entities", list(entities)).build(),
                all -> objects(all, RpcRequests::detail));
    }

    /**
     * A page of a query; the empty text matches every entity.
     *
     * @param sort {@code entity}, {@code name}, {@code Type} or {@code Type.path}, after a {@code -} for descending
     */
    public static RpcRequest<Page<Row>> query(String expr, int offset, int limit, @Nullable String sort) {
        return rows(paging(offset, limit).put("expr", expr).put("sort", sort));
    }

    /** As {@link #query}, for rows that are watched: their huge collections are opaque. */
    public static RpcRequest<Page<Row>> briefQuery(String expr, int offset, int limit, @Nullable String sort) {
        return rows(paging(offset, limit).put("expr", expr).put("sort", sort).put("brief", true));
    }

    /** The handles of all matches, in the order that they had during one scan. */
    public static RpcRequest<LongBuffer> order(String expr, String sort) {
        Value.Struct params = Value.struct().put("expr", expr).put("sort", sort).build();
        return new RpcRequest<>(
                "query.order",
                params,
                null,
                reply -> ByteBuffer.wrap(reply.data()).asLongBuffer());
    }

    /** The rows of those of these entities that still match. */
    public static RpcRequest<List<Row>> rowsOf(String expr, LongBuffer entities) {
        ByteBuffer handles = ByteBuffer.allocate(entities.remaining() * Long.BYTES);
        handles.asLongBuffer().put(entities.duplicate());
        RpcRequest<Page<Row>> plain = rows(Value.struct().put("expr", expr));
        return new RpcRequest<>(
                "query.rows", plain.params(), handles.array(), plain.reader().andThen(Page::rows));
    }

    private static RpcRequest<Page<Row>> rows(Value.Struct.Builder params) {
        return page(
                "world.query",
                params,
                it -> new Row(entity(it), name(it), it.get("components").asStruct()));
    }

    public static RpcRequest<PatchResult> patch(List<Edit> edits) {
        Value list = Value.items(edits.stream().map(Edit::toValue).toList());
        return object(
                "world.patch",
                Value.struct().put("edits", list).build(),
                it -> new PatchResult(textMap(it.get("created")), undo(it)));
    }

    /** Has a game on another engine keep copies of entities, and gives the token for {@link #pasteCopies}. */
    public static RpcRequest<String> keepCopies(List<String> entities) {
        Value list = Value.items(entities.stream().map(Value::of).toList());
        return RpcRequest.of("world.copy", Value.struct().put("entities", list).build(), Value::asText);
    }

    /** Gives an edit that destroys each new entity. */
    public static RpcRequest<List<Edit>> pasteCopies(String token) {
        return object("world.paste", Value.struct().put("token", token).build(), RpcRequests::undo);
    }

    public static RpcRequest<Invoked> invoke(String entity, String component, String action, List<Value> arguments) {
        Value.Struct params = Value.struct()
                .put("entity", entity)
                .put("component", component)
                .put("action", action)
                .put("arguments", Value.items(arguments))
                .build();
        return object("world.invoke", params, it -> new Invoked(it.get("result"), undo(it)));
    }

    /** Pauses until {@link #resume} or until this client goes: the client puts its own stream's id in the call. */
    public static RpcRequest<Long> pause() {
        return tick(
                "world.pause",
                Value.struct().put("subscription", RpcCall.OWN_STREAM).build());
    }

    public static RpcRequest<Long> resume() {
        return tick("world.resume", NONE);
    }

    /** Runs some frames and then stays paused, as {@link #pause} does. */
    public static RpcRequest<Long> step(int ticks) {
        return tick(
                "world.step",
                Value.struct()
                        .put("ticks", ticks)
                        .put("subscription", RpcCall.OWN_STREAM)
                        .build());
    }

    public static RpcRequest<List<SystemRow>> systems() {
        return RpcRequest.of(
                "world.systems",
                NONE,
                all -> objects(
                        all,
                        it -> new SystemRow(
                                it.get("name").asText(),
                                optional(it.get("feature")),
                                it.get("enabled").asBoolean(),
                                it.get("runsWhilePaused").asBoolean())));
    }

    /** Switches one system on or off until this client goes, and gives the tick. */
    public static RpcRequest<Long> switchSystem(String system, boolean enabled) {
        return tick(
                "world.switchSystem",
                Value.struct()
                        .put("system", system)
                        .put("enabled", enabled)
                        .put("subscription", RpcCall.OWN_STREAM)
                        .build());
    }

    /** Chooses whether a pause stops one system, until this client goes, and gives the tick. */
    public static RpcRequest<Long> runWhilePaused(String system, boolean runs) {
        return tick(
                "world.switchSystem",
                Value.struct()
                        .put("system", system)
                        .put("runsWhilePaused", runs)
                        .put("subscription", RpcCall.OWN_STREAM)
                        .build());
    }

    /**
     * Saves a world, or some of it.
     *
     * @param format {@code pack} or {@code scene}
     * @param entities the subtrees to save; null for the whole world
     * @param keepOutside keeps references to entities that are left out, for a paste into the same world
     * @param target the URI that the bytes will be stored at, so that links to other files stay right
     */
    public static RpcRequest<Packed> pack(
            String format, @Nullable List<String> entities, boolean keepOutside, @Nullable String target) {
        Value.Struct params = Value.struct()
                .put("format", format)
                .put("entities", entities == null ? Value.ofNull() : list(entities))
                .put("keepOutside", keepOutside)
                .put("target", target)
                .build();
        return new RpcRequest<>("world.pack", params, null, reply -> {
            Value.Struct it = reply.result().asStruct();
            return new Packed(
                    reply.data(), it.get("entities").asInt(), texts(it.get("outside")), texts(it.get("warnings")));
        });
    }

    /**
     * Adds an archive, in either encoding, to a world.
     *
     * @param source the URI that the bytes came from, which is remembered and never opened
     * @param paste gives the entities new ids, as copies
     * @param keepOutside keeps the references that a pack with that flag kept; right only in the world it came from
     */
    public static RpcRequest<Grafted> graft(
            byte[] archive, @Nullable String parent, @Nullable String source, boolean paste, boolean keepOutside) {
        Value.Struct params = Value.struct()
                .put("parent", parent)
                .put("source", source)
                .put("paste", paste)
                .put("keepOutside", keepOutside)
                .build();
        return new RpcRequest<>("world.graft", params, archive, reply -> {
            Value.Struct it = reply.result().asStruct();
            return new Grafted(it.get("entities").asInt(), texts(it.get("roots")), undo(it), texts(it.get("warnings")));
        });
    }

    private static Detail detail(Value.Struct it) {
        return new Detail(
                entity(it),
                name(it),
                optional(it.get("parent")),
                it.get("components").asStruct(),
                objects(
                        it.get("path"),
                        step -> new Step(
                                entity(step), name(step), step.get("index").asInt())),
                optional(it.get("source")),
                textMap(it.get("names")));
    }

    private static <T> RpcRequest<T> object(String method, Value.Struct params, Function<Value.Struct, T> reader) {
        return RpcRequest.of(method, params, result -> reader.apply(result.asStruct()));
    }

    private static RpcRequest<Long> tick(String method, Value.Struct params) {
        return object(method, params, it -> it.get("tick").asLong());
    }

    private static Value.Struct.Builder paging(int offset, int limit) {
        return Value.struct().put("offset", offset).put("limit", limit);
    }

    private static <T> RpcRequest<Page<T>> page(
            String method, Value.Struct.Builder params, Function<Value.Struct, T> row) {
        return object(method, params.build(), it -> new Page<>(it.get("total").asInt(), objects(it.get("rows"), row)));
    }

    private static <T> List<T> objects(Value list, Function<Value.Struct, T> reader) {
        return list.asList().stream().map(Value::asStruct).map(reader).toList();
    }

    private static List<Edit> undo(Value.Struct result) {
        return objects(result.get("undo"), Edit::fromValue);
    }

    private static String entity(Value.Struct row) {
        return row.get("entity").asText();
    }

    private static @Nullable String name(Value.Struct row) {
        return optional(row.get("name"));
    }

    private static @Nullable String optional(Value text) {
        return text.isNull() ? null : text.asText();
    }

    private static List<String> texts(Value list) {
        return list.asList().stream().map(Value::asText).toList();
    }

    private static Value list(List<String> texts) {
        return Value.items(texts.stream().map(Value::of).toList());
    }

    private static Map<String, String> textMap(Value struct) {
        Map<String, String> map = new LinkedHashMap<>();
        struct.asStruct().fields().forEach((key, text) -> map.put(key, text.asText()));
        return map;
    }
}
