package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.service.Method.Trait;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Describes the method table as an OpenRPC document. */
final class OpenRpc {
    private static final Param DATA = Param.required("data", Param.Shape.TEXT, "The archive, in base64.");

    private OpenRpc() {}

    static Value document(List<Method> methods) {
        Value.Struct.Builder errors = Value.struct();
        Arrays.stream(ErrorCode.values())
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
                .map(OpenRpc::method)
                .toList();
        return Value.struct()
                .put("openrpc", "1.3.2")
                .put("info", info)
                .put("methods", Value.items(listed))
                .put("components", Value.struct().put("errors", errors.build()).build())
                .build();
    }

    private static Value method(Method method) {
        List<Param> params = new ArrayList<>(method.params());
        if (method.is(Trait.UPLOAD)) {
            params.add(0, DATA);
        }
        Value result = Value.struct()
                .put("name", "result")
                .put("schema", Value.struct().build())
                .build();
        return Value.struct()
                .put("name", method.name())
                .put("summary", method.summary())
                .put("paramStructure", method.is(Trait.UPLOAD) ? "by-name" : "either")
                .put("params", Value.items(params.stream().map(OpenRpc::param).toList()))
                .put("result", result)
                .put("x-writes", method.effect().writes())
                .build();
    }

    private static Value param(Param param) {
        return Value.struct()
                .put("name", param.name())
                .put("summary", param.summary())
                .put("required", param.required())
                .put("schema", param.shape().jsonSchema())
                .build();
    }
}
