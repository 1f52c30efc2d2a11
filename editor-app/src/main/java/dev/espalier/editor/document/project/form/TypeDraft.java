package dev.espalier.editor.document.project.form;

import dev.espalier.editor.document.project.Project;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A designer's type while it is edited: a component with fields, or a list of choices for fields to hold. */
public final class TypeDraft {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    public final StringProperty name = new SimpleStringProperty("");
    public final StringProperty tooltip = new SimpleStringProperty("");
    /** The choices, one per line. */
    public final StringProperty choices = new SimpleStringProperty("");

    public final ObservableList<FieldDraft> fields = FXCollections.observableArrayList();
    private final Value.Struct stored;
    private final @Nullable TypeDef saved;

    private TypeDraft(Value.Struct stored, @Nullable TypeDef saved) {
        this.stored = stored;
        this.saved = saved;
    }

    public static TypeDraft fresh(boolean choice) {
        return new TypeDraft(
                Value.struct().put("form", choice ? "enum" : "struct").build(), null);
    }

    public static TypeDraft of(TypeDef type) {
        TypeDraft draft = new TypeDraft(type.toValue(), type);
        draft.name.set(type.name());
        draft.tooltip.set(type.tooltip());
        draft.choices.set(String.join("\n", type.constants()));
        for (int i = 0; i < type.fields().size(); i++) {
            draft.fields.add(
                    new FieldDraft(type.toValue().get("fields").asList().get(i).asStruct()));
        }
        return draft;
    }

    public boolean isChoice() {
        return stored.get("form").equals(Value.of("enum"));
    }

    public boolean isNew() {
        return saved == null;
    }

    /** Whether anything has been typed that the file lacks. */
    boolean isEdited() {
        return !texts().equals((saved == null ? fresh(isChoice()) : of(saved)).texts());
    }

    private List<Object> texts() {
        return List.of(
                name.get(),
                tooltip.get(),
                choices.get(),
                fields.stream().map(FieldDraft::texts).toList());
    }

    /**
     * Throws {@link IllegalArgumentException} with a message that says what to fix.
     *
     * @param standard the types that every scene has
     */
    public TypeDef toType(Project project, Schema standard) {
        String typeName = saved != null ? saved.name() : requireName("The type", name.get());
        Schema known = Schema.of(project.types());
        boolean taken =
                project.types().stream().anyMatch(type -> type.shortName().equalsIgnoreCase(typeName))
                        || !standard.candidates(typeName).isEmpty();
        if (saved == null && taken) {
            throw new IllegalArgumentException("A type named " + typeName + " is there already.");
        }
        Value.Struct type = tooltip.get().isBlank()
                ? stored.without("tooltip")
                : stored.with("tooltip", Value.of(tooltip.get().strip()));
        Set<String> names = new HashSet<>();
        List<Value> members = new ArrayList<>();
        if (isChoice()) {
            Arrays.stream(choices.get().split("[\\n,]", -1))
                    .filter(choice -> !choice.isBlank())
                    .forEach(choice -> members.add(Value.of(requireNew(names, choice.strip()))));
            if (members.isEmpty()) {
                throw new IllegalArgumentException("Give at least one choice.");
            }
        } else {
            fields.forEach(field -> requireNew(names, requireName("Each field", field.name.get())));
            fields.forEach(field -> members.add(field.toValue(known, names)));
        }
        return TypeDef.of(typeName, type.with(isChoice() ? "constants" : "fields", Value.items(members)));
    }

    /** Checks a name as it is typed, when it may still be blank. */
    static void checkTyped(String subject, String name) {
        if (!name.isBlank()) {
            requireName(subject, name);
        }
    }

    private static String requireName(String subject, String text) {
        if (!NAME.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException(
                    subject + " needs a name of letters, digits and _, that starts with no digit"
                            + (text.isBlank() ? "." : ", not \"" + text + "\"."));
        }
        return text.strip();
    }

    private static String requireNew(Set<String> names, String name) {
        if (!names.add(name)) {
            throw new IllegalArgumentException(name + " is there twice.");
        }
        return name;
    }
}
