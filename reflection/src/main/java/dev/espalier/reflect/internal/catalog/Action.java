package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.model.Decoder;
import dev.espalier.reflect.internal.model.Encoder;
import dev.espalier.reflect.internal.model.Model;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method that the editor may invoke. {@code replaces} says that it returns a replacement for its record. */
public record Action(Method method, Value.Struct description, List<Model> parameters, Model result, boolean replaces) {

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
                decoded[i] = new Decoder().decode(parameters.get(i), arguments.get(i), null);
            } catch (ValueException e) {
                Value name =
                        description.get("parameters").asList().get(i).asStruct().get("name");
                throw e.under(FieldPath.root().key(name.asText()));
            }
        }
        return new Encoder().encode(result, Methods.call(method, target, decoded));
    }
}
