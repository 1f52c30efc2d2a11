package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method that the editor may invoke. {@code replaces} says that it returns a replacement for its record. */
public record ActionMethod(
        Method method, Value.Struct description, List<TypeModel> parameters, TypeModel result, boolean replaces) {

    /** Checks every argument, then calls the method, whose own exception passes through. */
    public Value invoke(Object target, List<Value> arguments) {
        if (arguments.size() != parameters.size()) {
            throw new ValueException(
                    FieldPath.root(),
                    method.getName() + " takes " + parameters.size()
                            + (parameters.size() == 1 ? " argument" : " arguments") + ", found " + arguments.size());
        }
        @Nullable Object[] decoded = new Object[parameters.size()];
        for (int i = 0; i < decoded.length; i++) {
            try {
                decoded[i] = new ObjectDecoder().decode(parameters.get(i), arguments.get(i), null);
            } catch (ValueException e) {
                Value name =
                        description.get("parameters").asList().get(i).asStruct().get("name");
                throw e.under(FieldPath.root().key(name.asText()));
            }
        }
        return new ObjectEncoder().encode(result, MethodInvoker.call(method, target, decoded));
    }
}
