package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ALREADY_PRESENT;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.AMBIGUOUS;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_ARCHIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_EDIT;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_QUERY;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_VALUE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BUSY;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.CYCLE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.DISCONNECTED;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.EXPIRED;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.GAME_FAILED;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.INVALID_PARAMS;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.IRREVERSIBLE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ITERATING;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NOT_TICKING;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_COMPONENT;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_ENTITY;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_FIELD;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_SUBSCRIPTION;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_TYPE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.READ_ONLY;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.TOO_LARGE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.TOO_NEW;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.UNSUPPORTED;

import dev.espalier.ecs.internal.inspect.protocol.OpenRpcDocument.ErrorLink;
import dev.espalier.ecs.internal.inspect.protocol.OpenRpcDocument.MethodInfo;
import dev.espalier.ecs.internal.inspect.protocol.OpenRpcDocument.ParamInfo;
import dev.espalier.ecs.internal.inspect.protocol.OpenRpcDocument.ResultInfo;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec.Member;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec.Presence;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One protocol method as its {@link RpcCall} record describes it, and the codec of its calls and results. */
public final class RpcMethod {
    /** The key of binary data, where that is sent in base64. */
    public static final String DATA = "data";

    /** The key that says how long a method that ignores the frame's budget made the game wait. */
    public static final String STALL = "stallMicros";

    private static final Set<Class<?>> COUNTS = Set.of(int.class, long.class, Integer.class, Long.class);

    private static final Set<RpcErrorCode> EDIT_ERRORS = EnumSet.of(
            NO_SUCH_ENTITY,
            NO_SUCH_TYPE,
            NO_SUCH_COMPONENT,
            NO_SUCH_FIELD,
            AMBIGUOUS,
            ALREADY_PRESENT,
            BAD_VALUE,
            BAD_EDIT,
            CYCLE,
            ITERATING,
            EXPIRED,
            ILLEGAL_STATE,
            GAME_FAILED,
            IRREVERSIBLE,
            UNSUPPORTED);

    private static final Set<RpcErrorCode> ENTITY_ERRORS = EnumSet.of(NO_SUCH_ENTITY, AMBIGUOUS);
    private static final Set<RpcErrorCode> QUERY_ERRORS =
            EnumSet.of(NO_SUCH_ENTITY, NO_SUCH_TYPE, AMBIGUOUS, BAD_VALUE, BAD_QUERY);

    /** A param of one name means the same in every method, and so brings the same errors. */
    private static final Map<String, Set<RpcErrorCode>> PARAM_ERRORS = Map.of(
            "entity",
            ENTITY_ERRORS,
            "entities",
            ENTITY_ERRORS,
            "expr",
            QUERY_ERRORS,
            "field",
            QUERY_ERRORS,
            "types",
            EnumSet.of(NO_SUCH_TYPE, AMBIGUOUS),
            "scene",
            EnumSet.of(BAD_VALUE),
            "subscription",
            EnumSet.of(NO_SUCH_SUBSCRIPTION));

    private static final ClassValue<RpcMethod> METHODS = new ClassValue<>() {
        @Override
        protected RpcMethod computeValue(Class<?> call) {
            return new RpcMethod(call);
        }
    };

    private final Class<?> call;
    private final Rpc about;
    private volatile @Nullable WireType result;

    private RpcMethod(Class<?> call) {
        this.call = call;
        about = Objects.requireNonNull(call.getAnnotation(Rpc.class), call.getName());
    }

    public static RpcMethod of(Class<?> call) {
        return METHODS.get(call);
    }

    public String name() {
        return about.name();
    }

    public MethodEffect effect() {
        return about.effect();
    }

    public boolean is(Trait trait) {
        return List.of(about.traits()).contains(trait);
    }

    /** Whether binary data goes with the call. */
    public boolean uploads() {
        return RecordCodec.of(call).hasData();
    }

    /** Whether binary data comes with the result. */
    public boolean downloads() {
        return binaryResult() != null;
    }

    /** Whether it starts something that can end with a subscription's stream. */
    public boolean takesHolder() {
        return effect() == MethodEffect.CONTROL && paramNames().contains("subscription");
    }

    /** Not for an internal method. */
    MethodInfo describe() {
        List<ParamInfo> params = new ArrayList<>();
        if (uploads()) {
            params.add(new ParamInfo(DATA, "The archive, in base64.", true, WireType.schemaOf("string")));
        }
        for (Member param : RecordCodec.of(call).keys().toList()) {
            Value.Struct schema = param.type().schema();
            params.add(new ParamInfo(
                    param.key(),
                    param.summary(),
                    param.presence() == Presence.ALWAYS,
                    isCount(param) ? schema.with("minimum", Value.of(0)) : schema));
        }
        return new MethodInfo(
                name(),
                call.getAnnotation(Summary.class).value(),
                uploads() ? "by-name" : "either",
                params,
                new ResultInfo("result", resultSchema()),
                errors().stream().map(ErrorLink::to).toList(),
                effect().writes());
    }

    /** The JSON Schema of the result as a JSON-RPC client gets it. */
    private Value.Struct resultSchema() {
        Value.Struct schema = result().schema();
        if (schema.get("properties") instanceof Value.Struct own) {
            Value.Struct timed = effect().stalls() ? own.with(STALL, WireType.schemaOf("integer")) : own;
            return schema.with("properties", downloads() ? timed.with(DATA, WireType.schemaOf("string")) : timed);
        }
        return schema;
    }

    /** The errors that a well-formed request for this method may get. */
    public Set<RpcErrorCode> errors() {
        Set<RpcErrorCode> errors = EnumSet.of(INVALID_PARAMS, INTERNAL, TOO_LARGE, DISCONNECTED, BUSY);
        errors.addAll(List.of(about.errors()));
        paramNames().forEach(param -> errors.addAll(PARAM_ERRORS.getOrDefault(param, Set.of())));
        if (uploads()) {
            errors.addAll(List.of(BAD_ARCHIVE, TOO_NEW));
        }
        if (effect() != MethodEffect.DESCRIBE && effect() != MethodEffect.STREAM) {
            errors.add(NOT_TICKING);
        }
        if (effect().writes()) {
            errors.add(READ_ONLY);
        }
        if (effect() == MethodEffect.WRITE) {
            errors.addAll(EDIT_ERRORS);
        }
        if (is(Trait.LIVE)) {
            errors.add(UNSUPPORTED);
        }

        return errors;
    }

    /** As {@link #decodeCall}, for a known method with no binary data. */
    public static <C extends RpcCall<?>> C decode(Class<C> call, Value params) {
        return call.cast(of(call).decodeCall(params, RecordCodec.NO_DATA));
    }

    /** Checks params that are given by name or by position, and makes the call's record of them. */
    public Object decodeCall(Value given, byte[] upload) {
        return RecordCodec.of(call).read(byName(given), upload, this::readParam);
    }

    /** Gives params by name, and refuses unknown ones. */
    public Value.Struct byName(Value given) {
        List<String> names = paramNames();
        if (given instanceof Value.Items list) {
            if (list.items().size() > names.size()) {
                throw invalid("got " + list.items().size() + " parameters; it takes " + listed(names));
            }
            Value.Struct.Builder named = Value.struct();
            for (int i = 0; i < list.items().size(); i++) {
                named.put(names.get(i), list.items().get(i));
            }
            return named.build();
        }
        for (String key : given.asStruct().fields().keySet()) {
            if (!names.contains(key) && !is(Trait.INTERNAL)) {
                throw invalid("has no parameter \"" + key + "\"; it takes " + listed(names));
            }
        }
        return given.asStruct();
    }

    private @Nullable Object readParam(Member param, Value.Struct named) {
        Value value = named.get(param.key());
        if (value.isNull() && param.presence() == Presence.ALWAYS) {
            throw invalid("needs the parameter \"" + param.key() + "\"");
        }
        try {
            if (isCount(param) && !value.isNull() && value.asInt() < 0) {
                throw ValueException.expected("0 or more", value);
            }
            return param.read(named);
        } catch (ValueException e) {
            throw invalid("parameter \"" + param.key() + "\": " + e.problem());
        }
    }

    private static boolean isCount(Member param) {
        return COUNTS.contains(param.accessor().getReturnType());
    }

    private List<String> paramNames() {
        return RecordCodec.of(call).keys().map(Member::key).toList();
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "none" : String.join(", ", names);
    }

    public ServiceCallException invalid(String fault) {
        return new ServiceCallException(INVALID_PARAMS, name() + " " + fault);
    }

    @SuppressWarnings("unchecked") // The result's type is read from the record's own RpcCall<R>.
    <R> EncodedCall<R> encodeCall(RpcCall<R> params) {
        RecordCodec codec = RecordCodec.of(call);
        return new EncodedCall<>(name(), codec.write(params), codec.dataOf(params), reply -> (R) decodeResult(reply));
    }

    /** A result that the agent has encoded already passes through. */
    public RpcReply encodeResult(Object message) {
        if (message instanceof RpcReply encoded) {
            return encoded;
        }
        RecordCodec binary = binaryResult();
        byte[] data = binary == null ? null : binary.dataOf(message);
        return new RpcReply(result().writer().apply(message), data == null ? RecordCodec.NO_DATA : data);
    }

    private Object decodeResult(RpcReply reply) {
        RecordCodec binary = binaryResult();
        return binary == null
                ? result().reader().apply(reply.result())
                : binary.read(reply.result().asStruct(), reply.data(), Member::read);
    }

    private @Nullable RecordCodec binaryResult() {
        return resultType() instanceof Class<?> type
                        && type.isRecord()
                        && RecordCodec.of(type).hasData()
                ? RecordCodec.of(type)
                : null;
    }

    /** Made on first use, so that a game pays only for the methods that are called. */
    private WireType result() {
        WireType known = result;
        if (known == null) {
            known = WireType.of(resultType(), null);
            result = known;
        }
        return known;
    }

    private Type resultType() {
        return ((ParameterizedType) call.getGenericInterfaces()[0]).getActualTypeArguments()[0];
    }
}
