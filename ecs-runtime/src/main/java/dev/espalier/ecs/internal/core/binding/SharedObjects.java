package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored component that holds the values of shared objects, by name. A save gives it to the first entity that refers
 * to each. An open file has it as any other component, and a game never sees it.
 */
public final class SharedObjects {
    public static final String NAME = TypeNames.SHARED_OBJECTS;
    public static final String FIELD = "objects";

    /** Beside {@code $component}, says that it is a global, and gives its name or null. */
    public static final String GLOBAL = "$global";

    public static final TypeDef TYPE = TypeDef.of(NAME, JsonValueReader.parse("""
            {"form": "struct", "fields": [{"name": "objects", "kind": "map<string,java.lang.Object>"}]}"""));

    /** The kind of an entry. */
    public static final Kind ENTRY = new Kind.Named(Object.class.getName());

    private static final TypeDef ANY_OBJECT = TypeDef.of(
            Object.class.getName(), JsonValueReader.parse("{\"form\": \"sealed\", \"cases\": [], \"open\": true}"));

    /** Where a shared object's value is: the handle of its holder, or that of the globals, and its name there. */
    public record Key(long holder, String name) {
        public static final long GLOBALS = -1;

        /** Null unless the value names a shared object. */
        public static @Nullable Key of(Value.Struct reference) {
            long holder = reference.get(ValueTrees.HOLDER) instanceof Value.Ref ref
                    ? HandleBits.parse(ref.target())
                    : reference.has(ValueTrees.HOLDER) ? HandleBits.NONE : GLOBALS;
            return holder != HandleBits.NONE && reference.get(ValueTrees.SHARED) instanceof Value.Text name
                    ? new Key(holder, name.value())
                    : null;
        }

        /** The reference that stands for the object in a value. */
        public Value.Struct toValue() {
            Value.Struct.Builder out = Value.struct().put(ValueTrees.SHARED, name);
            return (holder == GLOBALS ? out : out.put(ValueTrees.HOLDER, new Value.Ref(HandleBits.text(holder))))
                    .build();
        }
    }

    private SharedObjects() {}

    public static boolean is(TypeDef type) {
        return type.name().equals(NAME);
    }

    /** The entries of one such component; none if it is malformed. */
    public static Map<String, Value> entriesOf(Value component) {
        return component instanceof Value.Struct struct && struct.get(FIELD) instanceof Value.Struct entries
                ? entries.fields()
                : Map.of();
    }

    /** The entry which says that an object is its holder's component of this type, or else this global. */
    public static Value aliasOf(TypeDef type, boolean global, @Nullable String globalName) {
        Value.Struct alias =
                Value.struct().put(ValueTrees.COMPONENT, type.name()).build();
        return global ? alias.with(GLOBAL, Value.of(globalName)) : alias;
    }

    /** Whether an entry says that the object is a component of its holder, or a global. */
    public static boolean isAlias(Value entry) {
        return entry instanceof Value.Struct struct && struct.get(ValueTrees.COMPONENT) instanceof Value.Text;
    }

    /** Whether such an entry stands for a component of this type, or for this global. */
    public static boolean isAliasOf(Value entry, TypeDef type, boolean global, @Nullable String globalName) {
        Value.Struct alias = entry.asStruct();
        String name = alias.get(ValueTrees.COMPONENT).asText();
        return alias.has(GLOBAL) == global
                && alias.get(GLOBAL).equals(Value.of(globalName))
                && (name.equals(type.name())
                        || type.formerNames().contains(name)
                        || name.endsWith("." + type.shortName()));
    }

    /** A schema that also describes this component, which a game's does not. */
    public static Schema declaredIn(Schema schema) {
        return schema.find(NAME) != null && schema.find(ANY_OBJECT.name()) != null
                ? schema
                : Schema.of(Stream.concat(Stream.of(TYPE, ANY_OBJECT), schema.types().stream())
                        .toList());
    }

    /** Where an entry is in its component. */
    public static FieldPath pathOf(String name) {
        return FieldPath.root().key(FIELD).key(name);
    }

    /** A component, or none, with these entries too. */
    public static Value with(@Nullable Value component, Map<String, Value> entries) {
        Map<String, Value> all = new TreeMap<>(component == null ? Map.of() : entriesOf(component));
        all.putAll(entries);
        Value.Struct.Builder sorted = Value.struct();
        all.forEach(sorted::put);
        return Value.struct().put(FIELD, sorted.build()).build();
    }
}
