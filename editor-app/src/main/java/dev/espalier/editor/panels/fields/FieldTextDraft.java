package dev.espalier.editor.panels.fields;

import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The text in a field's box. It shows the live value until the user types, then their draft until commit or revert. */
public final class FieldTextDraft {
    private final FieldModel field;
    private @Nullable String draft;
    private String before = "";
    private boolean sending;

    FieldTextDraft(FieldModel field) {
        this.field = field;
    }

    public String text() {
        return draft != null ? draft : live();
    }

    /** What an empty box stands for. */
    public String prompt() {
        if (draft != null) {
            return "";
        }
        return field.isMixed() ? "Mixed" : field.value().isNull() ? "null" : "";
    }

    public boolean isDirty() {
        return draft != null;
    }

    public void type(String text) {
        if (draft == null) {
            before = live();
        }
        draft = text;
        sending = false;
        field.explain("");
    }

    /** Handles Enter by sending what was typed. Invalid text stays in the box, with its explanation. */
    public void commit() {
        String typed = draft;
        if (typed == null || sending) {
            return;
        }
        sending = true;
        field.follow(send(typed), succeeded -> {
            if (sending && typed.equals(draft)) {
                sending = false;
                draft = succeeded ? null : typed;
            }
        });
    }

    /** Handles a change of focus or selection. The text is sent only if the user changed it. */
    public void leave() {
        if (before.equals(draft) && !sending) {
            revert();
        } else {
            commit();
        }
    }

    /** Handles Escape by going back to the live value. */
    public void revert() {
        discard();
        field.explain("");
    }

    void discard() {
        draft = null;
        sending = false;
    }

    private String live() {
        Value value = field.value();
        FieldShape shape = field.shape();
        if (field.isMixed() || value.isNull() || !shape.isTyped()) {
            return "";
        }
        if (shape.editor() == Editor.NUMBER) {
            return field.scale().format(value);
        }
        if (shape.editor() == Editor.TEXT) {
            return LineEndings.shown(value.asText());
        }
        OptionalInt color = shape.editor() == Editor.COLOR ? ColorValues.argb(shape, value) : OptionalInt.empty();
        return color.isPresent()
                ? ColorValues.hex(color.getAsInt())
                : FieldText.format(field.host().schema(), shape.kind(), value);
    }

    private CompletableFuture<Void> send(String typed) {
        try {
            if (field.shape().editor() == Editor.COLOR && !(typed.isBlank() && field.isNullable())) {
                return field.writeColor(ColorValues.parse(typed));
            }
            return field.write(parse(typed));
        } catch (ValueException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Value parse(String typed) {
        FieldShape shape = field.shape();
        return switch (shape.editor()) {
            case NUMBER -> field.scale().parse(field.host().schema(), field.kind(), typed);
            case TEXT ->
                Value.of(LineEndings.stored(typed, field.value() instanceof Value.Text old ? old.value() : ""));
            case COLOR -> Value.ofNull();
            default ->
                FieldText.parse(
                        field.host().schema(), shape.kind() == Kind.Scalar.STRING ? shape.kind() : field.kind(), typed);
        };
    }
}
