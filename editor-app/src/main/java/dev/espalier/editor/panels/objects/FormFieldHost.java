package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ValueForm;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.EntityPickerSearch;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.editor.panels.fields.FieldFoldState;
import dev.espalier.editor.panels.fields.FieldHost;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hosts one field outside any component. The world's schema lacks its type, so it has a small schema of its own. */
class FormFieldHost implements FieldHost {
    private static final String TYPE = "value";

    final WorldSession session;
    private final Runnable changed;
    private final FieldFoldState folds = new FieldFoldState();
    private final Map<String, String> foundNames = new HashMap<>();
    private final Schema schema;
    private final FieldDef declaration;

    /** What decides a field's editor. A field is made anew when this changes. */
    record Description(
            String label,
            String tooltip,
            String type,
            @Nullable ValueForm form,
            List<String> keys,
            boolean writable) {
        static List<String> keysOf(@Nullable ValueForm form, Value value) {
            return form != null && value instanceof Value.Struct floats
                    ? List.copyOf(floats.fields().keySet())
                    : List.of();
        }
    }

    FormFieldHost(WorldSession session, Description about, Runnable changed) {
        this.session = session;
        this.changed = changed;
        ValueForm form = about.form();
        String kind = form == null ? new Kind.Opaque("Object").toString() : form.kind();
        TypeDef type = form == null ? null : typeOf(about, form);
        Value field = Value.struct()
                .put("name", about.label())
                .put("kind", type == null ? kind : type.name())
                .put("tooltip", about.tooltip())
                .put("color", kind.equals(ObjectMessages.COLOR))
                .put("readOnly", !about.writable())
                .build();
        TypeDef owner = struct(TYPE, List.of(field));
        schema = Schema.of(type == null ? List.of(owner) : List.of(owner, type));
        declaration = owner.fields().get(0);
    }

    private static @Nullable TypeDef typeOf(Description about, ValueForm form) {
        String name = TYPE + "." + about.type().replaceAll("[^\\w.]", "_");
        if (form.constants() != null) {
            Value constants =
                    Value.items(form.constants().stream().map(Value::of).toList());
            return TypeDef.of(
                    name,
                    Value.struct()
                            .put("form", "enum")
                            .put("constants", constants)
                            .build());
        }
        return about.keys().isEmpty()
                ? null
                : struct(
                        name,
                        about.keys().stream()
                                .<Value>map(key -> Value.struct()
                                        .put("name", key)
                                        .put("kind", "float")
                                        .build())
                                .toList());
    }

    /** Only a constructor of the game's knows the defaults, so Reset to Default must not write a zero. */
    private static TypeDef struct(String name, List<Value> fields) {
        return TypeDef.of(
                name,
                Value.struct()
                        .put("form", "struct")
                        .put("fields", Value.items(fields))
                        .put("unknownDefaults", true)
                        .build());
    }

    FieldModel field(FieldBinding binding, String name) {
        return FieldModel.parameter(this, binding, name, declaration);
    }

    /** The name under which a search last found an entity. */
    String foundName(String entity) {
        return foundNames.getOrDefault(entity, entity);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isEditable() {
        return session.editable().get();
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public FieldFoldState folds() {
        return folds;
    }

    @Override
    public CompletableFuture<Matches> search(String text) {
        return EntityPickerSearch.find(session, text).thenApply(matches -> {
            matches.first()
                    .forEach(match ->
                            foundNames.put(match.entity(), Objects.requireNonNullElse(match.name(), match.entity())));
            return matches;
        });
    }

    @Override
    public void jumpTo(String entity) {
        session.selection().jumpTo(entity);
    }

    @Override
    public List<FieldActions.Action> actions(FieldModel root, FieldPath path, Value value) {
        return List.of();
    }

    @Override
    public void pick(String purpose, Consumer<String> picked) {
        session.picking().ask(purpose, picked);
    }

    @Override
    public @Nullable Path assetFolder() {
        return null;
    }

    @Override
    public void report(String what, Throwable failure) {
        session.report(what, failure);
    }

    @Override
    public void changed() {
        changed.run();
    }
}
