package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.KeyName;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The result of {@code rpc.discover}, with the keys that OpenRPC prescribes. */
public record OpenRpcDocument(String openrpc, ApiInfo info, List<MethodInfo> methods, SharedParts components) {
    public record ApiInfo(String title, String version) {}

    public record MethodInfo(
            String name,
            String summary,
            String paramStructure,
            List<ParamInfo> params,
            ResultInfo result,
            List<ErrorLink> errors,
            @KeyName("x-writes") boolean writes) {}

    public record ParamInfo(String name, String summary, boolean required, Value.Struct schema) {}

    public record ResultInfo(String name, Value.Struct schema) {}

    public record ErrorLink(@KeyName("$ref") String target) {
        static ErrorLink to(RpcErrorCode error) {
            return new ErrorLink("#/components/errors/" + error);
        }
    }

    public record SharedParts(Map<String, ErrorInfo> errors) {}

    public record ErrorInfo(int code, String message) {}

    /** Leaves out the internal methods. */
    public static OpenRpcDocument of(int version, List<RpcMethod> methods) {
        Map<String, ErrorInfo> errors = new LinkedHashMap<>();
        for (RpcErrorCode error : RpcErrorCode.values()) {
            errors.put(error.name(), new ErrorInfo(error.number(), error.name()));
        }
        List<MethodInfo> listed = methods.stream()
                .filter(method -> !method.is(Trait.INTERNAL))
                .map(RpcMethod::describe)
                .toList();
        ApiInfo info = new ApiInfo("Espalier inspector", Integer.toString(version));
        return new OpenRpcDocument("1.3.2", info, listed, new SharedParts(errors));
    }
}
