package dev.espalier.editor.panels.fields;

import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.concurrent.CancellationException;

/** Makes the messages that explain why an edit failed. */
public final class EditFailures {
    private EditFailures() {}

    public static ValueException refusal(String message) {
        return new ValueException(FieldPath.root(), message);
    }

    /** One sentence to show beside a field, so without the entity and the component. */
    public static String explain(Throwable failure) {
        Throwable cause = UiFutures.cause(failure);
        if (cause instanceof CancellationException) {
            return "";
        }
        String text = cause instanceof RpcException rpc && rpc.data().get("problem") instanceof Value.Text problem
                ? problem.value()
                : cause.getMessage();
        if (text == null || text.isEmpty()) {
            return cause.toString();
        }
        // A message that starts with a field's name must keep that name's spelling.
        boolean named = cause instanceof ValueException bad && !bad.path().isRoot();
        return named ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
