package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod.ParamDescription;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Describes the method table as an OpenRPC document. */
final class OpenRpcDocument {
    private static final ParamDescription DATA = new ParamDescription(
            RpcMethod.DATA,
            "The archive, in base64.",
            true,
            Value.struct().put("type", "string").build());

    private OpenRpcDocument() {}

    static Value.Struct document(List<RpcMethod> methods) {
        Value.Struct.Builder errors = Value.struct();
        Arrays.stream(RpcErrorCode.values())
                .forEach(code -> errors.put(
                        code.name(),
                        Value.struct()
                                .put("code", code.number())
                                .put("message", code.name())
                                .build()));
        Value info = Value.struct()
                .put("title", "Espalier inspector")
                .put("version", Integer.toString(WorldService.PROTOCOL))
                .build();
        List<Value> listed = methods.stream()
                .filter(method -> !method.is(Trait.INTERNAL))
                .map(OpenRpcDocument::method)
                .toList();
        return Value.struct()
                .put("openrpc", "1.3.2")
                .put("info", info)
                .put("methods", Value.items(listed))
                .put("components", Value.struct().put("errors", errors.build()).build())
                .build();
    }

    private static Value method(RpcMethod method) {
        List<ParamDescription> params = new ArrayList<>(method.params());
        if (method.uploads()) {
            params.add(0, DATA);
        }
        Value result = Value.struct()
                .put("name", "result")
                .put("schema", method.resultSchema())
                .build();
        List<Value.Struct> errors = method.errors().stream()
                .map(code -> Value.struct()
                        .put("$ref", "#/components/errors/" + code.name())
                        .build())
                .toList();
        return Value.struct()
                .put("name", method.name())
                .put("summary", method.summary())
                .put("paramStructure", method.uploads() ? "by-name" : "either")
                .put(
                        "params",
                        Value.items(params.stream().map(OpenRpcDocument::param).toList()))
                .put("result", result)
                .put("errors", Value.items(errors))
                .put("x-writes", method.effect().writes())
                .build();
    }

    private static Value param(ParamDescription param) {
        return Value.struct()
                .put("name", param.name())
                .put("summary", param.summary())
                .put("required", param.required())
                .put("schema", param.schema())
                .build();
    }
}
