package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.inspect.debug.WorldDebugger;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.rewind.RewindController;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Set;

/** One protocol method, which is a row of {@link RpcMethodTable}. */
record RpcMethod(
        String name, MethodEffect effect, String summary, Factory factory, List<RpcParam> params, Set<Trait> traits) {

    /** Special properties that a few methods have. */
    enum Trait {
        /** Not part of the contract: left out of {@code rpc.discover}, and its job checks its own params. */
        INTERNAL,
        /** Binary data goes with the call. */
        UPLOAD,
        /** Binary data comes with the result. */
        DOWNLOAD,
        /** Needs a running game. */
        LIVE,
        /** Its result holds the values of components, so it is where a user looks for an edit. */
        COMPONENTS
    }

    /** What a job is made from. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record Input(
            Value.Struct params,
            byte[] upload,
            ServiceSettings settings,
            TickCostMeter meter,
            PauseHolders pauses,
            SwitchHolders switches,
            WorldDebugger debugger,
            RewindController rewinder) {}

    /** Makes a job, off the game's thread. */
    @FunctionalInterface
    interface Factory {
        InspectionJob make(Input in);
    }

    static RpcMethod of(String name, MethodEffect effect, String summary, Factory factory, RpcParam... params) {
        return new RpcMethod(name, effect, summary, factory, List.of(params), Set.of());
    }

    RpcMethod with(Trait... all) {
        return new RpcMethod(name, effect, summary, factory, params, Set.of(all));
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Checks params given by name or by position, and returns them by name. */
    Value.Struct check(Value given) {
        Value.Struct named = given instanceof Value.Items list ? byPosition(list.items()) : given.asStruct();
        if (is(Trait.INTERNAL)) {
            return named;
        }
        for (String key : named.fields().keySet()) {
            if (params.stream().noneMatch(param -> param.name().equals(key))) {
                throw invalid("has no parameter \"" + key + "\"; it takes " + paramNames());
            }
        }
        for (RpcParam param : params) {
            Value value = named.get(param.name());
            if (!value.isNull()) {
                try {
                    param.shape().check(value);
                } catch (ValueException e) {
                    throw invalid("parameter \"" + param.name() + "\": " + e.problem());
                }
            } else if (param.required()) {
                throw invalid("needs the parameter \"" + param.name() + "\"");
            }
        }
        return named;
    }

    private Value.Struct byPosition(List<Value> given) {
        if (given.size() > params.size()) {
            throw invalid("got " + given.size() + " parameters; it takes " + paramNames());
        }
        Value.Struct.Builder named = Value.struct();
        for (int i = 0; i < given.size(); i++) {
            named.put(params.get(i).name(), given.get(i));
        }
        return named.build();
    }

    private String paramNames() {
        return params.isEmpty()
                ? "none"
                : String.join(", ", params.stream().map(RpcParam::name).toList());
    }

    ServiceCallException invalid(String complaint) {
        return new ServiceCallException(RpcErrorCode.INVALID_PARAMS, name + " " + complaint);
    }
}
