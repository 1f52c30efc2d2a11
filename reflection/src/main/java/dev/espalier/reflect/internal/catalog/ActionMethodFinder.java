package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Finds the methods of a type that are editor actions, and describes them. */
final class ActionMethodFinder {
    private ActionMethodFinder() {}

    static void addTo(CatalogEntry entry, TypeSettings own, Function<JavaType, TypeModel> modelOf) {
        List<Method> methods;
        try {
            methods = MethodInvoker.of(entry.type().raw());
        } catch (LinkageError e) {
            // Some method mentions a class that is not on the class path; the fields are still of use.
            return;
        }
        for (Method method : methods) {
            if (method.isAnnotationPresent(EditorAction.class) || own.actions.containsKey(method.getName())) {
                ActionMethod rival = entry.actions().get(method.getName());
                if (rival == null) {
                    entry.actions().put(method.getName(), action(entry.type(), method, own, modelOf));
                } else if (!Arrays.equals(rival.method().getParameterTypes(), method.getParameterTypes())) {
                    throw new IllegalArgumentException(
                            entry.name() + " has two editor actions named " + method.getName());
                }
            }
        }
    }

    private static ActionMethod action(
            JavaType owner, Method method, TypeSettings own, Function<JavaType, TypeModel> modelOf) {
        method.trySetAccessible();
        List<TypeModel> models = new ArrayList<>();
        List<Value> parameters = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) {
            AnnotationHints hints = new AnnotationHints(parameter, null);
            TypeModel model = modelOf.apply(owner.resolve(parameter.getParameterizedType()));
            models.add(model);
            parameters.add(Value.struct()
                    .put("name", hints.nameOr(parameter.getName()))
                    .put("kind", model.kind().toString())
                    .putAll(hints.written())
                    .build());
        }
        Value.Struct.Builder description = Value.struct()
                .put("name", method.getName())
                .putAll(new AnnotationHints(method, own.actions.get(method.getName())).written());
        if (!parameters.isEmpty()) {
            description.put("parameters", Value.items(parameters));
        }
        boolean replaces = owner.raw().isRecord() && method.getReturnType() == owner.raw();
        // Reflection reports void as an abstract class, and it must not be described as one.
        TypeModel result = method.getReturnType() == void.class
                ? new OpaqueModel(void.class, true)
                : modelOf.apply(replaces ? owner : owner.resolve(method.getGenericReturnType()));
        return new ActionMethod(method, description.build(), models, result, replaces);
    }
}
