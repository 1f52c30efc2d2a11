package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.access.Instantiator;
import dev.espalier.reflect.internal.library.Libraries;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A class or record, field by field. An instance of a subclass is opaque, since these fields are not all of it. */
public final class StructModel extends Model {
    /** A stored field, with the editor's hints about it. */
    public record Member(String name, List<String> formerNames, Field field, Model model, Value.Struct hints) {
        public @Nullable Object get(Object owner) {
            return Fields.get(field, owner);
        }

        /** Whether the game counts on this field to hold one object for good, which is then edited in place. */
        boolean isPinned() {
            return Modifier.isFinal(field.getModifiers())
                    && !field.getDeclaringClass().isRecord();
        }
    }

    private final Instantiator instantiator;
    private final @Nullable Supplier<?> configured;
    private final boolean record;
    private final boolean cachesVertices;
    private final Map<String, Integer> positions = new HashMap<>();
    private List<Member> members = List.of();
    private List<Field> unstored = List.of();

    public StructModel(Class<?> type, String name, @Nullable Supplier<?> configured) {
        super(type, new Kind.Named(name));
        this.instantiator = new Instantiator(type);
        this.configured = configured;
        this.record = type.isRecord();
        this.cachesVertices = Libraries.cachesVertices(type);
    }

    /** The second half of construction: a field may hold the type itself. */
    public void complete(List<Member> stored, List<Field> transients) {
        members = List.copyOf(stored);
        unstored = List.copyOf(transients);
        for (Member member : members) {
            if (positions.put(member.name(), positions.size()) != null) {
                throw new IllegalArgumentException(type().getName() + " has two fields named " + member.name()
                        + "; give one another @StoredName, or make it transient");
            }
        }
    }

    public List<Member> members() {
        return members;
    }

    /** Whether instances have no state at all. The link from an inner class to its outer one is not state. */
    public boolean isTag() {
        return members.isEmpty()
                && unstored.stream().allMatch(field -> field.getName().startsWith("this$"));
    }

    @Override
    List<Model> parts() {
        return members.stream().map(Member::model).toList();
    }

    @Override
    boolean describes(Object object) {
        return object.getClass() == type();
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    public Object fresh() {
        if (configured != null) {
            return configured.get();
        }
        try {
            Object made = instantiator.construct();
            return made != null ? made : assemble(blanks(), record ? null : instantiator.allocate());
        } catch (RuntimeException | AssertionError e) {
            throw new IllegalStateException(
                    type().getName() + " has no default value (" + e + "); configure one in the registry", e);
        }
    }

    private @Nullable Object[] blanks() {
        return members.stream().map(member -> member.model().blank()).toArray();
    }

    private @Nullable Object[] values(Object object) {
        @Nullable Object[] values = new Object[members.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = members.get(i).get(object);
        }
        return values;
    }

    /** The stored fields of a new default instance, or blanks if there can be none. */
    public @Nullable Object[] defaults() {
        try {
            return values(fresh());
        } catch (RuntimeException | LinkageError e) {
            return blanks();
        }
    }

    /** A new instance of a class, not a record, for a load to fill: its transient fields have their defaults. */
    public Object start() {
        if (configured != null) {
            // The supplier may hand out one instance again and again.
            Object copy = Mapper.copy(this, configured.get(), null);
            if (copy != null && describes(copy)) {
                return copy;
            }
        }
        Object made = instantiator.construct();
        return made != null ? made : instantiator.allocate();
    }

    /** Fills an array with what {@link #start} gives. */
    public void startAll(Object[] into) {
        if (configured != null || !instantiator.constructAll(into)) {
            Arrays.setAll(into, i -> start());
        }
    }

    /** A record of these field values, or the target with its fields set to them. */
    public Object assemble(@Nullable Object[] values, @Nullable Object target) {
        if (target == null) {
            return instantiator.record(values);
        }
        for (int i = 0; i < values.length; i++) {
            Fields.set(members.get(i).field(), target, values[i]);
        }
        return target;
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        Value.Struct.Builder out = Value.struct();
        for (Member member : members) {
            out.put(member.name(), encoder.encode(member.model(), member.get(object)));
        }
        return out.build();
    }

    @Override
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        @Nullable Value[] given = arrange(value.asStruct());
        // Every field of a successor is set below, so its constructor would only have side effects to add.
        Object target = record ? null : previous != null ? instantiator.allocate() : start();
        if (target != null && previous != null) {
            decoder.succeed(previous, target);
            unstored.forEach(field -> Fields.set(field, target, Fields.get(field, previous)));
        }
        @Nullable Object[] values = new Object[given.length];
        @Nullable Object[] defaults = null;
        for (int i = 0; i < given.length; i++) {
            Member member = members.get(i);
            Value field = given[i];
            boolean opaque = member.model() instanceof OpaqueModel;
            boolean unsaid = field == null || (opaque && field.isNull());
            Object before = previous != null ? member.get(previous) : target != null ? member.get(target) : null;
            if (previous == null ? unsaid || Trees.isOpaque(Objects.requireNonNull(field)) : unsaid && !opaque) {
                if (defaults == null) {
                    defaults = defaults();
                }
                before = configured == null ? defaults[i] : Mapper.copy(member.model(), defaults[i], null);
            }
            values[i] =
                    field == null || unsaid || (previous != null && decoder.isUnchanged(member.model(), field, before))
                            ? before
                            : decoder.decode(new FieldPath.Key(member.name()), member.model(), field, before);
        }
        Object made = assemble(values, target);
        markDirty(made);
        return made;
    }

    /** A libGDX polygon would otherwise go on giving the game the vertices from before an edit. */
    private void markDirty(Object object) {
        Integer flag = cachesVertices ? positions.get("dirty") : null;
        if (flag != null) {
            Fields.set(members.get(flag).field(), object, true);
        }
    }

    /** The given fields in declared order, null where absent. */
    private @Nullable Value[] arrange(Value.Struct struct) {
        @Nullable Value[] given = new Value[members.size()];
        struct.fields().forEach((name, value) -> {
            Integer position = positions.get(name);
            for (int i = 0; position == null && i < given.length; i++) {
                if (members.get(i).formerNames().contains(name)
                        && !struct.has(members.get(i).name())) {
                    position = i;
                }
            }
            if (position == null) {
                throw noSuchField().under(FieldPath.root().key(name));
            }
            given[position] = value;
        });
        return given;
    }

    private ValueException noSuchField() {
        String names = members.stream().map(Member::name).collect(Collectors.joining(", "));
        return Part.problem(
                type().getSimpleName() + " has no such field; it has " + (names.isEmpty() ? "none" : names));
    }

    @Override
    Object map(Object object, Mapper mapper) {
        if (record) {
            return mapRecord(object, mapper);
        }
        Object result = mapper.copying() ? instantiator.allocate() : object;
        mapper.remember(object, result);
        mapper.fill(this, () -> {
            unstored.forEach(field -> Fields.set(field, result, Fields.get(field, object)));
            for (Member member : members) {
                Fields.set(member.field(), result, mapper.map(member.model(), member.get(object)));
            }
        });
        return result;
    }

    private Object mapRecord(Object object, Mapper mapper) {
        @Nullable Object[] values = values(object);
        boolean changed = false;
        for (int i = 0; i < values.length; i++) {
            Object mapped = mapper.map(members.get(i).model(), values[i]);
            changed |= mapped != values[i];
            values[i] = mapped;
        }
        Object known = mapper.known(object);
        return known != null ? known : changed ? instantiator.record(values) : object;
    }

    @Override
    Part part(Object object, FieldPath.Step step, Encoder encoder) {
        Integer position = positions.get(Part.key(step));
        if (position == null) {
            throw noSuchField();
        }
        Member member = members.get(position);
        Object old = member.get(object);
        return new Part(member.model(), old, true, member.isPinned(), value -> {
            markDirty(object);
            if (value == old) {
                return object;
            }
            if (!record) {
                Object owner =
                        Libraries.isConstant(object) ? Objects.requireNonNull(Mapper.copy(this, object, null)) : object;
                Fields.set(member.field(), owner, value);
                return owner;
            }
            @Nullable Object[] values = values(object);
            values[position] = value;
            return instantiator.record(values);
        });
    }

    private boolean isMutable(Object object) {
        return !record
                && members.stream()
                        .anyMatch(member -> !member.isPinned() || member.model().nests())
                && !Libraries.isConstant(object);
    }

    @Override
    boolean overwrite(Object target, Object source) {
        if (!isMutable(target)) {
            return false;
        }
        for (Member member : members) {
            Object next = member.get(source);
            if (!member.isPinned() || !member.model().tryOverwrite(member.get(target), next)) {
                Fields.set(member.field(), target, next);
            }
        }
        return true;
    }

    @Override
    void keep(Object object, Contents contents) {
        if (isMutable(object)) {
            @Nullable Object[] values = values(object);
            contents.add(() -> assemble(values, object));
            members.stream()
                    .filter(Member::isPinned)
                    .forEach(member -> contents.keep(member.model(), member.get(object)));
        }
    }
}
